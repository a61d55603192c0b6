//! What the headings of a table say of its columns.

use itertools::Itertools;

use super::rows::Row;
use crate::Rect;
use crate::locale::{Locale, TimeSpan, Words};
use crate::read::ExamCategory;
use crate::read::dated::{Dating, Piece, blank_out, is_wordy, words_of};

/// A longer text is no heading, whatever it starts with.
const MAX_HEADING_WORDS: usize = 10;
/// From page to page, a column's edge may move by this share of its table's width.
const SAME_EDGE: f32 = 0.01;
/// Two fields are in one column if they share this much of the narrower's width.
const MIN_SHARED_WIDTH: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Course,
    /// A course's code or acronym, which serves where there is no name.
    Code,
    Date,
    Time,
    End,
    Duration,
    Room,
    Programmes,
    /// Of no use to a record.
    Other,
    /// `Exam` or `Resit`: over names, seasons or dates.
    Exam,
    /// A day, an hour or a class: one side of a grid.
    Slot,
}

impl Role {
    /// Whether it says what is under it, rather than leaving that to be seen.
    fn is_definite(self) -> bool {
        !matches!(self, Self::Exam | Self::Slot)
    }
}

#[derive(Clone, Default)]
pub struct Column<'a> {
    pub bounds: Rect,
    pub role: Option<Role>,
    /// Its innermost heading.
    pub title: String,
    pub season: Option<ExamCategory>,
    /// The term in which its programmes have the course.
    pub term: Option<u8>,
    pub date: Option<Piece<'a>>,
    /// The month of the days that are printed alone in it.
    pub month: Option<u32>,
    pub weekday: Option<chrono::Weekday>,
    pub time: Option<TimeSpan>,
}

#[derive(Clone, Default)]
pub struct Header<'a> {
    /// From left to right.
    pub columns: Vec<Column<'a>>,
}

/// The one season that a text names.
pub fn season(text: &str, locale: &Locale) -> Option<ExamCategory> {
    let words = locale.words;
    let seasons = [
        (&words.normal_season, ExamCategory::ExamNormal),
        (&words.resit_season, ExamCategory::ExamAltern),
        (&words.special_season, ExamCategory::ExamSpecial),
        (&words.test_season, ExamCategory::Test),
    ];
    seasons
        .into_iter()
        .filter(|(words, _)| words.occurs_in(text))
        .map(|(_, season)| season)
        .exactly_one()
        .ok()
}

/// What a heading says of its column.
#[derive(Clone, Copy)]
pub struct Heading {
    pub role: Role,
    /// Whether it is just the word for that role.
    pub exact: bool,
}

/// Where in a heading a word must stand.
#[derive(Clone, Copy)]
enum Place {
    Alone,
    First,
    Anywhere,
}

/// The role that a heading names.
pub fn role(text: &str, locale: &Locale) -> Option<Heading> {
    use Place::{Alone, Anywhere, First};
    let words = locale.words;
    if text.split(' ').count() > MAX_HEADING_WORDS {
        return None;
    }
    // The first rule that fits decides.
    let by_rules = |rules: &[(Role, Place, &Words)]| {
        let &(role, _, list) = rules.iter().find(|(_, place, list)| match place {
            Alone => list.is(text),
            First => list.strip_from(text).is_some(),
            Anywhere => list.occurs_in(text),
        })?;
        Some(Heading { role, exact: list.is(text) })
    };
    let round_of_exams = Heading { role: Role::Exam, exact: false };
    if season(text, locale).is_some() || locale.month_heading(text).is_some() {
        return by_rules(&[(Role::Date, Anywhere, &words.date_headings)]).or(Some(round_of_exams));
    }
    if locale.weekday(text).is_some() || is_part_of_day(text, locale) {
        return Some(Heading { role: Role::Slot, exact: true });
    }
    // `1st year`, `2nd period`, `Exam 2`
    if text.contains(|c: char| c.is_ascii_digit()) {
        return by_rules(&[
            (Role::Slot, Anywhere, &words.section_words),
            (Role::Slot, First, &words.section_labels),
            (Role::Slot, Anywhere, &words.term_names),
            (Role::Slot, Anywhere, &words.periods),
            (Role::Exam, Anywhere, &words.exam_headings),
            (Role::Exam, Anywhere, &words.date_headings),
        ]);
    }
    let is_end = words.ends.occurs_in(text) && !words.starts.occurs_in(text);
    let time = if is_end { Role::End } else { Role::Time };
    by_rules(&[
        (Role::Other, Anywhere, &words.teacher_headings),
        (Role::Code, Anywhere, &words.code_headings),
        (Role::Other, Alone, &words.other_headings),
        (Role::Other, Alone, &words.section_words),
        (Role::Duration, First, &words.duration_headings),
        (Role::Date, First, &words.date_headings),
        (time, First, &words.hour_headings),
        (time, First, &words.starts),
        (time, First, &words.ends),
        (Role::Room, First, &words.room_headings),
        (Role::Course, First, &words.course_headings),
        (Role::Programmes, Anywhere, &words.programme_headings),
        (Role::Course, First, &words.name_headings),
        (Role::Course, Anywhere, &words.course_headings),
        (Role::Exam, First, &words.exam_headings),
        (Role::Exam, First, &words.kind_headings),
        (Role::Other, First, &words.other_headings),
        (Role::Other, First, &words.groups),
        (Role::Other, First, &words.section_words),
        (Role::Other, First, &words.section_labels),
    ])
}

