//! Lists: each row names a course, and says when it meets.

use std::ops::Range;

use chrono::NaiveTime;
use itertools::Itertools;

use super::label::{self, Column, Label};
use super::phrase::{self, Phrase};
use super::role::{Role, Roles};
use super::section::Caption;
use super::sheet::{Sheet, Tile};
use super::when::{check_order, day_of, doubtful, no_time};
use super::{Block, Day, Meeting, Piece, Schedule, lexicon, same_column, same_row, weekdays};
use crate::locale::{Locale, TimeSpan};
use crate::read::{Context, Findings};
use crate::{Diagnostic, Rect, Result};

/// With no headings to go by, fewer lessons than this may be opening hours or a stray sentence.
const MIN_UNHEADED_LESSONS: usize = 3;

/// Something that a row says about when it meets.
enum Token {
    Day(Day),
    Times(NaiveTime, NaiveTime),
    /// A time alone, which needs another to end it.
    Moment(TimeSpan),
    /// Text after a time in the same cell, such as its room.
    Detail(Piece),
}

/// A lesson of a row: when it is, its text, and its class.
type Listed = (Meeting, Vec<Piece>, Option<String>);

/// One row, taken apart.
#[derive(Default)]
struct Row {
    tokens: Vec<Token>,
    pieces: Vec<Piece>,
    class: Option<String>,
}

/// Adds the lessons of a list to `schedule`, and says whether `sheet` is one.
pub fn read(
    sheet: &Sheet,
    context: &Context,
    schedule: &mut Schedule,
    found: &mut Findings,
) -> bool {
    let has_course_heading = sheet.tiles.iter().any(is_course_heading);
    if !has_course_heading && is_grid(sheet) {
        return false;
    }
    let (mut blocks, mut problems, mut captions) = (Vec::new(), Vec::new(), Vec::new());
    let (mut header, mut titles): (Vec<&Tile>, Vec<Phrase>) = (Vec::new(), Vec::new());
    let (mut current_day, mut warnings) = (None, Vec::new());
    for tiles in rows(sheet) {
        let headings = tiles.iter().filter(|tile| is_course_heading(tile)).collect_vec();
        // A course column under each day or class makes a grid.
        if !headings.iter().map(|heading| &heading.text).all_unique() {
            return false;
        }
        if !headings.is_empty() {
            header = tiles;
            continue;
        }
        let Some(bounds) = Rect::around(tiles.iter().map(|tile| tile.cell)) else { continue };
        let lessons =
            Row::of(&tiles, &header, context.locale).and_then(|row| row.lessons(&mut current_day));
        match lessons {
            Ok(lessons) if lessons.is_empty() => match tiles.as_slice() {
                [title] if matches!(title.label, Label::Text) => {
                    titles.extend(title.phrases.clone())
                }
                _ => warnings
                    .extend(unscheduled(&tiles, &header).map(|cause| cause.at(sheet.page, bounds))),
            },
            Ok(lessons) => {
                if captions.is_empty() || !titles.is_empty() {
                    captions.push(Caption::new(sheet, std::mem::take(&mut titles)));
                }
                let caption = schedule.captions.len() + captions.len() - 1;
                blocks.extend(lessons.into_iter().map(|(meeting, pieces, class)| Block {
                    class,
                    is_listed: true,
                    ..Block::new(sheet.page, bounds, meeting, pieces, caption)
                }));
            }
            Err(cause) => problems.push(cause.at(sheet.page, bounds)),
        }
    }
    let is_list = blocks.len() > problems.len()
        && (has_course_heading || blocks.len() >= MIN_UNHEADED_LESSONS);
    if is_list {
        schedule.captions.extend(captions);
        schedule.blocks.extend(blocks);
        found.diagnostics.extend(problems.into_iter().chain(warnings));
    }
    is_list
}

/// The warning for a row that names a course and gives it no time.
fn unscheduled(row: &[&Tile], header: &[&Tile]) -> Option<Diagnostic> {
    let heading = header.iter().find(|tile| is_course_heading(tile))?;
    let course = row.iter().find(|tile| {
        matches!(tile.label, Label::Text) && same_column(tile.bounds, heading.bounds)
    })?;
    Some(Diagnostic::warning(format!(
        "`{}` has no day or time yet, and gives no lesson",
        course.text
    )))
}

fn is_course_heading(tile: &Tile) -> bool {
    matches!(tile.label, Label::Heading(Column::Fields(roles)) if roles.allows(Role::Course))
}

