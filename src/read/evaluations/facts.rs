//! What one field says of a sitting.

use chrono::{NaiveDate, TimeDelta, Weekday};
use itertools::Itertools;

use super::header::{Column, Role, is_class, role, season};
use crate::locale::{DateContext, TimeSpan};
use crate::read::ExamCategory;
use crate::read::dated::{Dating, Piece, blank_out, is_bracketed, is_wordy, trim_label};
use crate::{Diagnostic, Rect, Result};

/// A room's code, such as `B.2.01`, has at most this many characters.
const LONGEST_ROOM_CODE: usize = 10;

/// How good a name for the course a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Code,
    Unheaded,
    UnderExam,
    UnderCourse,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub rank: Rank,
    pub bounds: Rect,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub course: Option<Name>,
    /// Present if the field is a date's place, even an empty one.
    pub dates: Option<Vec<NaiveDate>>,
    pub weekday: Option<Weekday>,
    pub time: Option<TimeSpan>,
    pub end: Option<TimeSpan>,
    pub duration: Option<TimeDelta>,
    pub room: Option<String>,
    pub season: Option<ExamCategory>,
    /// Each with the term in which it has the course.
    pub programmes: Vec<(String, Option<u8>)>,
    /// Why a part of it cannot be used.
    pub problems: Vec<Diagnostic>,
    pub bounds: Option<Rect>,
}

impl Facts {
    pub fn has_date(&self) -> bool {
        self.dates.as_ref().is_some_and(|dates| !dates.is_empty())
    }

    /// Takes from `other` what it lacks, and the better name.
    pub fn absorb(&mut self, other: &Self) {
        let is_better = |new: &&Name| {
            self.course.as_ref().is_none_or(|old| {
                new.rank > old.rank
                    || new.rank == Rank::UnderCourse && new.text.len() > old.text.len()
            })
        };
        self.course = other.course.as_ref().filter(is_better).cloned().or(self.course.take());
        if !self.has_date() && other.dates.is_some() {
            self.dates.clone_from(&other.dates);
        }
        self.weekday = self.weekday.or(other.weekday);
        self.end = self.end.or(other.end);
        self.time = self.time.or(other.time);
        self.duration = self.duration.or(other.duration);
        self.room = self.room.take().or_else(|| other.room.clone());
        self.season = self.season.or(other.season);
        self.programmes.extend_from_slice(&other.programmes);
        self.problems.extend_from_slice(&other.problems);
        self.bounds = Rect::around(self.bounds.into_iter().chain(other.bounds));
    }
}

pub struct FieldReader {
    pub dating: Dating,
    pub page: u32,
    /// The month of days that are printed alone.
    pub month: Option<u32>,
    /// The month in a title. Exams may run past it, so it serves only days with their weekdays.
    pub title_month: Option<u32>,
}

impl FieldReader {
    /// The month for a field that may be a day alone, unless it is a date as it stands.
    pub fn month_for(&self, text: &str, column: Option<&Column>) -> Option<u32> {
        let has_weekday = self.dating.has_weekday(text);
        let month = match column {
            Some(Column {
                month: Some(month),
                role: Some(Role::Date | Role::Exam | Role::Slot),
                ..
            }) => Some(*month),
            Some(
                Column { role: Some(Role::Date), .. } | Column { weekday: Some(_), date: None, .. },
            ) => self.month,
            _ => self.month.filter(|_| has_weekday),
        };
        let month = month.or(self.title_month.filter(|_| has_weekday));
        month.filter(|_| self.dating.locale.dates(text, &self.dating.context).is_err())
    }