/// Whether it is a word like `Morning`, rather than one like `Period` that also heads columns.
fn is_part_of_day(text: &str, locale: &Locale) -> bool {
    let words = locale.words;
    let headings = [
        &words.hour_headings,
        &words.section_words,
        &words.room_headings,
        &words.groups,
        &words.date_headings,
    ];
    words.periods.is(text) && !headings.iter().any(|list| list.is(text))
}

/// Whether the text names a class and no more: `9.º ano`.
pub fn is_class(text: &str, locale: &Locale) -> bool {
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    is_number(text)
        && is_wordy(text)
        && words_of(text).all(|word| is_number(word) || locale.words.section_words.is(word))
}

/// Whether the text is a time, with perhaps its part of the day: `Morning (9:30)`.
fn is_time(text: &str, locale: &Locale) -> bool {
    let with_part_of_day = || {
        let times = locale.find_times(text).into_iter().map(|(bytes, _)| bytes);
        times.len() == 1 && is_part_of_day(&blank_out(text, times), locale)
    };
    locale.times(text).is_some() || with_part_of_day()
}

/// How much a row looks like a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// It has values among its names.
    Data,
    /// It has no values, and few of its words are known.
    Unknown,
    /// It would be a header beside one.
    Weak,
    /// It names its columns.
    Names,
    /// It has so many dates or times, and nothing else but a heading for the other side.
    Axis(usize),
}

pub fn likeness(row: &Row, dating: &Dating) -> Likeness {
    let locale = dating.locale;
    let (mut dates, mut times, mut named, mut exact, mut definite, mut unknown) =
        (0, 0, 0, 0, 0, 0);
    for Piece { text, .. } in row.filled() {
        if is_time(text, locale) {
            times += 1;
        } else if dating.is_date(text) {
            dates += 1;
        } else if !dating.phrases(text, false).is_empty() || !locale.find_times(text).is_empty() {
            return Likeness::Data;
        } else if let Some(Heading { role, exact: is_exact }) = role(text, locale) {
            named += 1;
            exact += usize::from(is_exact);
            definite += usize::from(
                role != Role::Exam
                    && (is_exact || role == Role::Slot || text.contains(['/', '\\'])),
            );
        } else {
            unknown += 1;
        }
        if dates + times > 0 && unknown > 0 {
            return Likeness::Data;
        }
    }
    match (dates, times) {
        (0, 0) if named < unknown || named + unknown < 2 => {
            if exact >= 2 {
                Likeness::Names
            } else {
                Likeness::Unknown
            }
        }
        (0, 0) if exact > 0 && named > 1 => Likeness::Names,
        (0, 0) => Likeness::Weak,
        (count, 0) | (0, count) if definite == named => Likeness::Axis(count),
        _ => Likeness::Data,
    }
}

