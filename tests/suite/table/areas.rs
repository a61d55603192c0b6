//! Areas that a user names, and tables that go on over pages.

use letivo::Rect;
use letivo::pdf::Document;
use letivo::table::{self, Area, AreaMethod, Cell, Layout, Method};

use super::{assert_tables, page, text};
use crate::support::canvas::{self, Canvas, Grid, Pen, Rules};

const PEN: Pen = Pen::new(9.0);
const EXAMS: &str = "Course | Date | Room\nAlgebra | 4 June | A1\nLogic | 6 June | B2";

fn grid(table: &str) -> Grid {
    Grid::parse(table).widths(&[80.0]).row_height(20.0)
}

fn area(yaml: &str) -> Result<Area, String> {
    serde_saphyr::from_str(yaml).map_err(|error| error.to_string())
}

#[test]
fn tables_come_only_from_the_areas_of_the_page() {
    let mut canvas = Canvas::a4();
    let bounds = canvas.table(50.0, 50.0, &grid(EXAMS));
    canvas.table(50.0, 300.0, &grid("Other | table\nstays | text"));
    let page = page(&canvas);
    let layout = table::layout(&page, &[Area::new(bounds.grown(5.0))]);
    assert_tables(&layout, &[EXAMS]);
    assert_eq!(text(&layout), ["Other", "table", "stays", "text"]);
    let elsewhere = Area { pages: "2-3".parse().unwrap(), ..Area::new(bounds) };
    assert_tables(&table::layout(&page, &[elsewhere]), &[]);
}

#[test]
fn a_border_just_outside_the_area_loses_no_cells() {
    let mut canvas = Canvas::a4();
    let bounds = canvas.table(50.0, 50.0, &grid(EXAMS)).grown(-2.0);
    for (method, found) in [
        (AreaMethod::Auto, Method::Lattice),
        (AreaMethod::Lattice, Method::Lattice),
        (AreaMethod::Stream, Method::Stream),
    ] {
        let layout = table::layout(&page(&canvas), &[Area { method, ..Area::new(bounds) }]);
        assert_tables(&layout, &[EXAMS]);
        assert_eq!(layout.tables[0].method, found);
    }
}

#[test]
fn given_columns_stand() {
    let mut canvas = Canvas::a4();
    let bounds = canvas.table(50.0, 50.0, &grid(EXAMS).rules(Rules::None));
    let layout =
        table::layout(&page(&canvas), &[Area { columns: vec![210.0], ..Area::new(bounds) }]);
    assert_tables(&layout, &["Course Date | Room\nAlgebra 4 June | A1\nLogic 6 June | B2"]);
}

#[test]
fn an_anchor_moves_the_area_with_the_layout() {
    let area =
        area("{box: [50, 50, 110, 290], anchor: {text: final exams, at: [33, 50]}}").unwrap();
    let shifted = |title: &str| {
        let mut canvas = Canvas::a4();
        canvas.text(80.0, 75.0, title, PEN).table(80.0, 85.0, &grid(EXAMS));
        table::layout(&page(&canvas), std::slice::from_ref(&area))
    };
    assert_tables(&shifted("Final exams:"), &[EXAMS]);
    assert_tables(&shifted("Another title"), &[]);
}

#[test]
fn areas_are_read_from_job_files() {
    let pages = |list: &str| {
        let pages = area(&format!("{{pages: {list}, box: [0, 0, 9, 9]}}")).unwrap().pages;
        (1..=6).filter(|&page| pages.contains(page)).collect::<Vec<_>>()
    };
    assert_eq!(pages("all"), [1, 2, 3, 4, 5, 6]);
    assert_eq!(pages("3"), [3]);
    assert_eq!(pages("'1-3, 5'"), [1, 2, 3, 5]);
    assert_eq!(area("{box: [1, 2, 3, 4]}").unwrap().bounds, Rect::new(2.0, 1.0, 4.0, 3.0));
    assert!(
        area("{pages: 0, box: [0, 0, 9, 9]}").unwrap_err().contains("`0` is not a list of pages")
    );
    assert!(area("{box: [9, 0, 0, 9]}").unwrap_err().contains("top less than bottom"));
}

/// The page and first cell of each row of each table, for pages of a heading and a table.
fn joined(pages: &[(&str, &str)]) -> Vec<Vec<(u32, String)>> {
    let draw = |&(heading, table): &(&str, &str)| {
        let mut canvas = Canvas::a4();
        canvas.text(50.0, 40.0, heading, PEN).table(50.0, 50.0, &grid(table));
        canvas
    };
    let document =
        Document::open(canvas::pdf(&pages.iter().map(draw).collect::<Vec<_>>()), "").unwrap();
    let layouts: Vec<Layout> = document
        .map_pages(|page| Ok(table::layout(&page, &[])))
        .into_iter()
        .map(Result::unwrap)
        .collect();
    let first_cell = |row: table::Row| (row.page, row.cell(0).map(Cell::text).unwrap());
    table::join(&layouts).iter().map(|table| table.rows().map(first_cell).collect()).collect()
}

#[test]
fn a_table_goes_on_with_or_without_its_header() {
    let tables = joined(&[
        ("School", EXAMS),
        ("School", "Course | Date | Room\nMusic | 9 June | C3"),
        ("School", "Latin | 12 June | D4"),
    ]);
    let rows = [(1, "Course"), (1, "Algebra"), (1, "Logic"), (2, "Music"), (3, "Latin")];
    assert_eq!(tables, [rows.map(|(page, text)| (page, text.to_owned()))]);
}

#[test]
fn a_new_heading_or_other_columns_start_a_new_table() {
    assert_eq!(joined(&[("First term", EXAMS), ("Second term", EXAMS)]).len(), 2);
    assert_eq!(joined(&[("Year 1", EXAMS), ("Year 2", EXAMS)]).len(), 2);
    assert_eq!(joined(&[("School", EXAMS), ("School", "Name | Office\nSilva | 12")]).len(), 2);
}
