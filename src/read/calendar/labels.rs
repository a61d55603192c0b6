//! Pairs each date with the text that names it.

use itertools::Itertools;

use super::marks::{Kind, Mark, Side, shares_row};
use super::{LIST_REACH, MAX_QUALIFIER, meaning};
use crate::Rect;
use crate::locale::Locale;
use crate::read::dated::{Piece, is_wordy, trim_label};

/// An unruled label is level with its date if they share this much of a line's height.
const MIN_SHARED_HEIGHT: f32 = 0.2;
/// In ems. The lines of one label are at most this far apart.
const WIDEST_LEADING: f32 = 0.9;
/// In ems. A difference in spacing or alignment that is meant to be seen.
const VISIBLE: f32 = 0.2;
/// Fewer dates than this in a column may be a signature and a stamp.
const MIN_LIST: usize = 3;

/// A date and its label, as indices of marks.
#[derive(Clone, Debug, PartialEq)]
pub struct Pair {
    pub date: usize,
    /// In reading order.
    pub label: Vec<usize>,
    /// Other text of its row, which may say what the row is about.
    pub beside: Vec<usize>,
}

pub struct Page<'m, 'a> {
    pub marks: &'m [Mark<'a>],
    pub locale: &'static Locale,
}

impl<'a> Page<'_, 'a> {
    pub fn pairs(&self) -> Vec<Pair> {
        let dates = self.marks.iter().positions(|mark| mark.kind.is_date()).collect_vec();
        let sides = dates
            .iter()
            .map(|&date| [Side::Left, Side::Right].map(|side| self.rows_of(date, side)))
            .collect_vec();
        let mut pairs = Vec::new();
        let mut unlabelled = Vec::new();
        for (&date, rows) in dates.iter().zip(&sides) {
            let column =
                dates.iter().zip(&sides).filter(|&(&other, _)| self.shares_column(date, other));
            let column = column.map(|(_, rows)| rows).collect_vec();
            let side = self.side(date, &column);
            let rows = &rows[side as usize];
            if rows.is_empty() {
                unlabelled.push(date);
            }
            let labelled = rows.iter().map(|row| self.pair(date, row, side));
            pairs.extend(labelled.filter(|pair| self.is_event(pair, side, column.len())).dedup());
        }
        // A number before the label of a full date numbers the row.
        let mut taken =
            self.taken(pairs.iter().filter(|pair| self.marks[pair.date].kind != Kind::Days));
        pairs.retain(|pair| self.marks[pair.date].kind != Kind::Days || !taken[pair.label[0]]);
        taken = self.taken(&pairs);
        pairs.extend(self.stacked(&unlabelled, &taken));
        self.add_wrapped_lines(&mut pairs);
        pairs.sort_by_key(|pair| pair.date);
        pairs
    }

    /// Which marks belong to one of the pairs.
    pub fn taken<'p>(&self, pairs: impl IntoIterator<Item = &'p Pair>) -> Vec<bool> {
        let mut taken = vec![false; self.marks.len()];
        for pair in pairs {
            for &index in pair.label.iter().chain(&pair.beside).chain([&pair.date]) {
                taken[index] = true;
            }
        }
        taken
    }

    pub fn text(&self, label: &[usize]) -> String {
        let mut text = String::new();
        for piece in label.iter().map(|&index| self.piece(index)) {
            let is_hyphenated =
                text.strip_suffix('-').is_some_and(|t| t.ends_with(char::is_alphabetic));
            text += match (piece.ruled, is_hyphenated) {
                (true, _) if !text.is_empty() => " – ",
                (_, true) => "",
                _ => " ",
            };
            text += &piece.text;
        }
        trim_label(&text)
    }

    pub fn piece(&self, index: usize) -> &Piece<'a> {
        &self.marks[index].piece
    }

    /// The marks over this one in its table, nearest first.
    pub fn above(&self, index: usize) -> impl Iterator<Item = usize> {
        let piece = self.piece(index);
        (0..index).rev().filter(move |&other| {
            let other = self.piece(other);
            other.table() == piece.table()
                && other.bounds.center_y() < piece.bounds.top
                && other.bounds.overlap_x(piece.bounds)
                    > other.bounds.width().min(piece.bounds.width()) / 4.0
        })
    }

    fn shares_column(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.marks[a], &self.marks[b]);
        a.piece.table() == b.piece.table()
            && a.inline == b.inline
            && (a.inline.is_some() || a.piece.bounds.overlap_x(b.piece.bounds) > 0.0)
    }

    /// The text on one side of a date, nearest first, for each row that the date's cell covers.
    fn rows_of(&self, date: usize, side: Side) -> Vec<Vec<usize>> {
        let Mark { piece, inline, .. } = &self.marks[date];
        let distance = |other: &Piece| match side {
            Side::Left => piece.bounds.left - other.bounds.right,
            Side::Right => other.bounds.left - piece.bounds.right,
        };
        // A cell with text of its own is a list, and has nothing to do with its neighbours.
        let keeps_to_cell = !piece.ruled
            && self.marks.iter().any(|m| m.kind == Kind::Text && m.piece.home == piece.home);
        let is_beside = |mark: &Mark| {
            let other = &mark.piece;
            let height = other.bounds.height().min(piece.bounds.height());
            other.bounds.overlap_y(piece.bounds) > MIN_SHARED_HEIGHT * height
                && other.table() == piece.table()
                && (!keeps_to_cell || other.home == piece.home)
                && distance(other) > -piece.em()
                && other.bounds != piece.bounds
        };
        let beside = self.marks.iter().positions(is_beside);
        let beside = beside
            .sorted_by(|&a, &b| distance(self.piece(a)).total_cmp(&distance(self.piece(b))))
            .collect_vec();
        let is_text = |index: &usize| self.marks[*index].kind == Kind::Text;
        let row = |level: &Piece| {
            let row = beside
                .iter()
                .copied()
                .filter(|&index| !piece.ruled || shares_row(self.piece(index), level));
            let from_text = row.skip_while(|index| !is_text(index));
            let run = from_text.take_while(|&index| {
                !self.marks[index].kind.is_date()
                    || self.marks[index].kind == Kind::Days && piece.ruled && side == Side::Left
            });
            run.filter(is_text).take(if inline.is_some() { 1 } else { usize::MAX }).collect_vec()
        };
        let texts = beside.iter().filter(|index| is_text(index)).map(|&index| self.piece(index));
        let lower = texts.filter(|text| {
            piece.ruled && text.bounds.height() < piece.bounds.height() - piece.em()
        });
        let mut levels =
            lower.sorted_by(|a, b| a.bounds.top.total_cmp(&b.bounds.top)).collect_vec();
        if levels.is_empty() {
            levels.push(piece);
        }
        levels.into_iter().map(row).filter(|row| !row.is_empty()).unique().collect()
    }

    /// The side of a date on which its label is: that on which most dates of its column have one.
    fn side(&self, date: usize, column: &[&[Vec<Vec<usize>>; 2]]) -> Side {
        let mark = &self.marks[date];
        if let Some(side) = mark.inline.or((mark.kind == Kind::Days).then_some(Side::Right)) {
            return side;
        }
        let rows = |side: Side| column.iter().filter_map(move |rows| rows[side as usize].first());
        let is_headed =
            |side| rows(side).take(1).flatten().any(|&text| self.is_under_event_heading(text));
        // A cell that many rows share is their heading, so each counts once.
        let votes = |side| {
            rows(side)
                .filter_map(|row| row.iter().find(|&&text| is_wordy(&self.piece(text).text)))
                .unique()
                .count()
        };
        let is_first = |other: &&Mark| {
            other.piece.table() == mark.piece.table()
                && shares_row(&other.piece, &mark.piece)
                && (other.kind == Kind::Text || other.kind == Kind::Dates)
        };
        let first = self
            .marks
            .iter()
            .filter(is_first)
            .min_by(|a, b| a.piece.bounds.left.total_cmp(&b.piece.bounds.left));
        let row_starts_with_date = first.is_some_and(|first| first.kind.is_date());
        let score = |side| {
            (
                is_headed(side),
                votes(side),
                rows(side).next().is_some(),
                row_starts_with_date == (side == Side::Right),
            )
        };
        if score(Side::Right) > score(Side::Left) { Side::Right } else { Side::Left }
    }

    fn is_under_event_heading(&self, text: usize) -> bool {
        self.above(text).any(|above| self.locale.words.event_headings.is(&self.piece(above).text))
    }

    /// Tells a row's label from its other text.
    fn pair(&self, date: usize, row: &[usize], side: Side) -> Pair {
        let words = self.locale.words;
        let is_aside = |&text: &usize| {
            let piece = self.piece(text);
            meaning::is_term_name(&piece.text, self.locale)
                || self.above(text).any(|above| {
                    let heading = &self.piece(above).text;
                    [&words.other_headings, &words.teacher_headings, &words.room_headings]
                        .iter()
                        .any(|list| list.is(heading))
                })
        };
        let mut label = row.to_vec();
        if row.len() > 1 {
            let headed =
                row.iter().copied().filter(|&text| self.is_under_event_heading(text)).collect_vec();
            let plain = row.iter().copied().filter(|text| !is_aside(text)).collect_vec();
            label = [headed, plain, label]
                .into_iter()
                .find(|label| !label.is_empty())
                .unwrap_or_default();
        }
        let nearest = self.piece(label[0]);
        if !nearest.ruled {
            label.retain(|&text| self.piece(text).bounds.overlap_x(nearest.bounds) > 0.0);
        } else if side == Side::Right {
            label = label
                .into_iter()
                .rev()
                .max_by_key(|&text| self.piece(text).text.len())
                .into_iter()
                .collect();
        } else {
            let is_long_heading = |text: &Piece| {
                text.bounds.height() > nearest.bounds.height() + text.em()
                    && text.text.len() > MAX_QUALIFIER
            };
            label.retain(|&text| !is_long_heading(self.piece(text)));
            label.reverse();
        }
        if !nearest.ruled {
            label.sort_unstable();
        }
        let is_aside =
            |text: &usize| !label.contains(text) && (self.piece(*text).ruled || is_aside(text));
        Pair { date, beside: row.iter().copied().filter(is_aside).collect(), label }
    }

    /// Whether a pair is an event, rather than a count or the date of the document itself.
    fn is_event(&self, pair: &Pair, side: Side, column: usize) -> bool {
        let words = self.locale.words;
        let Mark { piece, kind, inline } = &self.marks[pair.date];
        let label = self.text(&pair.label);
        if *kind == Kind::Days {
            return words.counted.strip_from(&label).is_none() || inline.is_some();
        }
        let is_listed = column >= MIN_LIST;
        let dates_document = side == Side::Left
            && (words.issue_labels.occurs_in(&label)
                || words.date_headings.is(&label)
                || words.calendar_titles.strip_from(&label).is_some()
                || self.piece(pair.label[0]).text.ends_with(','));
        // The stamp of a digital signature is in its program's language.
        let last_word = label.rsplit(' ').next().unwrap_or_default();
        let is_stamp = !is_listed
            && inline.is_some()
            && Locale::all().any(|any| any.words.date_headings.is(last_word));
        let is_stray = piece.home.is_none()
            && inline.is_none()
            && column == 1
            && self
                .marks
                .iter()
                .filter(|other| {
                    other.kind.is_date()
                        && other.piece.bounds.overlap_y(piece.bounds) > -LIST_REACH * piece.em()
                })
                .count()
                == 1
            && meaning::category(&label, self.locale).is_none();
        !(is_stamp || is_stray || dates_document && !(piece.ruled && is_listed))
    }

    /// Labels for dates that have none beside them, from the line above or below.
    fn stacked(&self, dates: &[usize], taken: &[bool]) -> Vec<Pair> {
        let is_free = |&index: &usize| self.marks[index].kind == Kind::Text && !taken[index];
        let over = |date: usize| {
            let is_day = self.marks[date].kind == Kind::Days;
            let mut above = self.above(date).skip_while(|above| dates.contains(above));
            let touches = self
                .above(date)
                .next()
                .is_some_and(|above| self.gap(above, date).is_some() || self.piece(date).ruled);
            above.next().filter(|above| is_free(above) && touches && !is_day)
        };
        let under = |date: usize| {
            let is_in_cell = self.piece(date).home.is_some() || self.marks[date].kind != Kind::Days;
            let below = (date + 1..self.marks.len()).find(|&below| self.gap(date, below).is_some());
            below.filter(|below| is_free(below) && is_in_cell)
        };
        let options = dates.iter().map(|&date| (date, over(date), under(date))).collect_vec();
        let closeness = |upper: Option<usize>, lower: Option<usize>| {
            self.gap(upper?, lower?).map(|gap| 1.0 + WIDEST_LEADING - gap)
        };
        let lead_of_over: f32 = options
            .iter()
            .map(|&(date, over, under)| {
                closeness(over, Some(date)).unwrap_or(0.0)
                    - closeness(Some(date), under).unwrap_or(0.0)
            })
            .sum();
        let labelled = options.iter().filter(|(_, over, under)| over.or(*under).is_some()).count();
        let pairs = options.into_iter().filter_map(|(date, over, under)| {
            let announced = over.filter(|&over| self.piece(over).text.ends_with(':'));
            let listed = if lead_of_over >= 0.0 { over } else { under };
            let label = announced.or(listed.filter(|_| labelled >= MIN_LIST))?;
            Some(Pair { date, label: vec![label], beside: Vec::new() })
        });
        pairs
            .filter(|pair| self.is_event(pair, Side::Left, MIN_LIST))
            .filter(|pair| !self.piece(pair.label[0]).text.ends_with(','))
            .collect()
    }

    /// The ems between two unruled lines of which the second is right under the first.
    fn gap(&self, upper: usize, lower: usize) -> Option<f32> {
        let (upper, lower) = (self.piece(upper), self.piece(lower));
        let gap = (lower.bounds.top - upper.bounds.bottom) / upper.em();
        let is_under = upper.bounds.overlap_x(lower.bounds) > 0.0 && !shares_row(upper, lower);
        (is_under
            && gap < WIDEST_LEADING
            && upper.home == lower.home
            && !upper.ruled
            && !lower.ruled)
            .then_some(gap)
    }

    /// Gives each unruled label the lines below and above it that are part of it.
    fn add_wrapped_lines(&self, pairs: &mut [Pair]) {
        let taken = self.taken(&*pairs);
        let is_text =
            |mark: &Mark| !mark.piece.ruled && matches!(mark.kind, Kind::Text | Kind::Filler);
        let mut free =
            self.marks.iter().positions(is_text).filter(|&index| !taken[index]).collect_vec();
        let labels = pairs
            .iter()
            .flat_map(|pair| &pair.label)
            .map(|&index| self.piece(index).bounds)
            .collect_vec();
        free.retain(|&line| {
            let over = pairs.iter().filter(|pair| self.marks[pair.date].inline != Some(Side::Left));
            let over = over
                .filter_map(|pair| pair.label.last().copied())
                .filter(|&last| last < line)
                .find_map(|last| Some((last, self.gap(last, line)?)));
            let Some((last, gap)) = over.filter(|&(last, _)| self.wraps(last, line, &labels))
            else {
                return true;
            };
            let piece = self.piece(line);
            let belongs_below =
                pairs.iter().map(|pair| pair.label[0]).filter(|&first| first > line).any(|first| {
                    self.gap(line, first).is_some_and(|below| {
                        below < gap - VISIBLE
                            || below < gap + VISIBLE
                                && piece.runs_into(self.piece(first), self.locale)
                                && !self.piece(last).runs_into(piece, self.locale)
                    })
                });
            if !belongs_below {
                pairs
                    .iter_mut()
                    .filter(|pair| pair.label.last() == Some(&last))
                    .for_each(|pair| pair.label.push(line));
            }
            belongs_below
        });
        for &line in free.iter().rev().filter(|&&line| is_wordy(&self.piece(line).text)) {
            for pair in
                pairs.iter_mut().filter(|pair| self.marks[pair.date].inline != Some(Side::Right))
            {
                let first = pair.label[0];
                // A label reaches above its date only if it plainly goes on, or as far below.
                let date = self.piece(pair.date).bounds;
                let is_centred = || {
                    let whole = self
                        .piece(line)
                        .bounds
                        .union(self.piece(pair.label[pair.label.len() - 1]).bounds);
                    (whole.center_y() - date.center_y()).abs() < VISIBLE * date.height()
                };
                if line < first
                    && self.gap(line, first).is_some()
                    && self.wraps(line, first, &labels)
                    && (self.piece(line).runs_into(self.piece(first), self.locale) || is_centred())
                {
                    pair.label.insert(0, line);
                }
            }
        }
    }

    /// Whether the text of one line can go on in the next.
    fn wraps(&self, upper: usize, lower: usize, labels: &[Rect]) -> bool {
        let (upper, lower) = (self.piece(upper), self.piece(lower));
        let em = upper.em();
        if (em - lower.em()).abs() > VISIBLE * em
            || [upper, lower]
                .iter()
                .any(|line| line.text.ends_with(':') && line.is_bold() != lower.is_bold())
        {
            return false;
        }
        let column = labels.iter().filter(|label| label.overlap_x(upper.bounds) > 0.0);
        let width = column.map(|label| label.width()).fold(0.0, f32::max);
        let is_aligned = (upper.bounds.left - lower.bounds.left)
            .abs()
            .min((upper.bounds.center_x() - lower.bounds.center_x()).abs())
            < WIDEST_LEADING * 2.0 * em;
        let is_heading = upper.is_bold() != lower.is_bold()
            || lower.text.ends_with(':')
            || meaning::is_term_name(&lower.text, self.locale);
        upper.runs_into(lower, self.locale)
            || is_aligned && !is_heading && upper.is_full(lower, width)
    }
}
