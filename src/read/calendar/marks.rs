//! A page's pieces, each marked as a date, a month or text.

use std::ops::Range;

use itertools::Itertools;

use super::grids::Grid;
use super::levels::Levels;
use super::meaning;
use crate::Rect;
use crate::read::dated::{Dating, Piece, Sheet, bands, blank_out, is_wordy, month_heading};

/// In ems. Justified text has spaces up to this wide.
const WIDEST_SPACE: f32 = 1.5;
/// In ems. The parts of a date set in columns, such as `3 May | to | 7 May`, are this close.
const WIDEST_GAP_IN_DATE: f32 = 4.0;
/// With more words and no colon before its date, a line is a sentence.
const MAX_UNPUNCTUATED_LABEL: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dates,
    /// Days whose month is in a heading.
    Days,
    /// Says that the day is not yet set.
    Undecided,
    /// Stands where a date should.
    Unreadable,
    /// A month and perhaps its year.
    Month(u32, Option<i32>),
    Text,
    /// Numbers, weekdays, times and translated dates.
    Filler,
}

impl Kind {
    pub fn is_date(self) -> bool {
        matches!(self, Self::Dates | Self::Days | Self::Undecided | Self::Unreadable)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug)]
pub struct Mark<'a> {
    pub piece: Piece<'a>,
    pub kind: Kind,
    /// For a date cut from a line, the side on which the rest of that line is.
    pub inline: Option<Side>,
    /// The box of the piece, with the date that was cut from its start.
    pub line: Rect,
}

pub struct Marker {
    pub dating: Dating,
    /// Whether the document has month headings, under which a bare number is a day.
    pub has_months: bool,
}