    /// The facts of a field, by its column's role or else by its looks.
    pub fn read(&self, field: &Piece, column: Option<&Column>) -> Facts {
        let locale = self.dating.locale;
        let (text, role) = (field.text.as_str(), column.and_then(|column| column.role));
        let mut facts = Facts::default();
        if let Some(weekday) = locale.weekday(text).filter(|_| {
            !matches!(
                role,
                Some(Role::Course | Role::Code | Role::Room | Role::Other | Role::Programmes)
            ) && (text.starts_with(char::is_alphabetic) || role == Some(Role::Date))
        }) {
            return Facts { weekday: Some(weekday), ..facts };
        }
        if role == Some(Role::Date) {
            facts.dates = Some(Vec::new());
        }
        // A cell across several columns says why they are empty.
        let is_filler = !text.contains(|c: char| c.is_ascii_digit())
            && (field.ruled
                && column
                    .is_some_and(|column| field.bounds.right > column.bounds.right + field.em())
                || locale.words.no_exam.occurs_in(text)
                || !is_wordy(text));
        let is_value = matches!(role, Some(Role::Date | Role::Time | Role::End | Role::Duration));
        if !text.contains(char::is_alphanumeric)
            || is_value && is_filler
            || role == Some(Role::Other)
        {
            return facts;
        }
        facts.bounds = Some(field.bounds);
        let unreadable = |what: &str| Diagnostic::error(format!("`{text}` is not {what}"));
        let month = self.month_for(text, column);
        let outcome = match role {
            _ if locale.words.undecided.occurs_in(text)
                && !text.contains(|c: char| c.is_ascii_digit())
                && role != Some(Role::Course) =>
            {
                if matches!(role, Some(Role::Exam | Role::Slot)) {
                    facts.dates = Some(Vec::new());
                }
                Err(Diagnostic::warning(format!("`{text}` leaves a part undecided")))
            }
            Some(Role::Course | Role::Code) => {
                let rank = if role == Some(Role::Code) || is_code(text) {
                    Rank::Code
                } else {
                    Rank::UnderCourse
                };
                facts.course =
                    Some(Name { text: without_note(text).to_owned(), rank, bounds: field.bounds });
                Ok(())
            }
            Some(Role::Room) => {
                facts.room = Some(text.to_owned());
                Ok(())
            }
            Some(Role::Programmes) => {
                let term = column.and_then(|column| column.term);
                facts.programmes =
                    acronyms(text).map(|acronym| (acronym.to_owned(), term)).collect();
                Ok(())
            }
            Some(Role::Duration) => self.dating.trust(field).and_then(|()| {
                facts.duration = locale.duration(text).or_else(|| bare_duration(text));
                facts.duration.map(drop).ok_or_else(|| unreadable("a duration"))
            }),
            Some(Role::Time | Role::End) => self.dating.trust(field).and_then(|()| {
                let time = locale.hours(text).filter(|_| !text.ends_with(['º', 'ª', '°']));
                match (time, role) {
                    (Some(_), Some(Role::End)) => facts.end = time,
                    (Some(_), _) => facts.time = time,
                    (None, _) => self.by_looks(field, &mut facts, None)?,
                }
                if column.is_some_and(|column| locale.words.room_headings.occurs_in(&column.title))
                {
                    let times = locale.find_times(text).into_iter().map(|(bytes, _)| bytes);
                    let rest = trim_label(&blank_out(text, times));
                    facts.room = Some(rest).filter(|rest| time.is_none() && !rest.is_empty());
                }
                facts.course = None;
                let is_read = time.is_some()
                    || facts.time.is_some()
                    || facts.has_date()
                    || locale.words.periods.occurs_in(text)
                    || text.ends_with(['º', 'ª', '°']);
                is_read.then_some(()).ok_or_else(|| unreadable("a time"))
            }),
            Some(Role::Date) => self.by_looks(field, &mut facts, month).and_then(|()| {
                facts.course = None;
                if !facts.has_date() {
                    facts.dates = Some(self.days(field, None)?);
                }
                Ok(())
            }),
            _ => self.by_looks(field, &mut facts, month),
        };
        if let (Some(name), Some(Role::Exam)) = (&mut facts.course, role) {
            name.rank =
                if facts.season.is_some() { Rank::Code } else { name.rank.max(Rank::UnderExam) };
        }
        if let Err(problem) = outcome {
            facts.problems.push(problem.at(self.page, field.bounds));
        }
        facts
    }

    /// The days of a field that is a date.
    pub fn days(&self, field: &Piece, month: Option<u32>) -> Result<Vec<NaiveDate>> {
        let dates = self.dating.read(field, &DateContext { month, ..self.dating.context })?;
        let spans = dates.iter().flat_map(|dates| dates.spans());
        let day = |span: &std::ops::RangeInclusive<NaiveDate>| match span.start() == span.end() {
            true => Ok(*span.start()),
            false => Err(Diagnostic::error(format!(
                "`{}` is a period, not the day of an exam",
                field.text
            ))),
        };
        spans.map(day).collect()
    }

