//! Columns, from the way that phrases line up.

use std::cmp::Reverse;
use std::ops::Range;

use super::phrase::{Strip, gap};
use crate::Rect;
use crate::table::runs::SPACE;

/// No table has more columns; scattered labels may seem to.
const MOST_COLUMNS: usize = 256;

/// The left and right of the text in each column, in order and apart.
#[derive(Clone, Debug)]
pub struct Columns(pub Vec<Range<f32>>);

impl Columns {
    /// The columns between given sides.
    pub fn between(sides: &[f32]) -> Self {
        Self(sides.windows(2).map(|pair| pair[0]..pair[1]).collect())
    }

    /// The columns between given sides, where the first is as wide as its text may be.
    pub fn inside(sides: &[f32], strips: &[Strip]) -> Self {
        let mut columns = Self::between(sides);
        let left = strips.iter().map(|strip| strip.bounds.left).fold(f32::INFINITY, f32::min);
        if let Some(first) = columns.0.first_mut().filter(|first| first.contains(&left)) {
            first.end -= (left - first.start).min((first.end - left) / 4.0);
        }
        columns
    }

    /// The strips with most phrases say where the columns are, and the others widen them. A phrase
    /// that reaches two columns spans them.
    pub fn find(strips: &[Strip]) -> Self {
        let mut fullest: Vec<&Strip> = strips.iter().rev().collect();
        fullest.sort_by_key(|strip| Reverse(strip.phrases.len()));
        let mut columns = Self(Vec::new());
        for strip in fullest {
            for phrase in &strip.phrases {
                let Rect { left, right, .. } = phrase.bounds;
                let reached = columns.reached(phrase.bounds);
                let alone = strip.phrases.len() == 1;
                match &mut columns.0[reached.clone()] {
                    [] if !alone || reached.start == 0 => {
                        columns.0.insert(reached.start, left..right)
                    }
                    [column] if !alone || reached.start == 0 => {
                        *column = column.start.min(left)..column.end.max(right)
                    }
                    _ => {}
                }
                columns.0.truncate(MOST_COLUMNS);
            }
        }
        while columns.merge_one_pair(strips) {}
        columns
    }

    /// Merges two neighbours that more strips run across than tell apart. Such a pair comes from a
    /// stretched space, or from a heading that is aligned otherwise than its values.
    fn merge_one_pair(&mut self, strips: &[Strip]) -> bool {
        let (mut apart, mut across) = (vec![0; self.len()], vec![0; self.len()]);
        for strip in strips.iter().filter(|strip| strip.phrases.len() > 1) {
            let mut previous = None;
            for reached in strip
                .phrases
                .iter()
                .map(|phrase| self.reached(phrase.bounds))
                .filter(|reached| !reached.is_empty())
            {
                across[reached.start..reached.end - 1].iter_mut().for_each(|count| *count += 1);
                if previous == Some(reached.start) {
                    apart[reached.start - 1] += 1;
                }
                previous = Some(reached.end);
            }
        }
        let gutter = |&left: &usize| self.0[left + 1].start - self.0[left].end;
        let doubtful = (0..self.len().saturating_sub(1))
            .filter(|&left| apart[left] == 0 || across[left] > 2 * apart[left]);
        let Some(left) = doubtful.min_by(|a, b| gutter(a).total_cmp(&gutter(b))) else {
            return false;
        };
        self.0[left].end = self.0.remove(left + 1).end;
        true
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The columns whose text `rect` overlaps; an empty range marks the gutter that it lies in.
    pub fn reached(&self, rect: Rect) -> Range<usize> {
        let first = self.0.partition_point(|column| column.end <= rect.left);
        first..self.0.partition_point(|column| column.start < rect.right).max(first)
    }

    /// The columns that `rect` overlaps, or else the nearest one.
    pub fn of(&self, rect: Rect) -> Range<usize> {
        let reached = self.reached(rect);
        if !reached.is_empty() {
            return reached;
        }
        let after = reached.start;
        let nearer_before = after == self.len()
            || after > 0 && rect.left - self.0[after - 1].end < self.0[after].start - rect.right;
        let nearest = after.saturating_sub(usize::from(nearer_before));
        nearest..nearest + 1
    }

    /// The left and right of a range of columns.
    pub fn extent(&self, columns: &Range<usize>) -> Range<f32> {
        self.0[columns.start].start..self.0[columns.end - 1].end
    }

    /// Cuts phrases where more than a space lies between words that are in different columns.
    pub fn cut(&self, strips: &mut [Strip]) {
        for strip in strips.iter_mut().filter(|strip| strip.phrases.len() > 1) {
            let spaces = strip
                .phrases
                .iter()
                .flat_map(|phrase| phrase.words.windows(2))
                .map(|pair| gap(pair[0], pair[1]));
            let space = spaces.fold(f32::INFINITY, f32::min).clamp(0.25, 0.6);
            let fixed_pitch = strip.phrases[0].first().bounds.width()
                / strip.phrases[0].first().text.len() as f32
                / strip.size();
            let least = if (fixed_pitch - space).abs() < 0.01 { space + 0.1 } else { SPACE };
            strip.split(|a, b| {
                self.of(a.bounds).end <= self.of(b.bounds).start
                    && (gap(a, b) > least || a.is_figure() && b.is_figure())
            });
        }
    }

    /// The sides of the columns within `bounds`: the middles of the gutters, once the phrases of
    /// `strips` that are in one column have widened it.
    pub fn sides(&self, strips: &[Strip], bounds: Rect) -> Vec<f32> {
        let mut wide = self.0.clone();
        for phrase in
            strips.iter().filter(|strip| strip.phrases.len() > 1).flat_map(|strip| &strip.phrases)
        {
            if let [column] = &mut wide[self.reached(phrase.bounds)] {
                *column = column.start.min(phrase.bounds.left)..column.end.max(phrase.bounds.right);
            }
        }
        let middles = wide.windows(2).map(|pair| (pair[0].end + pair[1].start) / 2.0);
        let mut sides: Vec<f32> =
            [bounds.left].into_iter().chain(middles).chain([bounds.right]).collect();
        sides.sort_by(f32::total_cmp);
        sides
    }
}
