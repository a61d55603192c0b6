//! `letivo explain`.

use std::fs;
use std::io::Cursor;

use crate::support::canvas::{Canvas, Grid};
use crate::support::{Folder, letivo, sample};

fn count(page: &str, class: &str) -> usize {
    page.matches(&format!("<path class=\"{class}\"")).count()
}

/// A folder with `parts.pdf`, which is no school document.
fn parts() -> Folder {
    let mut page = Canvas::new(300.0, 200.0);
    let rows = [["Part", "Stock"], ["<script>alert(1)</script>", "4"], ["Bolt", "12"]];
    page.table(20.0, 20.0, &Grid::new(rows).widths(&[150.0, 100.0]).row_height(40.0));
    let folder = Folder::new();
    folder.write("parts.pdf", page.pdf());
    folder
}

#[test]
fn any_table_is_drawn_and_its_text_stays_text() {
    let page = parts().letivo(["explain", "parts.pdf"]).success();
    assert_eq!(["table", "cell", "record", "unread"].map(|it| count(&page, it)), [1, 6, 0, 0]);
    assert!(page.contains("&lt;script&gt;alert(1)&lt;/script&gt;") && !page.contains("<script"));
    assert!(page.contains("src=\"data:image/png;base64,"));
}

#[test]
fn records_are_shown_and_other_text_is_marked() {
    let page = letivo(["explain", &sample("timetable.pdf"), "-p", "2", "--dpi", "20"]).success();
    assert!(page.contains("<h2>Page 2</h2>") && !page.contains("<h2>Page 1</h2>"));
    assert!(page.contains("<dt>course</dt><dd>OFR</dd>"));
    let is_unread = |word: &str| {
        let title = format!("<title>{word}</title>");
        page.split("<path ").any(|it| it.starts_with("class=\"unread\"") && it.contains(&title))
    };
    assert!(is_unread("Versão") && page.contains("L_R1") && !is_unread("L_R1"));
}

#[test]
fn a_png_has_the_cells_painted_on_the_page() {
    let folder = parts();
    folder.letivo(["explain", "parts.pdf", "--dpi", "72", "-o", "parts.PNG"]).success();
    let file = Cursor::new(fs::read(folder.join("parts.PNG")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!((frame.width, frame.height), (300, 200));
    let pixel = |x: usize, y: usize| &rgba[4 * (y * 300 + x)..][..3];
    assert_eq!(pixel(100, 22), [30, 140, 240]);
    assert_eq!(pixel(100, 180), [255, 255, 255]);
}

#[test]
fn wrong_usage_is_refused_before_anything_is_written() {
    let folder = parts();
    let before = fs::read(folder.join("parts.pdf")).unwrap();
    let timetable = sample("timetable.pdf");
    for (args, cause) in [
        (["parts.pdf", "-o", "parts.pdf", "-f", "png"], "would be overwritten"),
        (["parts.pdf", "-o", "out.gif", "-p", "1"], "does not say which format"),
        (["parts.pdf", "-o", "out.png", "-p", "2"], "the last page is 1"),
        ([timetable.as_str(), "-o", "out.png", "-p", "1-2"], "a PNG shows one page"),
    ] {
        let message = folder.letivo(["explain"].iter().chain(&args)).failure(2);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read(folder.join("parts.pdf")).unwrap(), before);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