    /// Takes the dates, the time and the room from a text. What is left may name a course.
    fn by_looks(&self, field: &Piece, facts: &mut Facts, month: Option<u32>) -> Result<()> {
        let locale = self.dating.locale;
        let dates = self.dating.phrases(&field.text, month.is_some());
        let rest = blank_out(&field.text, dates.iter().cloned());
        let times = locale.find_times(&rest);
        facts.time = times.first().map(|&(_, time)| time);
        if dates.is_empty()
            && times.is_empty()
            && let Some(time) = locale
                .times(&rest)
                .filter(|time| time.begin.format("%M").to_string().ends_with(['0', '5']))
        {
            facts.time = Some(time);
            return self.dating.trust(field);
        }
        let rest = blank_out(&rest, times.into_iter().map(|(bytes, _)| bytes));

        // Lines, dashes and the holes left by dates and times part the rest.
        let mut parts = Vec::new();
        let mut start = 0;
        for line in field.each_line() {
            let from = field.text[start..].find(&line.text).map_or(start, |at| start + at);
            start = from + line.text.len();
            let has_values = !dates.is_empty() || facts.time.is_some();
            let text = rest.get(from..start).unwrap_or_default();
            let text = if has_values {
                text.replace(" - ", "  ").replace(['–', '—', '|', ';'], "  ")
            } else {
                text.to_owned()
            };
            let split = text
                .split("  ")
                .map(trim_label)
                .filter(|part| part.contains(char::is_alphanumeric));
            parts.extend(split.enumerate().map(|(index, part)| (index == 0, part)));
        }
        let mut name = String::new();
        let mut is_closed = false;
        for (starts_line, part) in parts {
            let (part, room) = self.split_room(&part, !name.is_empty() || facts.time.is_some());
            let is_aside =
                locale.words.teacher_titles.strip_from(part).is_some_and(|rest| !rest.is_empty())
                    || locale.weekday(part).is_some()
                    || locale.words.periods.is(part)
                    || locale.words.breaks.is(part)
                    || locale.words.holidays.strip_from(part).is_some()
                    || locale.words.no_exam.is(part)
                    || is_bracketed(part) && name.is_empty()
                    || is_class(part, locale)
                    || role(part, locale).is_some_and(|it| it.exact && it.role != Role::Exam);
            facts.season = facts.season.or(season(part, locale));
            if !is_aside
                && !part.is_empty()
                && !is_closed
                && (name.is_empty() || starts_line)
                && (is_wordy(part) || !name.is_empty())
            {
                name += if name.is_empty() || name.ends_with('-') { "" } else { " " };
                name += part;
            } else {
                is_closed |= !name.is_empty();
            }
            is_closed |= room.is_some() && !name.is_empty();
            facts.room = facts.room.take().or(room);
        }
        if !name.is_empty() {
            let is_class = role(&name, locale).is_some_and(|heading| heading.role == Role::Slot)
                && name.starts_with(|c: char| c.is_ascii_digit());
            let is_season = facts.season.is_some() && name.split(' ').count() <= 3;
            let rank =
                if is_code(&name) || is_class || is_season { Rank::Code } else { Rank::Unheaded };
            facts.course = Some(Name { text: name, rank, bounds: field.bounds });
        }
        if !dates.is_empty() {
            facts.dates = Some(Vec::new());
            facts.dates = Some(self.days(field, month)?);
        }
        if facts.time.is_some() { self.dating.trust(field) } else { Ok(()) }
    }

    /// Parts a text from the room that ends it. A bare code is a room only after something else.
    fn split_room<'t>(&self, text: &'t str, follows: bool) -> (&'t str, Option<String>) {
        let words = self.dating.locale.words;
        let bare = text.trim_matches(['(', ')']);
        if follows
            && bare.len() <= LONGEST_ROOM_CODE
            && is_code(bare)
            && bare.len() > 2
            && !bare.contains(['º', 'ª'])
        {
            return ("", Some(bare.to_owned()));
        }
        let starts = std::iter::once(0).chain(text.match_indices([' ', '(']).map(|(at, _)| at + 1));
        let is_room = |&at: &usize| {
            words.rooms.strip_from(&text[at..]).is_some_and(|rest| {
                let number = rest.trim_end_matches(')').split(' ').next().unwrap_or_default();
                number.contains(|c: char| c.is_ascii_digit()) && !number.contains(['º', 'ª'])
                    || at == 0
                        && (number.chars().count() <= 1
                            || follows
                            || words.room_headings.strip_from(text).is_some())
            })
        };
        let Some(at) = starts.into_iter().find(is_room) else { return (text, None) };
        let room = text[at..].trim_matches(['(', ')', '-', '–', ' ']);
        let room = room.split_once(':').map_or(room, |(_, room)| room).trim();
        (text[..at].trim_end_matches([' ', '(', '-', '–', ',']), Some(room.to_owned()))
    }
}

/// A name less the mark of its footnote: `*` or `(a)`.
fn without_note(name: &str) -> &str {
    let is_mark = |note: &str| match note.as_bytes() {
        [letter, b')'] if letter.is_ascii_lowercase() => true,
        _ => note.trim_start_matches('*') == ")",
    };
    let noted = name.rsplit_once(" (").filter(|(_, note)| is_mark(note));
    noted.map_or(name, |(name, _)| name).trim_end_matches(['*', ' '])
}

/// Whether it has at least as many digits as letters.
pub fn is_code(text: &str) -> bool {
    let count = |is: fn(&char) -> bool| text.chars().filter(is).count();
    count(char::is_ascii_digit) >= count(|c| c.is_alphabetic()).max(2)
}

/// The acronyms that a text lists, or none if it has names.
fn acronyms(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split([',', ';', '/', '+', ' ']).filter(|part| part.len() > 1).collect_vec();
    let are_acronyms = parts
        .iter()
        .all(|part| part.chars().filter(|c| c.is_uppercase()).count() * 2 >= part.chars().count());
    let is_name_in_capitals = parts.iter().any(|part| part.chars().count() > LONGEST_ACRONYM);
    parts.into_iter().filter(move |_| are_acronyms && !is_name_in_capitals)
}

/// In letters.
const LONGEST_ACRONYM: usize = 8;

/// A number under a heading of durations: a few hours, or many minutes.
fn bare_duration(text: &str) -> Option<TimeDelta> {
    match text.trim_end_matches(['\'', '’']).parse().ok()? {
        hours @ 1..=8 => Some(TimeDelta::hours(hours)),
        minutes @ 15..=480 => Some(TimeDelta::minutes(minutes)),
        _ => None,
    }
}
