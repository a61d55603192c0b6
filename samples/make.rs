//! Draws the PDFs of a fictional school into `samples/`. Every name in them is made up.

mod calendar;
mod canvas;
mod exams;
mod rooms;
mod timetable;

use std::path::Path;
use std::{fs, io};

use canvas::{Canvas, Pen};
use letivo::pdf::Color;
use lopdf::{Object, dictionary};

const SCHOOL: &str = "Escola Superior de Tecnologia de Vale Sereno";
const GREEN: Color = Color([24, 84, 74]);
const TINT: Color = Color([222, 239, 233]);
const GREY: Color = Color([232, 232, 232]);
const MARGIN: f32 = 42.0;

fn main() -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples");
    for (name, created, pages) in [
        ("calendar.pdf", "D:20260615100000Z", calendar::pages()),
        ("timetable.pdf", "D:20260901093000Z", timetable::pages()),
        ("exams.pdf", "D:20261012150000Z", exams::pages()),
        ("rooms.pdf", "D:20260901110000Z", rooms::pages()),
    ] {
        let mut document = canvas::document(&pages);
        let info = dictionary! { "CreationDate" => Object::string_literal(created) };
        let info = document.add_object(info);
        document.trailer.set("Info", info);
        document.compress();
        fs::write(folder.join(name), canvas::save(document))?;
    }
    Ok(())
}

/// Heads a page with the school's name and a subtitle, and puts a note at its foot.
fn letterhead(mut page: Canvas, subtitle: &str, note: &str) -> Canvas {
    let foot = page.height - 26.0;
    page.text(MARGIN, 52.0, SCHOOL, Pen::new(16.0).bold().color(GREEN))
        .text(MARGIN, 70.0, subtitle, Pen::new(11.0))
        .text(MARGIN, foot, note, Pen::new(8.0).color(Color([90; 3])));
    page
}