impl Marker {
    /// The marks of a page, from top to bottom.
    pub fn marks<'a>(&self, sheet: &Sheet<'a>, grids: &[Grid]) -> Vec<Mark<'a>> {
        let mut marks = Vec::new();
        let mut loose = sheet.bands.concat();
        for (index, table) in sheet.tables.iter().enumerate() {
            let cells = table.cells.iter().filter(|cell| !cell.is_empty());
            let cells = cells.map(|cell| self.without_grids(Piece::of_cell(cell, index), grids));
            let mut cells = cells
                .filter(|cell| !cell.text.is_empty())
                .map(|cell| self.mark(cell))
                .collect_vec();
            cells.sort_by(|a, b| a.piece.bounds.top.total_cmp(&b.piece.bounds.top));
            let levels = Levels::of(&cells);
            self.mark_by_company(&mut cells, &levels);
            let lists = cells.iter().map(|cell| self.is_list(cell, &levels.row(&cells, cell)));
            let lists = lists.collect_vec();
            for (cell, is_list) in cells.into_iter().zip(lists) {
                match is_list {
                    true => loose.extend(cell.piece.each_line()),
                    false => marks.push(cell),
                }
            }
        }
        let loose = loose.into_iter().map(|line| self.without_grids(line, grids));
        let spans = bands(loose).into_iter().flat_map(|band| self.rejoin_spans(band)).collect();
        for span in self.rejoin_wrapped_dates(spans) {
            self.cut(span, &mut marks);
        }
        marks.sort_by(|a, b| a.piece.bounds.top.total_cmp(&b.piece.bounds.top));
        let levels = Levels::of(&marks);
        let cut = |mark| self.cut_bracketed_label(mark, &marks, &levels);
        marks
            .iter()
            .flat_map(|mark| cut(mark).map_or_else(|| vec![mark.clone()], Vec::from))
            .collect()
    }

    /// With no text beside it, `1 de maio (Dia do Trabalhador)` has its label in the brackets.
    fn cut_bracketed_label<'a>(
        &self,
        mark: &Mark<'a>,
        marks: &[Mark],
        levels: &Levels,
    ) -> Option<[Mark<'a>; 2]> {
        let Mark { piece, kind, .. } = mark;
        let (date, label) = piece.text.strip_suffix(')')?.split_once('(')?;
        let is_text = |other: &Mark| other.kind == Kind::Text;
        let is_label = kind.is_date()
            && !piece.ruled
            && label.starts_with(char::is_uppercase)
            && self.kind(label) == Kind::Text
            && self.kind(date) == *kind
            && !marks[levels.near(piece.bounds)].iter().any(is_text);
        is_label.then(|| {
            let label = piece.part(date.len() + 1..piece.text.len() - 1);
            [
                Mark { piece: piece.part(0..date.len()), inline: Some(Side::Right), ..*mark },
                Mark { piece: label, kind: Kind::Text, inline: None, ..*mark },
            ]
        })
    }

    /// A wall calendar's cell has text under its day, and so keeps it.
    fn without_grids<'a>(&self, piece: Piece<'a>, grids: &[Grid]) -> Piece<'a> {
        let is_day_of_wall = piece.ruled
            && piece.lines.len() > 1
            && is_wordy(&piece.text)
            && grids
                .iter()
                .all(|grid| piece.bounds.overlap_x(grid.bounds) < grid.bounds.width() / 2.0);
        if grids.is_empty() || is_day_of_wall {
            return piece;
        }
        let lines = piece.lines.iter().map(|line| {
            let is_free = |&index: &usize| {
                let next = line.get(index + 1).copied();
                let is_in_phrase = index > 0
                    && is_wordy(&piece.text)
                    && line[index].bounds.left - line[index - 1].bounds.right
                        < line[index].style.size / 2.0;
                is_in_phrase
                    || !grids.iter().any(|grid| grid.owns(line[index], next, self.dating.locale))
            };
            (0..line.len()).filter(is_free).map(|index| line[index]).collect_vec()
        });
        let rest = Piece::of_lines(lines.filter(|line| !line.is_empty()).collect(), piece.home);
        if piece.ruled { Piece { bounds: piece.bounds, ruled: true, ..rest } } else { rest }
    }

    fn mark<'a>(&self, piece: Piece<'a>) -> Mark<'a> {
        Mark { kind: self.kind(&piece.text), line: piece.bounds, piece, inline: None }
    }

    /// Where the dates are. In `2.ª - 3 de maio` the ordinal numbers an entry, and is not Monday.
    fn phrases(&self, text: &str) -> Vec<Range<usize>> {
        let is_number =
            |head: &&str| head.contains('ª') && meaning::is_ordinal(head, self.dating.locale);
        match text.split_once(['-', '–', ':']).map(|(head, _)| head).filter(is_number) {
            Some(head) => self.dating.phrases(&blank_out(text, Some(0..head.len())), false),
            None => self.dating.phrases(text, self.has_months),
        }
    }

    pub fn kind(&self, text: &str) -> Kind {
        let locale = self.dating.locale;
        let phrases = self.phrases(text);
        if !phrases.is_empty() && self.dating.is_remark(&blank_out(text, phrases)) {
            let has_month = !self.has_months || !self.dating.phrases(text, false).is_empty();
            return if has_month { Kind::Dates } else { Kind::Days };
        }
        match month_heading(text, locale) {
            Some((month, year)) if self.dating.phrases(text, false).is_empty() => {
                Kind::Month(month, year)
            }
            _ if locale.words.undecided.is(text) => Kind::Undecided,
            _ if !self.has_months && meaning::is_ordinal(text, locale) => Kind::Text,
            _ if !is_wordy(text) && locale.term_number_in(text).is_some() => Kind::Text,
            _ if !is_wordy(text) || locale.weekday(text).is_some() => Kind::Filler,
            _ if !text.starts_with('(')
                && self.dating.is_remark(text)
                && text.contains(|c: char| c.is_ascii_digit()) =>
            {
                Kind::Filler
            }
            _ => Kind::Text,
        }
    }

    /// Whether a cell holds several entries, or both parts of one, and so is read line by line.
    fn is_list(&self, cell: &Mark, row: &[&Mark]) -> bool {
        let row = || row.iter().copied();
        let stacked = |mark: &Mark| {
            let lines = mark.piece.each_line().collect_vec();
            let wraps = |pair: &[Piece]| self.dating.bridges(&pair[0].text, &pair[1].text);
            let dates = lines.iter().filter(|line| self.kind(&line.text).is_date()).count();
            dates.saturating_sub(lines.windows(2).filter(|pair| wraps(pair)).count())
        };
        let most_dates =
            row().filter(|mark| mark.piece.lines.len() > 1).map(stacked).max().unwrap_or(0);
        let has_as_many_labels = |mark: &Mark| {
            let starts = mark
                .piece
                .each_line()
                .filter(|line| !line.starts_in_lower_case() && self.kind(&line.text) == Kind::Text);
            starts.count() >= most_dates
        };
        if most_dates > 1 && row().any(has_as_many_labels) {
            return cell.piece.lines.len() > 1;
        }
        if cell.kind.is_date() || cell.kind == Kind::Filler {
            return false;
        }
        let is_beside_its_date = row().any(|other| {
            other.kind.is_date()
                && other.piece.bounds.height() * 2.0 > cell.piece.bounds.height()
                && (other.kind != Kind::Days
                    || cell.piece.lines[0].len() > 1
                    || is_wordy(&cell.piece.lines[0][0].text))
        });
        let mut spans = bands(cell.piece.each_line()).into_iter().flatten();
        !is_beside_its_date
            && spans.any(|span| match self.kind(&span.text) {
                Kind::Month(..) => cell.kind == Kind::Text,
                kind => kind.is_date() || self.inline_date(&span.text).is_some(),
            })
    }

    /// Undoes the splits of a band that fell within a date or within justified text.
    fn rejoin_spans<'a>(&self, band: Vec<Piece<'a>>) -> Vec<Piece<'a>> {
        let mut spans: Vec<Piece> = Vec::new();
        for (index, span) in band.iter().enumerate() {
            let goes_on = |last: &Piece| {
                let gap = (span.bounds.left - last.bounds.right) / last.em();
                if last.home != span.home || gap > WIDEST_GAP_IN_DATE {
                    return false;
                }
                let rest = band[index..].iter().take(2).map(|span| &span.text).join(" ");
                match (self.kind(&last.text), self.kind(&span.text)) {
                    (Kind::Month(..), _) => false,
                    (Kind::Text, Kind::Text)
                        if gap < WIDEST_SPACE && self.inline_date(&span.text).is_none() =>
                    {
                        true
                    }
                    (Kind::Text, Kind::Days | Kind::Dates) => false,
                    _ => self.dating.bridges(&last.text, &rest),
                }
            };
            match spans.last_mut() {
                Some(last) if goes_on(last) => last.extend(span),
                _ => spans.push(span.clone()),
            }
        }
        spans
    }

    /// Moves the end of a date that wrapped back up to its start.
    fn rejoin_wrapped_dates<'a>(&self, spans: Vec<Piece<'a>>) -> Vec<Piece<'a>> {
        let mut joined: Vec<Piece> = Vec::new();
        for span in spans {
            let above =
                joined.iter_mut().rev().find(|above| above.bounds.overlap_x(span.bounds) > 0.0);
            let wraps = |above: &&mut Piece| {
                above.home == span.home
                    && span.bounds.top - above.bounds.bottom < span.em()
                    && span.text.starts_with(char::is_alphanumeric)
                    && above.text.contains(' ')
                    && !above.text.ends_with([';', ','])
                    && !matches!(self.kind(&span.text), Kind::Month(..) if !span.starts_in_lower_case() && !above.runs_into(&span, self.dating.locale))
                    && self.dating.locale.weekday(&span.text).is_none()
                    && self.dating.bridges(&above.text, &span.text)
            };
            match above.filter(wraps) {
                Some(above) => above.extend(&span),
                None => joined.push(span),
            }
        }
        joined
    }

    /// Marks a span, after cutting out the dates that label a part of it.
    fn cut<'a>(&self, span: Piece<'a>, marks: &mut Vec<Mark<'a>>) {
        let whole = self.mark(span);
        if whole.kind != Kind::Text {
            return marks.push(whole);
        }
        let (span, mut start) = (&whole.piece, 0);
        let part = |bytes, kind, inline| {
            let piece = span.part(bytes);
            Mark { line: piece.bounds, piece, kind, inline }
        };
        while let Some((date, side)) = self.inline_date(&span.text[start..]) {
            let mut date = start + date.start..start + date.end;
            let (label, end) = match side {
                Side::Left => {
                    date.end += self.further_dates(&span.text[date.end..]);
                    (start..date.start, date.end)
                }
                Side::Right => {
                    let next_entry = span.text[date.end..]
                        .match_indices([';', '|', '•'])
                        .map(|(at, mark)| date.end + at + mark.len())
                        .find(|&at| {
                            self.inline_date(&span.text[at..])
                                .is_some_and(|(_, side)| side == Side::Right)
                        });
                    let end = next_entry.unwrap_or(span.text.len());
                    (date.end..end, end)
                }
            };
            let date = part(date.clone(), self.kind(&span.text[date]), Some(side));
            let label = part(label, Kind::Text, None);
            let line = if side == Side::Right { label.line.union(date.line) } else { label.line };
            marks.extend([date, Mark { line, ..label }]);
            start = end;
        }
        if start == 0 {
            marks.push(whole);
        } else if !self.dating.phrases(&span.text[start..], false).is_empty() {
            marks.push(part(start..span.text.len(), Kind::Filler, None));
        }
    }

    /// The length of the dates that go on a line's first, past remarks: `(1st term) and 3 May`.
    fn further_dates(&self, rest: &str) -> usize {
        let mut end = 0;
        for phrase in self.dating.phrases(rest, false) {
            let between = &rest[end..phrase.start];
            let is_in_brackets = between.matches('(').count() > between.matches(')').count();
            if is_in_brackets || !self.dating.is_remark(between) {
                break;
            }
            end = phrase.end;
        }
        end
    }

    /// The first date of a line that starts or ends an entry, and the side on which its label is.
    pub fn inline_date(&self, text: &str) -> Option<(Range<usize>, Side)> {
        let locale = self.dating.locale;
        let start = text.find(char::is_alphanumeric)?;
        let line = &text[start..];
        let mut phrases = self.phrases(line);
        phrases.extend(locale.words.undecided.find_in(line));
        let found = phrases.into_iter().find_map(|date| {
            let (before, after) = (line[..date.start].trim_end(), line[date.end..].trim_start());
            if before.is_empty() {
                let is_bare = self.dating.phrases(&line[date.clone()], false).is_empty();
                let label = after.trim_start_matches(|c: char| !c.is_alphanumeric());
                let is_set_off = after.starts_with(['-', '–', '—', ':', '|', '=', '→'])
                    || after.starts_with("..");
                let is_numbering =
                    line[date.clone()].ends_with(['º', '°']) || after.starts_with(['.', ')']);
                // A date in words before a small letter is within a sentence that has wrapped.
                let is_in_figures = !is_bare
                    && !is_wordy(&line[date.clone()])
                    && label.len() == after.len()
                    && locale.words.connectives.strip_from(label).is_none();
                let is_label = is_set_off
                    || is_in_figures
                    || !(label.starts_with(char::is_lowercase) || is_bare && is_numbering);
                let is_count =
                    is_bare && !is_set_off && locale.words.counted.strip_from(label).is_some();
                return (is_label && !is_count && is_wordy(label) && !self.dating.is_remark(after))
                    .then_some((date, Side::Right));
            }
            let is_set_off = before.ends_with([':', '-', '–', '—', '=', '→', '…', '_', '|'])
                || before.ends_with("..")
                || before.ends_with(". .");
            let is_known = || {
                !line.starts_with(char::is_lowercase)
                    && before.split(' ').count() <= MAX_UNPUNCTUATED_LABEL
                    && (meaning::category(before, locale).is_some()
                        || meaning::is_term_name(before, locale)
                        || before.ends_with('('))
            };
            let ends_entry = self.dating.is_remark(after)
                || before.ends_with(':')
                || is_set_off && after.starts_with([';', '|', '•']);
            ((is_wordy(before) || meaning::is_ordinal(before, locale))
                && ends_entry
                && (is_set_off || is_known()))
            .then_some((date, Side::Left))
        });
        found.map(|(date, side)| (start + date.start..start + date.end, side))
    }
}

/// Whether the middle of the lower of two pieces is level with the other.
pub fn shares_row(a: &Piece, b: &Piece) -> bool {
    a.bounds.overlap_y(b.bounds) > a.bounds.height().min(b.bounds.height()) / 2.0
}
