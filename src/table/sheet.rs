//! A page's text and lines while tables are taken out of it.

use super::edges::{self, Edge, Paint};
use super::index::Index;
use super::lattice::{self, Lattice};
use super::turn::Turn;
use super::{Line, Method, Table, median};
use crate::Rect;
use crate::pdf::{Fill, Page};

/// The usual font size is taken to be at least this share of the page's longer side, which bounds
/// the number of grid lines that a page can have.
const SMALLEST_EM: f32 = 1.0 / 1000.0;

/// What lies in a part of a page, turned so that the text of interest is upright.
pub(super) struct Sheet {
    /// `None` once a table has taken it.
    runs: Vec<Option<Line>>,
    index: Index,
    pub edges: Vec<Edge>,
    pub paint: Paint,
    shapes: Index,
    /// The usual font size, in points.
    pub em: f32,
}

impl Sheet {
    /// The drawing within `area`, with `runs`, all turned by `turn`.
    pub fn new(page: &Page, area: Rect, mut runs: Vec<Line>, turn: Turn) -> Self {
        runs.iter_mut().for_each(|run| run.turn(turn));
        let em = usual_size(runs.iter()).max(SMALLEST_EM * page.width.max(page.height));
        let clip = |rect: Rect| {
            let Rect { left, top, right, bottom } = rect;
            let clipped = Rect::new(left.max(area.left), top.max(area.top), right.min(area.right), bottom.min(area.bottom));
            (clipped.width() >= 0.0 && clipped.height() >= 0.0).then(|| turn.rect(clipped))
        };
        let fills = page.fills.iter().filter_map(|fill| Some(Fill { bounds: clip(fill.bounds)?, ..*fill }));
        let paint = Paint::new(fills.collect());
        let rules = page.rules.iter().filter_map(|rule| Some(Edge::along(clip(Edge::from(rule).bounds())?, edges::Kind::Rule)));
        let mut edges = edges::join(rules.chain(paint.edges(em)).collect(), em);
        let index = Index::new(runs.iter().map(|run| run.bounds));
        edges::take_decorations(&mut edges, &mut runs, &index);
        let shapes = Index::new(page.shapes.iter().filter_map(|&shape| clip(shape)));
        Self { runs: runs.into_iter().map(Some).collect(), index, edges, paint, shapes, em }
    }

    /// The runs left whose centres lie in `area`.
    pub fn within(&self, area: Rect) -> Vec<&Line> {
        let runs = self.index.touching(area).into_iter().filter_map(|run| self.runs[run].as_ref());
        runs.filter(|run| area.holds_center_of(run.bounds)).collect()
    }

    /// Removes the runs whose centres lie in `area`.
    pub fn take(&mut self, area: Rect) -> Vec<Line> {
        let runs = self.index.touching(area).into_iter();
        runs.filter_map(|run| self.runs[run].take_if(|run| area.holds_center_of(run.bounds))).collect()
    }

    pub fn into_runs(self) -> Vec<Line> {
        self.runs.into_iter().flatten().collect()
    }

    /// Takes out the tables that rules and fills make.
    pub fn take_ruled(&mut self) -> Vec<Table> {
        let mut tables = Vec::new();
        for frame in edges::frames(&self.edges, self.em) {
            let bounds = edges::bounds(&frame);
            let runs = self.within(bounds);
            if runs.len() < 2 {
                continue;
            }
            let em = usual_size(runs.iter().copied());
            let Some(mesh) = Lattice::new(frame, &runs, em).mesh() else { continue };
            if lattice::holds_table(&mesh, &runs, self.shapes.touching(bounds).len()) {
                let runs = self.take(mesh.bounds());
                tables.push(mesh.into_table(runs, Method::Lattice, &self.paint));
            }
        }
        tables
    }
}

pub(super) fn usual_size<'a>(runs: impl Iterator<Item = &'a Line>) -> f32 {
    median(runs.map(Line::size)).unwrap_or(0.0)
}
