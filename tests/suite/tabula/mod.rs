//! `letivo tables`: Tabula's command line, methods and formats.

use serde_json::{Value, json};

use crate::support::Folder;
use crate::support::canvas::{self, Canvas, Grid, Pen, Rules};

const ROOMS: &str = "Room | Seats | Floor\nA1 | 30 | 1\nB2 | 45 | 2\nC3 | 60 | 3\nD4 | 75 | 4";
const ROOMS_CSV: &str = "Room,Seats,Floor\r\nA1,30,1\r\nB2,45,2\r\nC3,60,3\r\nD4,75,4\r\n";

/// A page of 400 by 400 whose table starts at 50, 100 and has cells of 100 by 20.
fn page(cells: &str, rules: Rules) -> Canvas {
    let mut canvas = Canvas::new(400.0, 400.0);
    canvas.table(
        50.0,
        100.0,
        &Grid::parse(cells).rules(rules).widths(&[100.0; 3]).row_height(20.0),
    );
    canvas
}

fn folder(pages: &[Canvas]) -> Folder {
    let folder = Folder::new();
    folder.write("a.pdf", canvas::pdf(pages));
    folder
}

fn tables(folder: &Folder, line: &str) -> crate::support::Run {
    folder.letivo(["tables"].into_iter().chain(line.split_whitespace()))
}

fn output(canvas: &Canvas, flags: &str) -> String {
    tables(&folder(std::slice::from_ref(canvas)), &format!("{flags} a.pdf")).success()
}

#[test]
fn every_method_and_alias_reads_a_plain_table() {
    let ruled = page(ROOMS, Rules::All);
    for flags in ["", "-l", "-r -u -i", "--spreadsheet", "-t", "-n", "--no-spreadsheet", "-g -t"] {
        assert_eq!(output(&ruled, flags), ROOMS_CSV, "{flags}");
    }
}

#[test]
fn lattice_needs_rules_and_wins_over_stream() {
    let unruled = page(ROOMS, Rules::None);
    assert_eq!(output(&unruled, "-t -l"), "");
    assert_eq!(output(&unruled, "-a 90,40,210,360"), ROOMS_CSV);
}

#[test]
fn guessing_leaves_out_the_text_around_a_table() {
    for rules in [Rules::All, Rules::None] {
        let mut canvas = page(ROOMS, rules);
        canvas.text(50.0, 380.0, "Rooms may change at short notice.", Pen::new(9.0));
        assert!(output(&canvas, "-t").contains("short notice"));
        assert_eq!(output(&canvas, "-g -t"), ROOMS_CSV);
    }
}

#[test]
fn areas_are_read_in_the_order_given() {
    let found = output(&page(ROOMS, Rules::None), "-t -a 140,50,160,250 -a %25,0,30,100");
    assert_eq!(found, "B2,45\r\nRoom,Seats,Floor\r\n");
}

#[test]
fn columns_divide_text_and_add_rules() {
    let unruled = page(ROOMS, Rules::None);
    for columns in ["250", "%62.5"] {
        let found = output(&unruled, &format!("-a 120,0,140,400 -c {columns}"));
        assert_eq!(found, "A1 30,1\r\n");
    }
    assert_eq!(output(&page(ROOMS, Rules::Horizontal), "-l -c 50,150,250,350"), ROOMS_CSV);
}

#[test]
fn json_has_tabulas_shape_with_pages_and_spans() {
    let canvas = page("Rooms | < | Floor\nA1 | 30 | one\\two", Rules::All);
    for flags in ["-f JSON", "-l -f json"] {
        let mut found: Value = serde_json::from_str(&output(&canvas, flags)).unwrap();
        let data = found[0]["data"].take();
        let table = json!({
            "extraction_method": "lattice", "page_number": 1, "top": 100.0, "left": 50.0,
            "width": 300.0, "height": 40.0, "right": 350.0, "bottom": 140.0, "data": null,
        });
        assert_eq!(found, json!([table]), "{flags}");
        let merged = json!({
            "top": 100.0, "left": 50.0, "width": 200.0, "height": 20.0, "text": "Rooms",
            "row_span": 1, "col_span": 2,
        });
        assert_eq!(data[0][0], merged);
        assert_eq!(data[1][2]["text"], "one\rtwo");
        assert_eq!(data[1][2].get("row_span"), None);
    }
    assert_eq!(output(&Canvas::a4(), "-f json"), "[]\n");
}

