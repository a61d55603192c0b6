//! Tables whose cells are told apart by the gaps between text, with the help of any rules.

pub(super) mod columns;
mod find;
mod header;
pub(super) mod phrase;
mod prose;
pub(super) mod rows;

use std::ops::Range;

use itertools::Itertools;

use super::Line;
use super::edges::Edge;
use super::index::Index;
use super::mesh::Mesh;
use crate::Rect;
use columns::Columns;
use phrase::Strip;

/// The share of a table's width that a rule across it covers.
const ACROSS: f32 = 0.8;
/// The space left around an unruled table's text, in ems.
const PADDING: f32 = 0.15;

/// A page's edges, by where they are.
pub(super) struct Rules<'a> {
    edges: &'a [Edge],
    index: Index,
    em: f32,
}

impl<'a> Rules<'a> {
    pub fn new(edges: &'a [Edge], em: f32) -> Self {
        Self { edges, index: Index::new(edges.iter().map(Edge::bounds)), em }
    }

    fn touching(&self, area: Rect, horizontal: bool) -> impl Iterator<Item = &'a Edge> {
        self.index
            .touching(area)
            .into_iter()
            .map(|edge| &self.edges[edge])
            .filter(move |edge| edge.horizontal == horizontal)
    }

    /// The number of lines between two heights that run across `extent`, perhaps in pieces.
    fn count_across(&self, top: f32, bottom: f32, extent: Rect) -> usize {
        let mut edges: Vec<&Edge> = self.touching(Rect { top, bottom, ..extent }, true).collect();
        edges.sort_by(|a, b| a.position.total_cmp(&b.position));
        let lines = edges.chunk_by_mut(|a, b| b.position - a.position < 0.5 * self.em);
        let covered = |line: &mut [&Edge]| {
            line.sort_by(|a, b| a.start.total_cmp(&b.start));
            let mut reached = extent.left;
            let lengths = line.iter().map(|edge| {
                let from = reached.max(edge.start);
                reached = reached.max(edge.end.min(extent.right));
                (reached - from).max(0.0)
            });
            let length: f32 = lengths.sum();
            if line[0].start <= extent.left + 2.0 * self.em { length } else { 0.0 }
        };
        lines.map(covered).filter(|&length| length >= ACROSS * extent.width()).count()
    }

    /// The number of rules across `extent` between two lines of text.
    fn count_between(&self, upper: Rect, lower: Rect, extent: Rect) -> usize {
        self.count_across(upper.center_y(), lower.center_y(), extent)
    }

    /// Whether a rule runs across `extent` within `reach` of `y`: below it, or above if negative.
    fn lies_along(&self, y: f32, reach: f32, extent: Rect) -> bool {
        let (near, far) = (y - 0.3 * self.em * reach.signum(), y + reach);
        self.count_across(near.min(far), near.max(far), extent) > 0
    }

    /// Whether rules run across just above and just below `area`.
    fn enclose(&self, area: Rect, reach: f32) -> bool {
        self.lies_along(area.top, -reach, area) && self.lies_along(area.bottom, reach, area)
    }

    /// The first rule under `text` and above the middle of `next`.
    fn under(&self, text: Rect, next: Rect) -> Option<&'a Edge> {
        let below = Rect::new(text.center_x(), text.center_y(), text.center_x(), next.center_y());
        self.touching(below, true).min_by(|a, b| a.position.total_cmp(&b.position))
    }

    /// For each strip, whether a rule across the table lies between it and the one before.
    fn above_each(&self, strips: &[Strip]) -> Vec<bool> {
        let extent = phrase::bounds(strips);
        let between = strips
            .windows(2)
            .map(|pair| self.count_between(pair[0].bounds, pair[1].bounds, extent) > 0);
        [false].into_iter().chain(between).collect()
    }

    /// The strips of `runs`, with phrases cut at vertical edges.
    pub fn strips<'r>(&self, runs: &[&'r Line]) -> Vec<Strip<'r>> {
        let mut strips = phrase::strips(runs);
        if self.edges.iter().any(|edge| !edge.horizontal) {
            for strip in &mut strips {
                strip.split(|a, b| {
                    let between = Rect::new(
                        a.bounds.right,
                        a.bounds.center_y(),
                        b.bounds.left,
                        a.bounds.center_y(),
                    );
                    phrase::gap(a, b) > super::runs::SPACE
                        && self.touching(between, false).next().is_some()
                });
            }
        }
        strips
    }
}

/// The unruled tables among `runs`. `is_drawing` says whether a part of the page is a chart.
pub(super) fn find(runs: &[&Line], rules: &Rules, is_drawing: impl Fn(Rect) -> bool) -> Vec<Mesh> {
    let mut strips = rules.strips(runs);
    let paragraphs = prose::side_paragraphs(&strips, rules);
    if !paragraphs.is_empty() {
        let paragraphs = Index::new(paragraphs);
        let is_free = |run: &&Line| {
            paragraphs
                .touching(super::index::point(run.bounds.center_x(), run.bounds.center_y()))
                .is_empty()
        };
        strips = rules.strips(&runs.iter().copied().filter(is_free).collect_vec());
    }
    let candidates = find::candidates(&strips, rules);
    let table = |stretch: Range<usize>| {
        let strips = &mut strips[stretch];
        let columns = body_columns(strips, rules);
        (find::is_table(strips, &columns, rules) && !is_drawing(phrase::bounds(strips)))
            .then(|| mesh(strips, &columns, None, rules))?
    };
    candidates.into_iter().filter_map(table).collect()
}