/// Whether days or times head the columns, or so many texts stand side by side that classes do.
fn is_grid(sheet: &Sheet) -> bool {
    /// A course, its code, teacher and room.
    const MAX_FIELDS: usize = 4;
    let heads_lessons = |day: &Tile| {
        let below = sheet.tiles.iter().filter(|tile| {
            same_column(tile.bounds, day.bounds) && tile.bounds.top > day.bounds.top
        });
        let (texts, others): (Vec<_>, Vec<_>) = below
            .filter(|tile| !tile.is_blank())
            .partition(|tile| matches!(tile.label, Label::Text));
        texts.len() > 1 && others.iter().all(|tile| tile.period().is_none() && !tile.is_day())
    };
    sheet.is_ruled && sheet.tiles.iter().find(|tile| tile.is_day()).is_some_and(heads_lessons)
        || rows(sheet).any(|row| {
            let count =
                |is_wanted: fn(&Tile) -> bool| row.iter().filter(|tile| is_wanted(tile)).count();
            let is_header = count(|tile| matches!(tile.label, Label::Text)) > 1
                && count(|tile| tile.period().is_some()) == 0
                && row.iter().skip(1).all(|tile| !tile.is_day());
            count(Tile::is_day) > 2
                || count(|tile| tile.period().is_some()) > 2
                || count(|tile| matches!(tile.label, Label::Text)) > MAX_FIELDS
                || is_header && sheet.is_ruled
        })
}

/// The tiles with text of each row, from the left. A merged cell is in each row that it covers.
fn rows(sheet: &Sheet) -> impl Iterator<Item = Vec<&Tile>> {
    let filled = sheet.tiles.iter().filter(|tile| !tile.is_blank());
    let mut waiting = filled.sorted_by(|a, b| a.bounds.top.total_cmp(&b.bounds.top)).peekable();
    let mut open: Vec<&Tile> = Vec::new();
    std::iter::from_fn(move || {
        let first = waiting.next()?;
        let mut row = Rect { bottom: first.bounds.bottom, ..first.bounds };
        open.push(first);
        while let Some(tile) = waiting.next_if(|tile| {
            tile.bounds.top - row.top < tile.bounds.height().min(row.height()) / 2.0
        }) {
            row.bottom = row.bottom.min(tile.bounds.bottom);
            open.push(tile);
        }
        open.retain(|tile| same_row(tile.bounds, row));
        Some(
            open.iter()
                .copied()
                .sorted_by(|a, b| a.bounds.left.total_cmp(&b.bounds.left))
                .collect(),
        )
    })
}

impl Row {
    fn of(tiles: &[&Tile], header: &[&Tile], locale: &Locale) -> Result<Self> {
        let mut row = Self::default();
        for tile in tiles {
            let heading = header
                .iter()
                .filter(|head| same_column(head.bounds, tile.bounds))
                .exactly_one()
                .ok();
            match heading.map(|head| (head, &head.label)) {
                Some((_, Label::Heading(Column::Fields(roles)))) => {
                    row.pieces.push(piece(tile, tile.phrases.clone(), *roles))
                }
                Some((_, Label::Heading(Column::Section))) => row.class = Some(tile.text.clone()),
                Some((_, Label::Heading(Column::Other))) => {}
                Some((head, Label::Day(_) | Label::BadDay(_))) => {
                    row.tokens.push(Token::Day(day_of(&[head])?));
                    if !row.scan(tile, true, locale)? {
                        return Err(no_time(tile));
                    }
                }
                _ if tile.is_day() => row.tokens.push(Token::Day(day_of(&[tile])?)),
                heading => {
                    let is_time = matches!(heading, Some((_, Label::Heading(Column::When))));
                    if !row.scan(tile, is_time, locale)? && header.is_empty() {
                        row.pieces.push(piece(tile, tile.phrases.clone(), Roles::ALL));
                    }
                }
            }
        }
        // Of two columns that name the course, one has its code.
        let is_course = |piece: &Piece| piece.roles.is_single() && piece.roles.allows(Role::Course);
        if row.pieces.iter().filter(|piece| is_course(piece)).count() > 1
            && let Some(code) = row.pieces.iter().position(|piece| {
                is_course(piece) && lexicon::is_code(&phrase::text(&piece.phrases))
            })
        {
            row.pieces.remove(code);
        }
        Ok(row)
    }

