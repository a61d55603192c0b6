//! How time and memory grow with the pages of a document, and with the cells of one page.

use std::error::Error;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use letivo::table::Method;
use letivo::table::tabula::{self, Options};

use crate::canvas::{self, Canvas, Grid, Rules};
use crate::{LETIVO, automatic, best, each_page, open};

pub fn report() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    println!("| pages of 300 cells | ms a page, one thread | peak MiB of `letivo tables` |");
    println!("|--:|--:|--:|");
    for count in [30, 300, 3000] {
        let mut document = canvas::document(&vec![page(30, 10, Rules::All); count]);
        document.compress();
        let (bytes, path) = (canvas::save(document), folder.path().join("pages.pdf"));
        std::fs::write(&path, &bytes)?;
        let time = best(|| automatic(&bytes)) / count as f64;
        println!("| {count} | {time:.3} | {:.1} |", peak_mib(&path)?);
    }

    println!(
        "\n| cells on one page | µs a cell: ruled | unruled | -l | -t |\n|--:|--:|--:|--:|--:|"
    );
    for side in [10, 30, 90, 200] {
        let [ruled, unruled] = [Rules::All, Rules::None].map(|rules| page(side, side, rules).pdf());
        let as_tabula = |method| {
            let options = Options { method: Some(method), ..Options::default() };
            best(|| each_page(open(&ruled).with_marks(), |page| tabula::extract(page, &options)))
        };
        let times = [
            best(|| automatic(&ruled)),
            best(|| automatic(&unruled)),
            as_tabula(Method::Lattice),
            as_tabula(Method::Stream),
        ];
        let each = times.map(|time| format!("{:.2}", time * 1000.0 / (side * side) as f64));
        println!("| {} | {} |", side * side, each.join(" | "));
    }
    Ok(())
}

fn page(rows: usize, columns: usize, rules: Rules) -> Canvas {
    let (width, height) = (50.0, 16.0);
    let cells = (0..rows).map(|row| (0..columns).map(move |column| format!("{row}.{column}")));
    let grid = Grid::new(cells).rules(rules).widths(&vec![width; columns]).row_height(height);
    let mut canvas = Canvas::new(width * (columns + 2) as f32, height * (rows + 2) as f32);
    canvas.table(width, height, &grid);
    canvas
}

/// The command's high-water mark as its last output arrives. Only Linux tells; elsewhere, NaN.
fn peak_mib(pdf: &Path) -> std::io::Result<f64> {
    let mut command = Command::new(LETIVO);
    let mut child =
        command.args(["tables", "-f", "json"]).arg(pdf).stdout(Stdio::piped()).spawn()?;
    // The command's own child does the work.
    let children = format!("/proc/{0}/task/{0}/children", child.id());
    let peak_kib = || {
        let reader = std::fs::read_to_string(&children).ok()?;
        let status = std::fs::read_to_string(format!("/proc/{}/status", reader.trim())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<f64>().ok()
    };
    let (mut peak, mut buffer) = (f64::NAN, vec![0; 1 << 16]);
    let mut output = child.stdout.take().expect("it is piped");
    while output.read(&mut buffer)? > 0 {
        peak = peak_kib().unwrap_or(peak);
    }
    assert!(child.wait()?.success(), "{command:?} failed");
    Ok(peak / 1024.0)
}
