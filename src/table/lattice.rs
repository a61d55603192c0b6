//! Tables whose cells are told apart by rules or fills.
//!
//! Lengths are in ems, the usual font size within the frame.

use super::Line;
use super::edges::{self, Edge, Kind};
use super::mesh::Mesh;
use crate::Rect;

/// Parallel edges this close are one line, whatever lies between them.
const DOUBLED: f32 = 0.3;
/// Parallel edges this close are one line unless there is text between them: no text would fit.
const SLIVER: f32 = 0.75;

/// The edges of a frame, and the grid lines that they lie on.
pub(super) struct Lattice {
    pub edges: Vec<Edge>,
    pub xs: Vec<f32>,
    pub ys: Vec<f32>,
}

impl Lattice {
    pub fn new(mut edges: Vec<Edge>, runs: &[&Line], em: f32) -> Self {
        let bounds = edges::bounds(&edges);
        // Where rules part an axis, the sides of boxes behind text must not.
        let ruled =
            [false, true].map(|horizontal| inner_rules(&edges, horizontal, bounds, em) >= 2);
        let boxed = ruled.contains(&true)
            && edges.iter().any(|edge| edge.kind == Kind::Rule && edge.horizontal != ruled[1]);
        edges.retain(|edge| {
            let across = if edge.horizontal { bounds.width() } else { bounds.height() };
            edge.kind > Kind::Seam
                || !ruled[usize::from(edge.horizontal)] && (!boxed || edge.length() > 0.5 * across)
        });
        let xs = grid_lines(
            &edges,
            false,
            bounds.transposed(),
            runs.iter().map(|run| run.bounds.center_x()),
            em,
        );
        let ys = grid_lines(&edges, true, bounds, runs.iter().map(|run| run.bounds.center_y()), em);
        Self { edges, xs, ys }
    }

    pub fn mesh(&self) -> Option<Mesh> {
        Mesh::new(self.xs.clone(), self.ys.clone(), &self.edges)
    }
}

/// The number of places, away from the frame's sides, where there is a rule in one direction.
fn inner_rules(edges: &[Edge], horizontal: bool, bounds: Rect, em: f32) -> usize {
    let bounds = if horizontal { bounds } else { bounds.transposed() }.grown(-SLIVER * em);
    let rules =
        edges.iter().filter(|edge| edge.horizontal == horizontal && edge.kind == Kind::Rule);
    let mut places: Vec<f32> = rules
        .map(|edge| edge.position)
        .filter(|at| (bounds.top..bounds.bottom).contains(at))
        .collect();
    places.sort_by(f32::total_cmp);
    places.chunk_by(|a, b| b - a < SLIVER * em).count()
}

/// Where the edges of one direction lie. `bounds` is seen as if they were horizontal.
fn grid_lines(
    edges: &[Edge],
    horizontal: bool,
    bounds: Rect,
    text: impl Iterator<Item = f32>,
    em: f32,
) -> Vec<f32> {
    let mut text: Vec<f32> = text.collect();
    text.sort_by(f32::total_cmp);
    let has_text = |from: f32, to: f32| {
        text.get(text.partition_point(|&at| at <= from)).is_some_and(|&at| at < to)
    };
    let mut edges: Vec<&Edge> = edges.iter().filter(|edge| edge.horizontal == horizontal).collect();
    edges.sort_by(|a, b| a.position.total_cmp(&b.position));

    let mut lines = Vec::new();
    let mut rest = edges.as_slice();
    while let Some(first) = rest.first() {
        let same_line = |pair: &&[&Edge]| {
            let (from, to) = (pair[0].position, pair[1].position);
            to - first.position <= SLIVER * em && (to - from <= DOUBLED * em || !has_text(from, to))
        };
        let (line, after) = rest.split_at(1 + rest.windows(2).take_while(same_line).count());
        let length: f32 = line.iter().map(|edge| edge.length()).sum();
        let offset: f32 =
            line.iter().map(|edge| (edge.position - first.position) * edge.length()).sum();
        lines.push(first.position + offset / length);
        rest = after;
    }
    // With no outer border, the ends of the other direction's edges close the table.
    let (first, last) = (lines.first().copied(), lines.last().copied());
    if first.is_none_or(|first| first - bounds.top > SLIVER * em && has_text(bounds.top, first)) {
        lines.insert(0, bounds.top);
    }
    if last.is_none_or(|last| bounds.bottom - last > SLIVER * em && has_text(last, bounds.bottom)) {
        lines.push(bounds.bottom);
    }
    lines
}

/// Whether a mesh is filled like a table, and not like a chart or a box of text.
pub(super) fn holds_table(mesh: &Mesh, runs: &[&Line], is_chart: bool) -> bool {
    let mut filled = vec![false; mesh.spans.len()];
    runs.iter().for_each(|run| filled[mesh.span_at(run.bounds)] = true);
    let (mut rows, mut columns) = (vec![(0, 0); mesh.rows()], vec![(0, 0); mesh.columns()]);
    for (span, &filled) in mesh.spans.iter().zip(&filled) {
        for tally in rows[span.rows.clone()].iter_mut().chain(&mut columns[span.columns.clone()]) {
            *tally = (tally.0 + usize::from(filled), tally.1 + 1);
        }
    }
    let labelled = |tallies: &[(usize, usize)]| {
        tallies.iter().any(|&(filled, all)| filled >= 2 && 2 * filled >= all)
    };
    let regular = 10 * mesh.spans.len() >= 8 * mesh.rows() * mesh.columns();
    let full = 2 * filled.iter().filter(|&&filled| filled).count() > filled.len();
    labelled(&rows) && (labelled(&columns) || regular) && (!is_chart || full && regular)
}
