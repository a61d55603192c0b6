//! Input past a stated limit.

use letivo::pdf::{Document, limits};
use lopdf::{Stream, dictionary};

use super::{Fixture, deflated, filtered, first_page, form};

const INFLATES: &str = "a stream inflates to more than 64 MiB, which is the limit";

fn bomb() -> Stream {
    filtered("FlateDecode", deflated(&vec![b' '; limits::STREAM_BYTES + 1]))
}

#[test]
fn a_bomb_is_refused_wherever_it_is() {
    let bomb = bomb();
    assert!(Fixture::new("").with_contents(bomb.clone()).error().ends_with(INFLATES));
    assert!(
        Fixture::new("/X Do").resource("XObject", "X", bomb.clone()).error().ends_with(INFLATES)
    );

    let mut fixture = Fixture::new("BT /B 9 Tf (a) Tj ET");
    let descriptor = dictionary! { "FontFile2" => fixture.add(bomb.clone()) };
    let font = dictionary! { "Subtype" => "TrueType", "FontDescriptor" => descriptor };
    assert!(fixture.resource("Font", "B", font).error().ends_with(INFLATES));

    let head = b"%PDF-1.5\n1 0 obj <</Type/XRef/Size 1/W[1 2 1]/Filter/FlateDecode>>stream\n";
    let file = [head, &bomb.content[..], b"\nendstream endobj\nstartxref\n9\n%%EOF"].concat();
    assert_eq!(first_page(file).unwrap_err().message, INFLATES);
}

#[test]
fn a_form_may_not_draw_itself_or_nest_without_end() {
    let endless = Fixture::new("/X Do").resource("XObject", "X", form("/X Do"));
    assert_eq!(endless.error(), "page 1: the PDF is damaged: a form draws itself");

    let nest = |depth: usize, draws: usize| {
        (0..depth).fold(Fixture::new("/X0 Do"), |fixture, level| {
            let next =
                format!("/X{} Do ", level + 1).repeat(if level + 1 < depth { draws } else { 0 });
            fixture.resource("XObject", &format!("X{level}"), form(next))
        })
    };
    assert!(nest(limits::FORM_DEPTH, 1).page().glyphs.is_empty());
    assert!(nest(limits::FORM_DEPTH + 1, 1).error().contains("nested more than 32 deep"));
    assert!(nest(12, 10).error().contains("draws more than 500000 objects"));
}

#[test]
fn a_million_rules_are_refused() {
    let error = Fixture::new("0 0 9 9 re S ".repeat(250_000)).error();
    assert_eq!(error, "page 1: the page draws more than 500000 objects, which is the limit");
}

#[test]
fn huge_pictures_are_not_drawn() {
    let render = |fixture: Fixture, dpi| {
        Document::open(fixture.bytes(), "").unwrap().render(1, dpi).unwrap_err().message
    };
    assert!(render(Fixture::new(""), 7200.0).contains("20000 by 20000 pixels"));
    let image = dictionary! { "Subtype" => "Image", "Width" => 50_000, "Height" => 50_000 };
    let fixture = Fixture::new("/I Do").resource("XObject", "I", Stream::new(image, vec![0]));
    assert!(render(fixture, 72.0).starts_with("a picture has more than 80000000 pixels"));
}
