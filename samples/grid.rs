//! Draws tables from rows of strings.

use letivo::Rect;
use letivo::pdf::Color;

use super::{Canvas, Pen};

/// Which edges of its cells a table shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rules {
    All,
    Horizontal,
    Vertical,
    None,
}

/// A table to draw.
///
/// The cell `"<"` is a part of the one to its left, and `"^"` of the one above; the inner positions
/// of a block may have either. A `\n` starts another line, and short rows end in empty cells.
#[derive(Clone, Debug)]
pub struct Grid {
    rows: Vec<Vec<String>>,
    pen: Pen,
    rules: Rules,
    widths: Vec<f32>,
    row_height: Option<f32>,
    pens: Vec<((usize, usize), Pen)>,
    fills: Vec<((usize, usize), Color)>,
}

/// The room around a cell's text where the table sizes itself, in points: across and down.
const MARGINS: (f32, f32) = (16.0, 6.0);

impl Grid {
    /// A fully ruled table in 9 points, with columns and rows that fit their text.
    pub fn new<Row: IntoIterator<Item: ToString>>(rows: impl IntoIterator<Item = Row>) -> Self {
        let texts = |row: Row| row.into_iter().map(|text| text.to_string()).collect();
        Self {
            rows: rows.into_iter().map(texts).collect(),
            pen: Pen::new(9.0),
            rules: Rules::All,
            widths: Vec::new(),
            row_height: None,
            pens: Vec::new(),
            fills: Vec::new(),
        }
    }

    /// A table with a row on each line of `text`, and `|` between cells. A `\` breaks a cell's line.
    pub fn parse(text: &str) -> Self {
        let lines = text.trim().lines();
        Self::new(lines.map(|line| line.split('|').map(|cell| cell.trim().replace('\\', "\n"))))
    }

    pub fn pen(self, pen: Pen) -> Self {
        Self { pen, ..self }
    }

    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Sets the columns' widths. The last serves all further columns.
    pub fn widths(self, widths: &[f32]) -> Self {
        Self { widths: widths.to_vec(), ..self }
    }

    /// Gives every row the same height.
    pub fn row_height(self, height: f32) -> Self {
        Self { row_height: Some(height), ..self }
    }

    /// Sets one cell in another pen.
    pub fn cell_pen(mut self, row: usize, column: usize, pen: Pen) -> Self {
        self.pens.push(((row, column), pen));
        self
    }

    /// Paints behind one cell.
    pub fn fill(mut self, row: usize, column: usize, color: Color) -> Self {
        self.fills.push(((row, column), color));
        self
    }

    /// Sets a whole row in another pen, on a colour.
    pub fn heading(self, row: usize, pen: Pen, color: Color) -> Self {
        (0..self.columns())
            .fold(self, |grid, column| grid.cell_pen(row, column, pen).fill(row, column, color))
    }

    fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn text(&self, row: usize, column: usize) -> &str {
        self.rows.get(row).and_then(|cells| cells.get(column)).map_or("", String::as_str)
    }

    /// Every cell, leaving out the positions that another covers.
    fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        itertools::iproduct!(0..self.rows.len(), 0..self.columns())
            .filter(|&(row, column)| !matches!(self.text(row, column), "<" | "^"))
            .map(|(row, column)| Cell {
                row,
                column,
                rows: 1 + (row + 1..).take_while(|&r| self.text(r, column) == "^").count(),
                columns: 1 + (column + 1..).take_while(|&c| self.text(row, c) == "<").count(),
                text: self.text(row, column),
                pen: latest(&self.pens, (row, column)).unwrap_or(self.pen),
            })
    }

    /// The edges of the columns and of the rows.
    fn edges(&self, left: f32, top: f32) -> (Vec<f32>, Vec<f32>) {
        let mut widths = vec![MARGINS.0; self.columns()];
        let mut heights = vec![self.pen.leading() + MARGINS.1; self.rows.len()];
        for Cell { row, column, rows, columns, text, pen } in self.cells() {
            let long = text.lines().map(|line| pen.width(line)).fold(0.0, f32::max);
            let deep = text.lines().count() as f32 * pen.leading();
            let (width, height) = if pen.along().0 == 0.0 { (deep, long) } else { (long, deep) };
            stretch(&mut widths[column..column + columns], width + MARGINS.0);
            stretch(&mut heights[row..row + rows], height + MARGINS.1);
        }
        for (column, width) in widths.iter_mut().enumerate() {
            *width = *self.widths.get(column).or(self.widths.last()).unwrap_or(width);
        }
        if let Some(height) = self.row_height {
            heights.fill(height);
        }
        (running_sum(left, &widths), running_sum(top, &heights))
    }
}

struct Cell<'a> {
    row: usize,
    column: usize,
    rows: usize,
    columns: usize,
    text: &'a str,
    pen: Pen,
}

impl Canvas {
    /// Draws a table from its top-left corner, and gives its box.
    pub fn table(&mut self, left: f32, top: f32, grid: &Grid) -> Rect {
        let (xs, ys) = grid.edges(left, top);
        let bounds = |cell: &Cell| {
            let (right, bottom) = (xs[cell.column + cell.columns], ys[cell.row + cell.rows]);
            Rect::new(xs[cell.column], ys[cell.row], right, bottom)
        };
        for cell in grid.cells() {
            if let Some(color) = latest(&grid.fills, (cell.row, cell.column)) {
                self.fill(bounds(&cell), color);
            }
        }
        for cell in grid.cells() {
            let edges @ Rect { left, top, right, bottom } = bounds(&cell);
            match grid.rules {
                Rules::All => self.outline(edges),
                Rules::Horizontal => {
                    self.line(left, top, right, top).line(left, bottom, right, bottom)
                }
                Rules::Vertical => {
                    self.line(left, top, left, bottom).line(right, top, right, bottom)
                }
                Rules::None => &mut *self,
            }
            .text_in(edges, cell.text, cell.pen);
        }
        Rect::new(left, top, xs[xs.len() - 1], ys[ys.len() - 1])
    }
}

fn latest<T: Copy>(settings: &[((usize, usize), T)], position: (usize, usize)) -> Option<T> {
    settings.iter().rfind(|(at, _)| *at == position).map(|&(_, value)| value)
}

/// Grows `lengths` evenly until they add up to `total`.
fn stretch(lengths: &mut [f32], total: f32) {
    let lack = (total - lengths.iter().sum::<f32>()).max(0.0) / lengths.len() as f32;
    lengths.iter_mut().for_each(|length| *length += lack);
}

fn running_sum(start: f32, lengths: &[f32]) -> Vec<f32> {
    (0..=lengths.len()).map(|count| start + lengths[..count].iter().sum::<f32>()).collect()
}