/// All of `runs` as one table, with the given inner `sides` of its columns if there are any.
pub(super) fn whole(runs: &[&Line], rules: &Rules, sides: &[f32]) -> Option<Mesh> {
    let mut strips = rules.strips(runs);
    let extent = Rect::around(strips.iter().map(|strip| strip.bounds))?;
    if sides.is_empty() {
        let columns = body_columns(&mut strips, rules);
        return mesh(&strips, &columns, None, rules);
    }
    let outer = sides
        .iter()
        .fold(extent, |extent, &x| extent.union(Rect { left: x, right: x, ..extent }))
        .grown(PADDING * rules.em);
    let sides = sides
        .iter()
        .copied()
        .chain([outer.left, outer.right])
        .sorted_by(f32::total_cmp)
        .dedup()
        .collect_vec();
    let column = |rect: Rect| super::mesh::slot(&sides, rect.center_x());
    strips.iter_mut().for_each(|strip| strip.split(|a, b| column(a.bounds) != column(b.bounds)));
    mesh(&strips, &Columns::between(&sides), Some(sides.clone()), rules)
}

/// The columns of a table, going by its body where that has as many as its header.
fn body_columns(strips: &mut [Strip], rules: &Rules) -> Columns {
    let all = Columns::find(strips);
    let header = header::length(strips, &all, &rules.above_each(strips));
    let body = Columns::find(&strips[header..]);
    let fullest = strips.iter().map(|strip| strip.phrases.len()).max().unwrap_or(0);
    let columns = if body.len() >= all.len().min(fullest) { body } else { all };
    columns.cut(strips);
    columns
}

/// Draws the walls that a table's text implies.
fn mesh(
    strips: &[Strip],
    columns: &Columns,
    sides: Option<Vec<f32>>,
    rules: &Rules,
) -> Option<Mesh> {
    let bounds = Rect::around(strips.iter().map(|strip| strip.bounds))?.grown(PADDING * rules.em);
    let may_span = sides.is_none();
    let xs = sides.unwrap_or_else(|| columns.sides(strips, bounds));
    let (left, right) = (*xs.first()?, *xs.last()?);
    let ruled = rules.above_each(strips);
    let header = header::length(strips, columns, &ruled);
    let boundary = |at: usize| match at {
        0 => bounds.top,
        _ if at == strips.len() => bounds.bottom,
        _ => between(&strips[at - 1], &strips[at]),
    };
    let spans = |at: usize| -> Vec<Range<usize>> {
        let mut spans = header::spans(&strips[at], strips[..header].get(at + 1), columns, rules);
        spans.retain(|span| may_span && span.len() > 1);
        spans
    };
    let spans: Vec<_> = (0..strips.len()).map(spans).collect();

    let mut edges = Vec::new();
    let mut starts = vec![false; header];
    starts.extend(rows::starts(&strips[header..], columns, &ruled[header..]));
    for at in (header..strips.len()).filter(|&at| starts[at]) {
        edges.push(Edge::horizontal(boundary(at), left, right));
    }
    // A heading that spans columns ends where the text under it does not go on with it.
    for at in 1..header {
        for span in &spans[at - 1] {
            let below = strips[at]
                .phrases
                .iter()
                .map(|phrase| columns.of(phrase.bounds))
                .filter(|below| below.start < span.end && span.start < below.end);
            if below.count() > 1
                || spans[at].iter().all(|other| other.start >= span.end || other.end <= span.start)
            {
                starts[at] = true;
                edges.push(Edge::horizontal(boundary(at), xs[span.start], xs[span.end]));
            }
        }
    }
    let rows = (0..=strips.len())
        .filter(|&at| at == 0 || starts.get(at).is_none_or(|&starts| starts))
        .collect_vec();
    for (&first, &end) in rows.iter().tuple_windows() {
        let mut open = vec![false; xs.len()];
        spans[first..end]
            .iter()
            .flatten()
            .for_each(|span| open[span.start + 1..span.end].fill(true));
        let walls = xs.iter().zip(open).filter(|(_, open)| !open);
        edges.extend(walls.map(|(&x, _)| Edge::vertical(x, boundary(first), boundary(end))));
    }
    Mesh::new(xs, rows.into_iter().map(boundary).sorted_by(f32::total_cmp).collect(), &edges)
}

/// The height that parts two strips.
pub(super) fn between(upper: &Strip, lower: &Strip) -> f32 {
    ((upper.bounds.bottom + lower.bounds.top) / 2.0)
        .max(upper.bounds.center_y())
        .min(lower.bounds.center_y())
}