impl<'a> Header<'a> {
    /// The columns under these rows of headings.
    pub fn of(rows: &[&Row<'a>], dating: &Dating) -> Self {
        let mut leaves: Vec<&Piece> = Vec::new();
        for field in rows.iter().rev().flat_map(|row| &row.fields) {
            if leaves.iter().all(|leaf| !overlaps(leaf.bounds, field.bounds)) {
                leaves.push(field);
            }
        }
        leaves.sort_by(|a, b| a.bounds.left.total_cmp(&b.bounds.left));
        // An unruled heading over a group of columns is narrower than they are.
        let is_season =
            |field: &Piece| !field.ruled && season(&field.text, dating.locale).is_some();
        let is_innermost = |field: &Piece| {
            rows.last().is_some_and(|row| row.fields.iter().any(|own| own.bounds == field.bounds))
        };
        leaves.retain(|leaf| is_innermost(leaf) || !is_season(leaf));
        let column = |leaf: &&Piece| {
            let over = rows.iter().rev().filter_map(|row| {
                let distance =
                    |field: &&Piece| (field.bounds.center_x() - leaf.bounds.center_x()).abs();
                let group = || {
                    row.filled()
                        .filter(|field| is_season(field) && !is_innermost(field))
                        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                };
                row.filled().find(|field| overlaps(field.bounds, leaf.bounds)).or_else(group)
            });
            Column::under(leaf.bounds, &over.collect_vec(), dating)
        };
        Self { columns: leaves.iter().map(column).collect() }
    }

    pub fn has(&self, role: Role) -> bool {
        self.columns.iter().any(|column| column.role == Some(role))
    }

    pub fn has_dates(&self) -> bool {
        self.columns.iter().any(|column| column.date.is_some())
    }

    /// The column of a field. Unruled text lines up with its heading at one edge or in the middle.
    pub fn column_of(&self, field: &Piece) -> Option<&Column<'a>> {
        let bounds = field.bounds;
        if field.home.is_some() {
            return self.columns.iter().find(|column| overlaps(column.bounds, bounds));
        }
        // The column of courses is often the one with no heading.
        let first = self.columns.first()?;
        if bounds.right + field.em() < first.bounds.left
            && !self.has(Role::Course)
            && !self.has_dates()
        {
            return None;
        }
        let misalignment = |column: &&Column| {
            let edges = [
                column.bounds.left - bounds.left,
                column.bounds.center_x() - bounds.center_x(),
                column.bounds.right - bounds.right,
            ];
            edges.into_iter().map(f32::abs).fold(f32::MAX, f32::min)
        };
        self.columns.iter().min_by(|a, b| misalignment(a).total_cmp(&misalignment(b)))
    }

    /// The header for a table that has none, if that table goes on this one's.
    pub fn carried_to(&self, row: &Row) -> Option<Self> {
        let mut header = self.clone();
        if row.fields.len() == self.columns.len() {
            header
                .columns
                .iter_mut()
                .zip(&row.fields)
                .for_each(|(column, field)| column.bounds = field.bounds);
            return Some(header);
        }
        let starts_column = |field: &Piece| {
            self.columns.iter().any(|column| {
                (column.bounds.left - field.bounds.left).abs() < SAME_EDGE * row.bounds.width()
            })
        };
        row.fields.iter().all(starts_column).then_some(header)
    }
}

impl<'a> Column<'a> {
    /// `headings` are innermost first.
    fn under(bounds: Rect, headings: &[&Piece<'a>], dating: &Dating) -> Self {
        let locale = dating.locale;
        let texts = || headings.iter().map(|heading| heading.text.as_str());
        let date = headings
            .iter()
            .find(|heading| dating.is_date(&heading.text))
            .map(|&heading| heading.clone());
        let time = texts().find_map(|text| {
            locale.find_times(text).first().map(|&(_, time)| time).or(locale.times(text))
        });
        let roles =
            texts().filter_map(|text| role(text, locale)).map(|heading| heading.role).collect_vec();
        let role = roles.iter().find(|role| role.is_definite()).or(roles.first()).copied();
        let is_slot = date.is_some() || time.is_some();
        Self {
            bounds,
            role: if is_slot && role != Some(Role::Room) { Some(Role::Slot) } else { role },
            title: texts().next().unwrap_or_default().to_owned(),
            season: texts().find_map(|text| season(text, locale)),
            term: texts().find_map(|text| locale.term_number_in(text)),
            month: texts().find_map(|text| locale.month_heading(text)).map(|(month, _)| month),
            weekday: texts().find_map(|text| locale.weekday(text)),
            date,
            time,
        }
    }
}

fn overlaps(a: Rect, b: Rect) -> bool {
    a.overlap_x(b) > MIN_SHARED_WIDTH * a.width().min(b.width())
}