#[test]
fn only_automatic_mode_keeps_the_neighbours_of_a_merged_cell_in_place() {
    let canvas = page("a | < | b\nc | d | e", Rules::All);
    assert_eq!(output(&canvas, ""), "a,,b\r\nc,d,e\r\n");
    assert_eq!(output(&canvas, "-l"), "a,b,\r\nc,d,e\r\n");
}

#[test]
fn fields_are_quoted_and_formulas_stay_text() {
    let canvas = page(" | a, b | 5\"\n=1+1 | -2.5 | -", Rules::All);
    assert_eq!(output(&canvas, "-l"), "\"\",\"a, b\",\"5\"\"\"\r\n'=1+1,-2.5,-\r\n");
    assert_eq!(output(&canvas, "-l -f tsv"), "\"\"\ta, b\t\"5\"\"\"\r\n'=1+1\t-2.5\t-\r\n");
}

#[test]
fn text_painted_twice_or_with_its_accents_apart_is_read_once() {
    let mut canvas = Canvas::new(400.0, 400.0);
    let pen = Pen::new(10.0);
    canvas.text(50.0, 50.0, "Classe", pen).text(50.3, 50.0, "Classe", pen);
    canvas.text(50.0, 70.0, "Se", pen).text(58.0, 70.0, "´", pen);
    assert_eq!(output(&canvas, "-t"), "Classe\r\nSé\r\n");
}

#[test]
fn a_rotated_page_gives_the_same_cells() {
    let mut canvas = Canvas::new(400.0, 400.0);
    let turn = "0 1 -1 0 400 0 cm";
    canvas.rotate(90).raw(turn).table(50.0, 100.0, &Grid::parse(ROOMS).widths(&[100.0; 3]));
    assert_eq!(output(&canvas, "-l"), ROOMS_CSV);
    assert_eq!(output(&canvas, "-t"), ROOMS_CSV);
}

#[test]
fn all_pages_are_read_unless_some_are_named() {
    let folder = folder(&["a", "b", "c"].map(|n| page(&format!("{n} | 1 | 2"), Rules::All)));
    assert_eq!(tables(&folder, "-l a.pdf").success(), "a,1,2\r\nb,1,2\r\nc,1,2\r\n");
    assert_eq!(tables(&folder, "-l -p 3,1 -o out.csv a.pdf").success(), "");
    assert_eq!(folder.read("out.csv"), "a,1,2\r\nc,1,2\r\n");
    let error = tables(&folder, "-p 2-9 a.pdf").failure(1);
    assert!(error.contains("a.pdf: there is no page 9: the last page is 3"), "{error}");
}

#[test]
fn a_bad_page_fails_the_run_but_not_the_other_pages() {
    let folder = folder(&[Canvas::a4().raw("/X Do").clone(), page(ROOMS, Rules::All)]);
    let run = tables(&folder, "a.pdf");
    assert_eq!(run.stdout, ROOMS_CSV);
    assert!(run.failure(1).contains("a.pdf, page 1: the PDF is damaged"));
}

#[test]
fn a_batch_goes_on_after_a_bad_file() {
    let folder = Folder::new();
    folder.write("a.pdf", "");
    folder.write("b.PDF", page(ROOMS, Rules::All).pdf());
    assert!(tables(&folder, "-b .").failure(1).contains("a.pdf: the file is empty"));
    assert_eq!(folder.read("b.csv"), ROOMS_CSV);
    assert!(!folder.join("a.csv").exists());
}

#[test]
fn a_scan_with_no_ocr_is_an_error_that_names_the_page() {
    let picture = "595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI";
    let folder = folder(&[Canvas::a4().raw(picture).clone()]);
    let run = crate::support::Run::of(folder.command().env("PATH", "").args(["tables", "a.pdf"]));
    assert!(run.failure(1).contains("a.pdf, page 1: "));
}

#[test]
fn wrong_usage_says_what_was_expected() {
    let folder = folder(&[Canvas::a4()]);
    for (line, cause) in [
        ("-a 1,2,3 a.pdf", "four numbers"),
        ("-a 9,1,2,3 a.pdf", "the bottom must be greater than the top"),
        ("-c 1,x a.pdf", "`x` is not a number"),
        ("-p 0 a.pdf", "not a list of pages"),
        ("-o ./a.pdf a.pdf", "would overwrite the PDF"),
    ] {
        let error = tables(&folder, line).failure(2);
        assert!(error.contains(cause), "{error}");
    }
}
