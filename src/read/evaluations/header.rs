//! What the headings of a table say of its columns.

use itertools::Itertools;

use super::rows::Row;
use crate::Rect;
use crate::locale::{Locale, TimeSpan, Words};
use crate::read::ExamCategory;
use crate::read::dated::{Dating, Piece, blank_out};

/// A longer text is no heading, whatever it starts with.
const MAX_HEADING_WORDS: usize = 10;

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

/// The role that a heading names, and whether it is just that word.
pub fn role(text: &str, locale: &Locale) -> Option<(Role, bool)> {
    let words = locale.words;
    if text.split(' ').count() > MAX_HEADING_WORDS {
        return None;
    }
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let anywhere = |list: &Words| list.occurs_in(text).then(|| list.is(text));
    let leading = |list: &Words| list.strip_from(text).map(|_| list.is(text));
    let of_class = || {
        anywhere(&words.section_words)
            .or(leading(&words.section_labels))
            .or(anywhere(&words.term_names))
    };
    if let Some(exact) = anywhere(&words.date_headings).filter(|_| season(text, locale).is_some()) {
        return Some((Role::Date, exact));
    }
    if season(text, locale).is_some() {
        return Some((Role::Exam, false));
    }
    if locale.weekday(text).is_some()
        || words.periods.is(text)
            && !words.hour_headings.is(text)
            && !words.section_words.is(text)
            && !words.room_headings.is(text)
            && !words.groups.is(text)
            && !words.date_headings.is(text)
    {
        return Some((Role::Slot, true));
    }
    if has_digit {
        let is_slot = of_class().or(anywhere(&words.periods)).is_some();
        let is_exam = anywhere(&words.exam_headings).or(anywhere(&words.date_headings)).is_some();
        return is_slot.then_some((Role::Slot, false)).or(is_exam.then_some((Role::Exam, false)));
    }
    let is_end = anywhere(&words.ends).is_some() && anywhere(&words.starts).is_none();
    let time = if is_end { Role::End } else { Role::Time };
    let is_programmes = || anywhere(&words.programme_headings);
    let candidates: [(Role, &dyn Fn() -> Option<bool>); 14] = [
        (Role::Other, &|| anywhere(&words.teacher_headings)),
        (Role::Code, &|| anywhere(&words.code_headings)),
        (Role::Other, &|| words.other_headings.is(text).then_some(true)),
        (Role::Other, &|| words.section_words.is(text).then_some(true)),
        (Role::Duration, &|| leading(&words.duration_headings)),
        (Role::Date, &|| leading(&words.date_headings)),
        (time, &|| {
            leading(&words.hour_headings).or(leading(&words.starts)).or(leading(&words.ends))
        }),
        (Role::Room, &|| leading(&words.room_headings)),
        (Role::Course, &|| leading(&words.course_headings)),
        (Role::Programmes, &is_programmes),
        (Role::Course, &|| leading(&words.name_headings).or(anywhere(&words.course_headings))),
        (Role::Exam, &|| leading(&words.exam_headings).or(leading(&words.kind_headings))),
        (Role::Other, &|| leading(&words.other_headings).or(leading(&words.groups))),
        (Role::Other, &|| leading(&words.section_words).or(leading(&words.section_labels))),
    ];
    candidates.into_iter().find_map(|(role, test)| Some((role, test()?)))
}

fn is_date(text: &str, dating: &Dating) -> bool {
    let phrases = dating.phrases(text, false);
    phrases.len() == 1 && dating.is_remark(&blank_out(text, phrases))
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
        if locale.times(text).is_some() {
            times += 1;
        } else if is_date(text, dating) {
            dates += 1;
        } else if !dating.phrases(text, false).is_empty() || !locale.find_times(text).is_empty() {
            return Likeness::Data;
        } else if let Some((role, is_exact)) = role(text, locale) {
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
                (column.bounds.left - field.bounds.left).abs() < row.bounds.width() / 100.0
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
            .find(|heading| is_date(&heading.text, dating))
            .map(|&heading| heading.clone());
        let time = texts().find_map(|text| {
            locale.find_times(text).first().map(|&(_, time)| time).or(locale.times(text))
        });
        let roles =
            texts().filter_map(|text| role(text, locale)).map(|(role, _)| role).collect_vec();
        let role = roles.iter().find(|role| role.is_definite()).or(roles.first()).copied();
        let is_slot = date.is_some() || time.is_some();
        Self {
            bounds,
            role: if is_slot && role != Some(Role::Room) { Some(Role::Slot) } else { role },
            title: texts().next().unwrap_or_default().to_owned(),
            season: texts().find_map(|text| season(text, locale)),
            term: texts().find_map(|text| locale.term_number_in(text)),
            weekday: texts().find_map(|text| locale.weekday(text)),
            date,
            time,
        }
    }
}

fn overlaps(a: Rect, b: Rect) -> bool {
    a.overlap_x(b) > a.width().min(b.width()) / 4.0
}
