//! The flat records that readers give. `docs/records.md` describes them as files.

use std::fmt;

use chrono::{NaiveDate, NaiveTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Rect;
use crate::locale::{AcademicYear, Term};

/// The kinds of document that have a reader.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum DocumentType {
    /// Weekly or dated lessons.
    Timetable,
    /// The dates of an academic year.
    Calendar,
    /// Exams and tests.
    Evaluations,
}

impl fmt::Display for DocumentType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timetable => "timetable",
            Self::Calendar => "calendar",
            Self::Evaluations => "evaluations",
        })
    }
}

/// One fact of a document, and where it is printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The fact.
    #[serde(flatten)]
    pub item: Item,
    /// From 1.
    pub page: u32,
    /// Its cell or row.
    #[serde(rename = "box")]
    pub bounds: Rect,
}

/// What a record says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Item {
    /// What the document says of itself: once, first.
    Document(About),
    /// A lesson of a timetable.
    Lesson(Lesson),
    /// A row of a timetable's instructor table.
    Instructor(Instructor),
    /// An entry of an academic calendar.
    Event(Event),
    /// A sitting of an exam map.
    Exam(Exam),
}

/// What a document says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct About {
    /// The school's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub school: Option<String>,
    /// The programme's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub programme: Option<String>,
    /// The academic year.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<AcademicYear>,
    /// The term, if the document is for one alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub term: Option<Term>,
    /// A BCP 47 tag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
}

/// A weekly lesson or, with a date, a single one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The class of students that attends it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// Its name or acronym, as printed.
    pub course: String,
    /// The day of the week.
    pub weekday: Weekday,
    /// When it starts.
    pub begin: Time,
    /// When it ends.
    pub end: Time,
    /// As printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// The kind of teaching.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<LessonCategory>,
    /// The teachers that its cell names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub instructors: Vec<String>,
    /// The part of the section that attends it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The day of a lesson that does not recur.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<NaiveDate>,
    /// The section's semester within its programme, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curricular_term: Option<u8>,
}

/// A teacher of a course, who need not match any lesson.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instructor {
    /// The class of students taught.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub section: Option<String>,
    /// The course's name or acronym, as printed.
    pub course: String,
    /// The kind of teaching.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<LessonCategory>,
    /// The teacher's name.
    pub name: String,
    /// The section's semester within its programme, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curricular_term: Option<u8>,
}

/// A day or period of an academic calendar.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// As printed.
    pub name: String,
    /// The first day.
    pub start: NaiveDate,
    /// The last day.
    pub end: NaiveDate,
    /// The term under whose heading it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub term: Option<Term>,
    /// What it means for students, if its name says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<EventCategory>,
    /// The semesters of a programme that it is limited to. None means all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curricular_terms: Vec<u8>,
}

/// One sitting of an exam or test.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exam {
    /// The course's name or acronym.
    pub course: String,
    /// The day.
    pub date: NaiveDate,
    /// When it starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub begin: Option<Time>,
    /// When it ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<Time>,
    /// As printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// Its season.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<ExamCategory>,
    /// The acronyms of the programmes that it is for. None means all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programmes: Vec<String>,
}

/// The kinds of teaching.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum LessonCategory {
    /// Theory.
    Lecture,
    /// Exercises.
    Practice,
    /// Work in a laboratory.
    Lab,
    /// Theory and exercises together.
    LecturePractice,
}

/// What a calendar entry means for students.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum EventCategory {
    /// The whole period of lessons.
    Lectures,
    /// The first day of lessons.
    LecturesStart,
    /// The last day of lessons.
    LecturesEnd,
    /// Days with no lessons.
    Interruption,
    /// A period of exams.
    Evaluation,
}

/// The seasons of assessment.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ExamCategory {
    /// A test during the term.
    Test,
    /// The first sitting.
    ExamNormal,
    /// The resit.
    ExamAltern,
    /// The special season.
    ExamSpecial,
}

/// A day of the week, stored as iCalendar's two letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", extend("enum" = Weekday::CODES))]
pub struct Weekday(pub chrono::Weekday);

impl Weekday {
    const CODES: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
}

impl Ord for Weekday {
    /// Monday comes first.
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.num_days_from_monday().cmp(&other.0.num_days_from_monday())
    }
}

impl PartialOrd for Weekday {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Weekday {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::CODES[self.0.num_days_from_monday() as usize])
    }
}

impl TryFrom<String> for Weekday {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        (0..)
            .zip(Self::CODES)
            .find(|(_, code)| code.eq_ignore_ascii_case(&text))
            .and_then(|(index, _): (u8, _)| index.try_into().ok().map(Self))
            .ok_or_else(|| format!("`{text}` is not one of {}", Self::CODES.join(", ")))
    }
}

impl From<Weekday> for String {
    fn from(weekday: Weekday) -> Self {
        weekday.to_string()
    }
}

/// A local time of day, stored as `HH:MM`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", extend("pattern" = "^([01][0-9]|2[0-3]):[0-5][0-9]$"))]
pub struct Time(pub NaiveTime);

impl Time {
    const FORMAT: &str = "%H:%M";
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.format(Self::FORMAT).fmt(f)
    }
}

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        NaiveTime::parse_from_str(&text, Self::FORMAT)
            .map(Self)
            .map_err(|_| format!("`{text}` is not a time such as 14:00"))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}
