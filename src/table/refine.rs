//! What a frame's rules leave out, and the text shows.
//!
//! In a properly ruled grid the box is the cell, however its text is laid out, so each step here
//! asks for strong evidence. Lengths are in ems, the usual font size within the frame.

use std::ops::Range;

use itertools::Itertools;

use super::Line;
use super::edges::Edge;
use super::lattice::Lattice;
use super::mesh::{Mesh, slot};
use super::stream::columns::Columns;
use super::stream::phrase::{self, Phrase, Strip};
use super::stream::{between, rows};
use crate::Rect;

/// A row across the whole table with this many words, on several lines, is a title or a note.
const CAPTION_WORDS: usize = 12;
/// With at most this many bands between rules, the rules may part sections rather than rows.
const FEW_BANDS: usize = 3;
/// How far outside a grid its labels may stand.
pub(super) const MARGIN: f32 = 2.0;
/// The fewest rows or columns whose labels show that they belong to the grid.
const FEWEST_LABELS: usize = 3;

/// The text of each span of a mesh.
fn by_span<'a>(mesh: &Mesh, runs: &[&'a Line]) -> Vec<Vec<&'a Line>> {
    let mut spans = vec![Vec::new(); mesh.spans.len()];
    runs.iter().for_each(|&run| spans[mesh.span_at(run.bounds)].push(run));
    spans
}

/// Leaves out the title and notes that share a frame with the table.
pub(super) fn trim_captions(lattice: &mut Lattice, mesh: &Mesh, runs: &[&Line]) -> bool {
    let caption = |row: usize| {
        let span = &mesh.spans[mesh.owner(row, 0)];
        let bounds = mesh.bounds_of(span);
        span.columns.len() == mesh.columns() && {
            let text =
                runs.iter().copied().filter(|run| bounds.holds_center_of(run.bounds)).collect_vec();
            let strips = phrase::strips(&text);
            let words: usize = text.iter().map(|run| run.words.len()).sum();
            let labelled = strips.first().is_some_and(|strip| strip.phrases[0].is_caption());
            words >= CAPTION_WORDS && (strips.len() > 1 || labelled)
        }
    };
    let edge_rows = mesh.rows().saturating_sub(1).min(FEW_BANDS);
    let first = (0..edge_rows).take_while(|&row| caption(row)).count();
    let end = mesh.rows()
        - (first + 1..mesh.rows()).rev().take(edge_rows).take_while(|&row| caption(row)).count();
    let trims = end - first < mesh.rows();
    if trims {
        lattice.keep_rows(first..end);
    }
    trims
}

/// Draws grid lines on through cells whose text plainly keeps to them.
pub(super) fn extend_walls(lattice: &mut Lattice, mesh: &Mesh, runs: &[&Line]) -> bool {
    let before = lattice.edges.len();
    let open_rows = mesh
        .spans
        .iter()
        .filter(|span| span.columns.len() == mesh.columns())
        .map(|span| mesh.bounds_of(span).height());
    let mostly_open = open_rows.sum::<f32>() > 0.5 * mesh.bounds().height();
    for (span, text) in mesh.spans.iter().zip(by_span(mesh, runs)) {
        if text.len() < 2 || span.rows.len() * span.columns.len() == 1 {
            continue;
        }
        let bounds = mesh.bounds_of(span);
        let strips = phrase::strips(&text);
        let phrases = || strips.iter().flat_map(|strip| &strip.phrases);

        let xs = &mesh.xs[span.columns.start..=span.columns.end];
        let values =
            phrases().filter(|phrase| phrase.bounds.left > xs[1]).all(|phrase| phrase.figure);
        let filled = slots_kept(phrases().map(|phrase| phrase.bounds.transposed()), xs);
        let side_by_side = strips.iter().any(|strip| strip.phrases.len() > 1);
        if filled >= 2
            && side_by_side
            && (values && 2 * filled > span.columns.len()
                || mostly_open && span.columns.len() == mesh.columns())
        {
            lattice.edges.extend(xs.iter().map(|&x| Edge::vertical(x, bounds.top, bounds.bottom)));
        }

        let ys = &mesh.ys[span.rows.start..=span.rows.end];
        let filled = slots_kept(strips.iter().map(|strip| strip.bounds), ys);
        let long = span.rows.len() >= FEWEST_LABELS
            && 2 * span.rows.len() > mesh.rows()
            && phrases().any(|phrase| phrase.first().text.len() > 1);
        let values = phrases().all(|phrase| phrase.figure) && strips.len() == filled;
        let at_side = span.columns.start == 0 && span.columns.len() == 1;
        if filled >= 2
            && (values && filled == span.rows.len()
                || (long && at_side || values && long) && 4 * filled >= 3 * span.rows.len())
        {
            lattice
                .edges
                .extend(ys.iter().map(|&y| Edge::horizontal(y, bounds.left, bounds.right)));
        }
    }
    lattice.edges.len() > before
}

/// The number of slots between heights `sides` that hold text, or 0 if any text lies across a side.
fn slots_kept(text: impl Iterator<Item = Rect>, sides: &[f32]) -> usize {
    let slot_of = |rect: Rect| {
        let inset = 0.25 * rect.width().min(rect.height());
        Some(slot(sides, rect.top + inset)).filter(|&top| top == slot(sides, rect.bottom - inset))
    };
    text.map(slot_of)
        .collect::<Option<Vec<_>>>()
        .map_or(0, |slots| slots.into_iter().unique().count())
}

