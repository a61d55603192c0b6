//! Pages to tables.
//!
//! [`layout`] finds a page's tables, and [`join`] follows them over page breaks.

mod area;
mod edges;
mod grid;
mod index;
mod join;
mod lattice;
mod lines;
mod mesh;
mod refine;
mod runs;
mod sheet;
mod stream;
pub mod tabula;
mod text;
mod turn;

pub use area::{Anchor, Area, AreaMethod, Pages};
pub use grid::{Cell, Layout, Method, Table};
pub use join::{Joined, Part, Row, join};
pub use text::{Line, Style, Word};

use crate::Rect;
use crate::pdf::Page;
use sheet::Sheet;
use turn::{DIRECTIONS, Turn};

/// Outside tables, a gap of this many ems ends a line.
const WIDE_GAP: f32 = 1.5;

/// Finds a page's tables, and sorts the rest of its text into lines.
///
/// With no `areas`, tables are looked for everywhere. Otherwise they come only from those areas
/// that are on this page.
pub fn layout(page: &Page, areas: &[Area]) -> Layout {
    let bounds = Rect::new(0.0, 0.0, page.width, page.height);
    let mut runs = runs::runs(page);
    let mut tables = Vec::new();
    if areas.is_empty() {
        runs = take_tables(page, bounds, runs, &mut tables, |sheet, _| sheet.take_tables());
    } else {
        let text = lines::lines(runs.clone(), WIDE_GAP);
        for area in areas
            .iter()
            .filter(|area| area.pages.contains(page.number))
            .filter_map(|area| area.anchored(&text))
        {
            let inside =
                runs.extract_if(.., |run| area.bounds.holds_center_of(run.bounds)).collect();
            runs.extend(take_tables(page, area.bounds, inside, &mut tables, |sheet, turn| {
                // Columns are given on the page, so they say nothing of a sideways table.
                sheet.take_area(area.method, if turn == Turn::NONE { &area.columns } else { &[] })
            }));
        }
    }
    tables.sort_by(|a, b| a.bounds.top.total_cmp(&b.bounds.top));
    Layout { page: page.number, bounds, tables, text: lines::lines(runs, WIDE_GAP) }
}

fn take_tables(
    page: &Page,
    area: Rect,
    runs: Vec<Line>,
    tables: &mut Vec<Table>,
    find: impl Fn(&mut Sheet, Turn) -> Vec<Table>,
) -> Vec<Line> {
    let count = |direction| runs.iter().filter(|run| run.direction == direction).count();
    let direction = DIRECTIONS.into_iter().rev().max_by_key(|&direction| count(direction));
    let turn = direction.map_or(Turn::NONE, Turn::righting);
    let mut sheet = Sheet::new(page, area, runs, turn);
    for mut table in find(&mut sheet, turn) {
        table.turn(turn.back());
        tables.push(table);
    }
    let mut runs = sheet.into_runs();
    runs.iter_mut().for_each(|run| run.turn(turn.back()));
    runs
}

fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
