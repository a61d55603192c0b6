//! Which strips start a row, and which go on with wrapped cells.
//!
//! Lengths are in ems, the font size of the text concerned.

use super::columns::Columns;
use super::phrase::{Phrase, Strip};
use crate::table::median;

/// The most white space between the lines of one cell.
const LEADING: f32 = 0.75;
/// Lines are set this much tighter than rows, at least, where spacing tells them apart.
const TIGHTER: f32 = 0.15;
/// Strips that overlap by this much belong to cells that are centred on one another.
const INTERLEAVED: f32 = 0.2;
/// The least indent that is meant.
const INDENT: f32 = 0.3;

/// For each strip, whether it starts a row. `ruled` says whether a rule lies above each.
pub fn starts(strips: &[Strip], columns: &Columns, ruled: &[bool]) -> Vec<bool> {
    let body = Body::new(strips, columns);
    let ruled_rows = ruled.iter().skip(1).filter(|&&ruled| ruled).count();
    let mut starts = body.starts(ruled, false);
    // Where most rows have a rule above them, the others are more likely to be wrapped lines.
    if ruled_rows >= 2 && 2 * ruled_rows >= starts.iter().filter(|&&starts| starts).count() {
        starts = body.starts(ruled, true);
    }
    starts
}

struct Body<'a> {
    strips: &'a [Strip<'a>],
    columns: &'a Columns,
    /// The usual white space above a strip that is surely a row.
    row_gap: f32,
}

impl<'a> Body<'a> {
    fn new(strips: &'a [Strip<'a>], columns: &'a Columns) -> Self {
        let mut body = Self { strips, columns, row_gap: 0.0 };
        let surely_rows = (1..strips.len()).filter(|&at| {
            strips[at].phrases.len() > 1
                && body.label(at).is_some_and(|label| !label.starts_small())
        });
        body.row_gap = median(surely_rows.map(|at| body.gap(at))).unwrap_or(0.0);
        body
    }

    /// A strip's text in the first column.
    fn label(&self, at: usize) -> Option<&'a Phrase<'a>> {
        self.strips.get(at)?.phrases.first().filter(|phrase| self.column(phrase) == 0)
    }

    fn column(&self, phrase: &Phrase) -> usize {
        self.columns.of(phrase.bounds).start
    }

    /// The white space above a strip other than the first.
    fn gap(&self, at: usize) -> f32 {
        -self.strips[at - 1].bounds.overlap_y(self.strips[at].bounds) / self.strips[at].size()
    }

    fn starts(&self, ruled: &[bool], by_rules: bool) -> Vec<bool> {
        // The last phrase so far in each column of the row.
        let mut row: Vec<Option<&Phrase>> = vec![None; self.columns.len()];
        let mut starts = Vec::with_capacity(self.strips.len());
        for (at, strip) in self.strips.iter().enumerate() {
            let repeats_figure = |phrase: &Phrase| {
                phrase.figure && row[self.column(phrase)].is_some_and(|above| above.figure)
            };
            let new_figures = strip.phrases.iter().any(repeats_figure)
                && (!by_rules || self.label(at).is_some() && row[0].is_some());
            let start = at == 0 || ruled[at] || new_figures || !by_rules && !self.goes_on(at, &row);
            if start {
                row.fill(None);
            }
            strip.phrases.iter().for_each(|phrase| row[self.column(phrase)] = Some(phrase));
            starts.push(start);
        }
        starts
    }

    fn goes_on(&self, at: usize, row: &[Option<&Phrase>]) -> bool {
        let (phrases, gap) = (&self.strips[at].phrases, self.gap(at));
        let above = |phrase: &Phrase| row[self.column(phrase)];
        let fills_blanks = phrases.iter().all(|phrase| above(phrase).is_none());
        if gap < -INTERLEAVED && (fills_blanks || gap < self.row_gap - TIGHTER) {
            return true;
        }
        if gap > LEADING.max(self.row_gap + TIGHTER) {
            return false;
        }
        let tight = gap < self.row_gap - TIGHTER;
        let has_values = row[1..].iter().any(Option::is_some);
        let wraps = |phrase: &Phrase| {
            above(phrase).is_some_and(|above| {
                !above.figure
                    && (phrase.starts_small() && !above.starts_small() || above.stops_short())
            })
        };
        match (self.label(at), row[0]) {
            (Some(label), Some(first)) => {
                let both_have_values = has_values && phrases.len() > 1;
                let alike = label.first().style.bold == first.first().style.bold
                    && !first.last().text.ends_with(':');
                if both_have_values {
                    tight
                        && gap < LEADING
                        && self.is_full(first, label)
                        && phrases.len() < row.iter().flatten().count()
                        || wraps(label)
                            && (tight
                                || phrases[1..]
                                    .iter()
                                    .any(|phrase| wraps(phrase) || phrase.starts_small()))
                } else {
                    alike
                        && (wraps(label) && (self.is_full(first, label) || !self.has_sibling(at))
                            || self.is_full(first, label)
                                && (tight || label.starts_small() || self.hangs(at, first, label)))
                }
            }
            (Some(_), None) => tight && fills_blanks,
            (None, _) if fills_blanks => tight || !has_values && gap < LEADING,
            (None, _) => {
                let under_text =
                    phrases.iter().all(|phrase| above(phrase).is_some() || !phrase.figure);
                let partial = phrases.len() == 1 || 2 * phrases.len() < row.len();
                under_text
                    && (tight
                        || phrases.iter().any(|phrase| wraps(phrase) || phrase.starts_small())
                        || partial)
            }
        }
    }

    /// Whether the first word of `next` would not have fitted after `line` in the first column.
    fn is_full(&self, line: &Phrase, next: &Phrase) -> bool {
        line.words.len() > 1
            && line.bounds.right + next.first().bounds.width() + INDENT * line.size()
                > self.columns.0[0].end
    }

    /// Whether a label is indented under `first`, and is not the first of several items under it.
    fn hangs(&self, at: usize, first: &Phrase, label: &Phrase) -> bool {
        label.bounds.left - first.bounds.left > INDENT * label.size() && !self.has_sibling(at)
    }

    /// Whether the next strip has a label that is indented at least as far as this one's.
    fn has_sibling(&self, at: usize) -> bool {
        self.label(at)
            .zip(self.label(at + 1))
            .is_some_and(|(this, next)| next.bounds.left > this.bounds.left - INDENT * this.size())
    }
}
