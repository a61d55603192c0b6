//! A page's text and lines while tables are taken out of it.

use super::edges::{self, Edge, Paint};
use super::index::Index;
use super::lattice::{self, Lattice};
use super::mesh::Mesh;
use super::stream::{self, Rules};
use super::turn::Turn;
use super::{AreaMethod, Line, Method, Table, median, refine};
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
    shapes: Vec<Rect>,
    shape_index: Index,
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
            let clipped = Rect::new(
                left.max(area.left),
                top.max(area.top),
                right.min(area.right),
                bottom.min(area.bottom),
            );
            (clipped.width() >= 0.0 && clipped.height() >= 0.0).then(|| turn.rect(clipped))
        };
        let fills =
            page.fills.iter().filter_map(|fill| Some(Fill { bounds: clip(fill.bounds)?, ..*fill }));
        let paint = Paint::new(fills.collect());
        let rules = page.rules.iter().filter_map(|rule| {
            Some(Edge::along(clip(Edge::from(rule).bounds())?, edges::Kind::Rule))
        });
        let mut edges = edges::join(rules.chain(paint.edges(em)).collect(), em);
        let index = Index::new(runs.iter().map(|run| run.bounds));
        edges::take_decorations(&mut edges, &mut runs, &index);
        let shapes: Vec<_> = page.shapes.iter().filter_map(|&shape| clip(shape)).collect();
        let shape_index = Index::new(shapes.iter().copied());
        Self {
            runs: runs.into_iter().map(Some).collect(),
            index,
            edges,
            paint,
            shapes,
            shape_index,
            em,
        }
    }

    /// The runs left whose centres lie in `area`.
    pub fn within(&self, area: Rect) -> Vec<&Line> {
        let runs = self.index.touching(area).into_iter().filter_map(|run| self.runs[run].as_ref());
        runs.filter(|run| area.holds_center_of(run.bounds)).collect()
    }

    /// Removes the runs whose centres lie in `area`.
    pub fn take(&mut self, area: Rect) -> Vec<Line> {
        let runs = self.index.touching(area).into_iter();
        runs.filter_map(|run| self.runs[run].take_if(|run| area.holds_center_of(run.bounds)))
            .collect()
    }

    pub fn into_runs(self) -> Vec<Line> {
        self.runs.into_iter().flatten().collect()
    }

    /// Takes out every table, ruled ones first.
    pub fn take_tables(&mut self) -> Vec<Table> {
        let edges = std::mem::take(&mut self.edges);
        let rules = Rules::new(&edges, self.em);
        let mut tables = Vec::new();
        // Frames whose columns the gaps may tell better; they wait until those have been tried.
        let mut doubtful = Vec::new();
        for frame in edges::frames(&edges, self.em) {
            match self.ruled(frame, &rules) {
                Some((mesh, true)) => tables.push(self.take_table(mesh, Method::Lattice)),
                Some((mesh, false)) => doubtful.push(mesh),
                None => {}
            }
        }
        let runs: Vec<_> = self.runs.iter().flatten().collect();
        for mesh in stream::find(&runs, &rules, |area| self.is_chart(area)) {
            tables.push(self.take_table(mesh, Method::Stream));
        }
        for mesh in doubtful {
            if !tables.iter().any(|table| {
                mesh.bounds().holds_center_of(table.bounds)
                    || table.bounds.holds_center_of(mesh.bounds())
            }) {
                tables.push(self.take_table(mesh, Method::Lattice));
            }
        }
        tables
    }

    /// Takes out the tables of an area that the user says holds one. `sides` part its columns.
    pub fn take_area(&mut self, method: AreaMethod, sides: &[f32]) -> Vec<Table> {
        let edges = std::mem::take(&mut self.edges);
        let rules = Rules::new(&edges, self.em);
        let mut tables = Vec::new();
        if method == AreaMethod::Lattice || method == AreaMethod::Auto && sides.is_empty() {
            for mut frame in edges::frames(&edges, self.em) {
                let Rect { top, bottom, .. } = edges::bounds(&frame);
                frame.extend(sides.iter().map(|&x| Edge::vertical(x, top, bottom)));
                let mesh = match method {
                    AreaMethod::Lattice => {
                        let runs = self.within(edges::bounds(&frame));
                        Lattice::new(frame, &runs, self.em).mesh().filter(|_| !runs.is_empty())
                    }
                    _ => self.ruled(frame, &rules).and_then(|(mesh, sure)| sure.then_some(mesh)),
                };
                tables.extend(mesh.map(|mesh| self.take_table(mesh, Method::Lattice)));
            }
        }
        if method != AreaMethod::Lattice && tables.is_empty() {
            let runs: Vec<_> = self.runs.iter().flatten().collect();
            tables.extend(
                stream::whole(&runs, &rules, sides)
                    .map(|mesh| self.take_table(mesh, Method::Stream)),
            );
        }
        tables
    }

    /// The table that a frame makes, and whether its rules are enough to tell its columns.
    fn ruled(&self, frame: Vec<Edge>, rules: &Rules) -> Option<(Mesh, bool)> {
        let bounds = edges::bounds(&frame);
        let mut runs = self.within(bounds);
        let em = median(runs.iter().map(|run| run.size())).filter(|_| runs.len() > 1)?;
        let mut lattice = Lattice::new(frame, &runs, em.max(self.em / 4.0));
        let mut mesh = lattice.mesh()?;
        if refine::trim_captions(&mut lattice, &mesh, &runs) {
            mesh = lattice.mesh()?;
            runs = self.within(mesh.bounds());
        }
        if refine::extend_walls(&mut lattice, &mesh, &runs) {
            mesh = lattice.mesh()?;
        }
        if !lattice::holds_table(&mesh, &runs, self.is_chart(bounds)) {
            return None;
        }
        let strips = rules.strips(&runs);
        let sure = !refine::lacks_columns(&mesh, &strips);
        if refine::split_bands(&mut lattice, &mesh, &strips) {
            mesh = lattice.mesh()?;
        }
        if refine::adopt_labels(&mut lattice, &mesh, em, |area| self.within(area)) {
            mesh = lattice.mesh()?;
        }
        Some((mesh, sure))
    }

    fn take_table(&mut self, mesh: Mesh, method: Method) -> Table {
        let runs = self.take(mesh.bounds());
        mesh.into_table(runs, method, &self.paint)
    }

    /// Whether curves or slanted lines take up a good part of `area`, without just framing it.
    fn is_chart(&self, area: Rect) -> bool {
        let shapes = self.shape_index.touching(area).into_iter().map(|shape| self.shapes[shape]);
        let inner = shapes.filter(|shape| {
            shape.overlap_x(area) < 0.95 * area.width() && area.holds_center_of(*shape)
        });
        let sizes = inner.map(|shape| shape.width().hypot(shape.height()));
        sizes.filter(|&size| size > 1.5 * self.em).sum::<f32>()
            > 0.4 * area.width().hypot(area.height())
    }
}

pub(super) fn usual_size<'a>(runs: impl Iterator<Item = &'a Line>) -> f32 {
    median(runs.map(Line::size)).unwrap_or(0.0)
}