    /// Takes the days and times out of a cell, and says whether it has any.
    fn scan(&mut self, tile: &Tile, expects_time: bool, locale: &Locale) -> Result<bool> {
        let mut marks = times(tile, expects_time, locale);
        let days = weekdays::find(&tile.text, expects_time, locale).into_iter();
        let days = days.map(|(range, weekday)| (range, Token::Day(Day { weekday, date: None })));
        let days = days.filter(|(range, _)| {
            marks.iter().all(|(time, _)| time.end <= range.start || range.end <= time.start)
        });
        let days = days.collect_vec();
        // With no time beside it, a weekday among other words is part of a name.
        let is_only_days = || tile.text.split_whitespace().count() < 3 * days.len();
        if marks.is_empty() && !expects_time && !is_only_days() {
            return Ok(false);
        }
        marks.extend(days);
        marks.sort_by_key(|(range, _)| range.start);
        if !marks.is_empty() && tile.is_doubtful() {
            return Err(doubtful(&format!("`{}`", tile.text)));
        }
        let (is_marked, mut from) = (!marks.is_empty(), 0);
        let end = is_marked.then_some((tile.text.len()..tile.text.len(), None));
        for (range, token) in
            marks.into_iter().map(|(range, token)| (range, Some(token))).chain(end)
        {
            let mut between = phrase::slice(&tile.phrases, from.min(range.start)..range.start);
            between.retain(|phrase| {
                !phrase.text.split_whitespace().all(|word| {
                    locale.words.connectives.is(word) || !word.contains(char::is_alphanumeric)
                })
            });
            if !between.is_empty() {
                match expects_time {
                    true => self.tokens.push(Token::Detail(piece(
                        tile,
                        between,
                        Roles::ALL.without(Role::Course),
                    ))),
                    false => self.pieces.push(piece(tile, between, Roles::ALL)),
                }
            }
            self.tokens.extend(token);
            from = range.end;
        }
        Ok(is_marked)
    }

    /// Pairs the row's days with its times. A row with no day has that of the rows above.
    fn lessons(self, current_day: &mut Option<Day>) -> Result<Vec<Listed>> {
        let tokens = self.tokens.into_iter().coalesce(|a, b| match (&a, &b) {
            (Token::Moment(begin), Token::Moment(end)) => {
                let span = TimeSpan { end: Some(end.begin), ..*begin };
                label::lesson_span(span).map(|(begin, end)| Token::Times(begin, end)).ok_or((a, b))
            }
            _ => Err((a, b)),
        });
        let mut groups: Vec<Group> = Vec::new();
        let mut days_lead = None;
        let mut has_moment = false;
        for token in tokens {
            let is_day = matches!(token, Token::Day(_));
            let leads = matches!(token, Token::Day(_) | Token::Times(..))
                && *days_lead.get_or_insert(is_day) == is_day;
            if groups
                .last()
                .is_none_or(|group| leads && !group.days.is_empty() && !group.times.is_empty())
            {
                groups.push(Group::default());
            }
            let Some(group) = groups.last_mut() else { continue };
            match token {
                Token::Day(day) => group.days.push(day),
                Token::Times(begin, end) => group.times.push((begin, end)),
                Token::Moment(_) => has_moment = true,
                Token::Detail(piece) => group.details.push(piece),
            }
        }
        let text = self.pieces.iter().map(|piece| phrase::text(&piece.phrases)).join(" ");
        let mut lessons = Vec::new();
        for mut group in groups {
            if let [day] = group.days.as_slice() {
                *current_day = Some(*day);
            }
            if self.pieces.is_empty() {
                continue;
            }
            if group.days.is_empty() {
                group.days.extend(*current_day);
            }
            if has_moment || group.days.is_empty() != group.times.is_empty() {
                let missing = if group.days.is_empty() { "day" } else { "start and end time" };
                return Err(Diagnostic::error(format!(
                    "`{text}` has no {missing} that could be read"
                )));
            }
            for (&day, &(begin, end)) in group.days.iter().cartesian_product(&group.times) {
                check_order(begin, end, &text)?;
                let pieces = self.pieces.iter().chain(&group.details).cloned().collect();
                lessons.push((Meeting { day, begin, end }, pieces, self.class.clone()));
            }
        }
        Ok(lessons)
    }
}

/// Days that share their times: "Mon and Wed 8:00-10:00, room 2".
#[derive(Default)]
struct Group {
    days: Vec<Day>,
    times: Vec<(NaiveTime, NaiveTime)>,
    details: Vec<Piece>,
}

fn piece(tile: &Tile, phrases: Vec<Phrase>, roles: Roles) -> Piece {
    Piece { phrases, cell: tile.cell, roles }
}

/// The times of a cell, with their bytes. `14-18` counts only where a time is expected.
fn times(tile: &Tile, expects_time: bool, locale: &Locale) -> Vec<(Range<usize>, Token)> {
    let ranges = label::lesson_times(&tile.text, locale);
    if !ranges.is_empty() {
        return ranges
            .into_iter()
            .map(|(range, begin, end)| (range, Token::Times(begin, end)))
            .collect();
    }
    if let Some(span) = locale.times(&tile.text) {
        return vec![(0..tile.text.len(), Token::Moment(span))];
    }
    let hours = |(range, word): (Range<usize>, &str)| {
        let (begin, end) = label::lesson_span(locale.hours(word)?)?;
        Some((range, Token::Times(begin, end)))
    };
    weekdays::words(&tile.text, |c| c == ' ').filter(|_| expects_time).filter_map(hours).collect()
}
