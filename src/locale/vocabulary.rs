//! The lists of words that each language provides.

use serde::Deserialize;

use super::Words;

macro_rules! vocabulary {
    ($($(#[$doc:meta])+ $name:ident,)*) => {
        /// The words of schools. A language may leave out any list.
        #[derive(Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Vocabulary {
            $($(#[$doc])+ pub $name: Words,)*
        }

        impl Vocabulary {
            pub(super) fn lists(&self) -> impl Iterator<Item = &Words> {
                [$(&self.$name),*].into_iter()
            }
        }
    };
}

vocabulary! {
    /// What a timetable calls itself.
    timetable_titles,
    /// What an academic calendar calls itself.
    calendar_titles,
    /// What an exam map calls itself.
    exam_titles,
    /// How a school's name starts.
    schools,
    /// How a programme's name starts.
    programmes,
    /// Labels before a programme's name.
    programme_labels,
    /// Labels before a section's name.
    section_labels,
    /// Words within a section's name.
    section_words,
    /// Headings of a column of courses.
    course_headings,
    /// Headings of a column of teachers.
    teacher_headings,
    /// Headings of a column of rooms.
    room_headings,
    /// Headings of a column of days or times.
    time_headings,
    /// Headings of a column of kinds of teaching.
    kind_headings,
    /// Headings of a column of codes or credits.
    code_headings,
    /// Labels before a group of a section.
    groups,
    /// Titles before a teacher's name.
    teacher_titles,
    /// How a room's name starts.
    rooms,
    /// What fills a slot that has no lesson.
    breaks,
    /// Names of the slots and parts of a day.
    periods,
    /// Labels before a page's number.
    page_labels,
    /// Small words with which no name ends.
    connectives,
    /// Marks of a theory lesson.
    lecture,
    /// Marks of an exercise lesson.
    practice,
    /// Marks of a laboratory lesson.
    lab,
    /// Marks of a lesson of theory and exercises.
    lecture_practice,
    /// How the words of courses' names often start.
    subject_stems,
    /// How the words of courses' names often end.
    subject_endings,
}
