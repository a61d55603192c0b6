//! The automatic table engine, on pages drawn for one situation each.

mod areas;
mod random;
mod ruled;
mod unruled;
mod words;

use itertools::Itertools;
use letivo::pdf::{Document, Page};
use letivo::table::{self, Layout, Table};

use crate::support::canvas::Canvas;

fn page(canvas: &Canvas) -> Page {
    Document::open(canvas.pdf(), "").unwrap().page(1).unwrap()
}

fn layout(canvas: &Canvas) -> Layout {
    table::layout(&page(canvas), &[])
}

/// A table in the notation of `Grid::parse`.
fn written(table: &Table) -> String {
    let position = |row, column| match table.cell(row, column).expect("every position is in a cell")
    {
        cell if cell.rows.start < row => "^".to_owned(),
        cell if cell.columns.start < column => "<".to_owned(),
        cell => cell.lines.iter().map(|line| line.text()).join("\\"),
    };
    (0..table.rows)
        .map(|row| (0..table.columns).map(|column| position(row, column)).join(" | "))
        .join("\n")
}

/// The same notation with no padding.
fn tidy(table: &str) -> String {
    table.trim().lines().map(|row| row.split('|').map(str::trim).join(" | ")).join("\n")
}

#[track_caller]
fn assert_tables(layout: &Layout, expected: &[&str]) {
    let found = layout.tables.iter().map(written).map(|table| tidy(&table)).join("\n\n");
    let expected = expected.iter().map(|table| tidy(table)).join("\n\n");
    assert!(found == expected, "found:\n{found}\n\nexpected:\n{expected}");
}

fn text(layout: &Layout) -> Vec<String> {
    layout.text.iter().map(|line| line.text()).collect()
}