/// Whether most rows have several figures side by side in one cell, so that the gaps say more of
/// the columns than the rules do.
pub(super) fn lacks_columns(mesh: &Mesh, strips: &[Strip]) -> bool {
    let crowded = |strip: &&Strip| {
        let cells = strip.phrases.chunk_by(|a, b| mesh.span_at(a.bounds) == mesh.span_at(b.bounds));
        let is_value = |phrase: &&Phrase| {
            phrase.figure && !phrase.first().text.starts_with(['(', '[', '%', '*'])
        };
        cells.into_iter().any(|cell| {
            cell.iter().filter(is_value).count() >= 2
                || cell.len() >= 2
                    && cell.len() == strip.phrases.len()
                    && cell[1..].iter().any(|phrase| is_value(&phrase))
        })
    };
    let crowded = strips.iter().filter(crowded).count();
    crowded >= FEWEST_LABELS
        && 2 * crowded > strips.iter().filter(|strip| strip.phrases.len() > 1).count()
}

/// Parts the rows that share a band between two rules.
pub(super) fn split_bands(lattice: &mut Lattice, mesh: &Mesh, strips: &[Strip]) -> bool {
    let Rect { left, right, .. } = mesh.bounds();
    let columns = Columns::inside(&mesh.xs, strips);
    let before = lattice.ys.len();
    let band_of = |strip: &Strip| slot(&mesh.ys, strip.bounds.center_y());
    for band in strips.chunk_by(|a, b| band_of(a) == band_of(b)).filter(|band| band.len() > 1) {
        let labelled = |strip: &Strip| {
            strip.phrases.len() > 1 && strip.phrases[0].bounds.center_x() < mesh.xs[1]
        };
        let has_values = |strip: &&Strip| {
            let values = strip
                .phrases
                .iter()
                .filter(|phrase| phrase.figure && phrase.bounds.left > mesh.xs[1])
                .count();
            labelled(strip) && 2 * values + 1 >= strip.phrases.len()
        };
        let of_figures = band.iter().filter(has_values).count()
            >= if band_of(&band[0]) == 0 && mesh.rows() > 1 { 3 } else { 2 };
        if !of_figures && mesh.rows() > FEW_BANDS {
            continue;
        }
        let starts = rows::starts(band, &columns, &vec![false; band.len()]);
        let firsts = (0..band.len()).filter(|&at| starts[at]).collect_vec();
        let records = firsts.iter().filter(|&&at| labelled(&band[at])).count();
        let spaced = firsts[1..]
            .iter()
            .all(|&at| -band[at - 1].bounds.overlap_y(band[at].bounds) > 0.5 * band[at].size());
        let one_body = mesh.rows() <= 2 || 3 * band.len() > 2 * strips.len();
        if of_figures
            || one_body && records > FEWEST_LABELS
            || spaced && records >= 2 && band.len() > 2 * records
        {
            for y in firsts[1..].iter().map(|&at| between(&band[at - 1], &band[at])) {
                lattice.ys.push(y);
                lattice.edges.push(Edge::horizontal(y, left, right));
            }
        }
    }
    lattice.ys.sort_by(f32::total_cmp);
    lattice.ys.len() > before
}

/// Takes in the labels that stand just outside the grid, one over each column or one left of each
/// row. `near` gives the text in an area.
pub(super) fn adopt_labels<'a>(
    lattice: &mut Lattice,
    mesh: &Mesh,
    em: f32,
    near: impl Fn(Rect) -> Vec<&'a Line>,
) -> bool {
    let grid = mesh.bounds();
    let most = |filled: usize, of: usize| filled >= FEWEST_LABELS && 4 * filled >= 3 * of;

    let above = near(Rect { top: grid.top - MARGIN * em, bottom: grid.top, ..grid });
    let header = phrase::strips(&above).pop().filter(|strip| {
        let filled =
            slots_kept(strip.phrases.iter().map(|phrase| phrase.bounds.transposed()), &mesh.xs);
        most(filled, mesh.columns()) && filled == strip.phrases.len()
    });

    let beside = near(Rect {
        left: grid.left - grid.width() / mesh.columns() as f32 - MARGIN * em,
        right: grid.left,
        ..grid
    });
    let strips = phrase::strips(&beside);
    let short = |strip: &Strip| matches!(&strip.phrases[..], [label] if !label.is_prose());
    let filled = slots_kept(strips.iter().map(|strip| strip.bounds), &mesh.ys);
    let stub = Some(phrase::bounds(&strips)).filter(|labels| {
        strips.iter().all(short)
            && most(filled, mesh.rows())
            && grid.left - labels.right < 2.0 * MARGIN * em
            && header.is_some()
    });

    if let Some(header) = &header {
        let top = header.bounds.top;
        lattice.ys.insert(0, top);
        lattice.edges.push(Edge::horizontal(grid.top, grid.left, grid.right));
        lattice.edges.extend(mesh.xs.iter().map(|&x| Edge::vertical(x, top, grid.top)));
    }
    if let Some(Rect { left, .. }) = stub {
        lattice.xs.insert(0, left);
        lattice.edges.push(Edge::vertical(grid.left, grid.top, grid.bottom));
        lattice.edges.extend(mesh.ys.iter().map(|&y| Edge::horizontal(y, left, grid.left)));
    }
    header.is_some()
}

impl Lattice {
    /// Keeps some rows, and the edges that reach into them.
    fn keep_rows(&mut self, rows: Range<usize>) {
        self.ys = self.ys[rows.start..=rows.end].to_vec();
        let (top, bottom) = (self.ys[0], self.ys[rows.len()]);
        self.edges.retain(|edge| edge.bounds().bottom > top && edge.bounds().top < bottom);
    }
}
