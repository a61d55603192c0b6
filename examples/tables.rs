//! Prints the rows of a PDF's tables: `cargo run --example tables -- samples/calendar.pdf`.

use std::error::Error;
use std::path::PathBuf;

use letivo::pdf::Document;
use letivo::table::{self, Cell};

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: tables PDF")?);
    let document = Document::open_file(&path, "")?;
    let layouts = document.map_pages(|page| Ok(table::layout(&page, &[])));
    let layouts = layouts.into_iter().collect::<Result<Vec<_>, _>>()?;

    for (number, table) in (1..).zip(table::join(&layouts)) {
        println!("Table {number}");
        for row in table.rows() {
            let cells: Vec<String> = row.cells().map(Cell::text).collect();
            println!("  page {}: {}", row.page, cells.join(" | "));
        }
    }
    Ok(())
}
