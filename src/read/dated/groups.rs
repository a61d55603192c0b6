//! Merged cells that have no rules, and show their rows only by standing at the middle of them.

use std::ops::Range;

use crate::Rect;

/// A label is at the middle of its rows to within this share of its own height.
const OFF_CENTRE: f32 = 0.35;

/// The rows of each label, if every label is centred on a run of them. Both go from top to bottom,
/// and rows may be left over at the end.
///
/// Labels that can each be read as level with the first of their rows are left to be read so.
pub fn centred_groups(labels: &[Rect], rows: &[Rect]) -> Option<Vec<Range<usize>>> {
    let offset = |label: &Rect, rows: Rect| (rows.center_y() - label.center_y()) / label.height();
    let is_level = |label: &Rect, rows: Rect| offset(label, rows).abs() < OFF_CENTRE;
    let has_row = |label: &Rect| {
        let next = rows.partition_point(|&row| offset(label, row) <= -OFF_CENTRE);
        rows.get(next).is_some_and(|&row| is_level(label, row))
    };
    if labels.len() < 2 || is_level(&labels[0], *rows.first()?) && labels.iter().all(has_row) {
        return None;
    }
    let mut start = 0;
    let group = |label: &Rect| {
        let last =
            (start..rows.len()).find(|&last| is_level(label, rows[start].union(rows[last])))?;
        Some(std::mem::replace(&mut start, last + 1)..last + 1)
    };
    labels.iter().map(group).collect()
}
