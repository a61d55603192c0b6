//! Tables and their cells.

use std::ops::Range;

use itertools::Itertools;

use super::Line;
use crate::Rect;
use crate::pdf::Color;

/// A page's tables, and the text around them. Every visible word is in exactly one of the two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// The page, from 1.
    pub page: u32,
    /// The whole page.
    pub bounds: Rect,
    /// From top to bottom.
    pub tables: Vec<Table>,
    /// Titles, captions, notes and prose, from top to bottom. A wide gap ends a line.
    pub text: Vec<Line>,
}

/// How a table's cells were told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By rules or fills.
    Lattice,
    /// By the gaps between text, on one axis or both.
    Stream,
}

/// A grid of cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// The box around its cells.
    pub bounds: Rect,
    /// How its cells were told apart.
    pub method: Method,
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub columns: usize,
    /// By first row, then first column. Each position of the grid is in exactly one, empty or not.
    pub cells: Vec<Cell>,
}

/// A box of a table, which may cover several rows and columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// The rows that it covers, from 0.
    pub rows: Range<usize>,
    /// The columns that it covers, from 0.
    pub columns: Range<usize>,
    /// Its edges, which it shares with its neighbours.
    pub bounds: Rect,
    /// From top to bottom.
    pub lines: Vec<Line>,
    /// The colour behind it, unless that is the paper's.
    pub fill: Option<Color>,
}

impl Cell {
    /// Its lines, with one space between them.
    pub fn text(&self) -> String {
        self.lines.iter().map(Line::text).join(" ")
    }

    /// Whether it has no text.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}
