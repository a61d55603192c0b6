//! `letivo tables`.

use std::io::{self, BufWriter};
use std::path::PathBuf;

use letivo::pdf::Document;
use letivo::table::tabula::{Format, Grid, Writer};

use super::{Failure, Outcome};

/// Print a PDF's tables
#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    #[arg(short, long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let document = Document::open_file(&args.file, "")?;
    let mut writer = Writer::new(BufWriter::new(io::stdout().lock()), args.format);
    document.for_pages(
        1..=document.page_count(),
        |page| {
            let tables = letivo::table::layout(&page, &[]).tables;
            Ok(tables.iter().map(|table| Grid::new(page.number, table)).collect::<Vec<_>>())
        },
        |grids| Ok::<_, Failure>(grids?.iter().try_for_each(|grid| writer.write(grid))?),
    )?;
    Ok(writer.finish()?)
}
