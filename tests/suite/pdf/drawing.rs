//! Rules, fills, shapes and page images.

use letivo::Rect;
use letivo::pdf::{Color, Document};
use lopdf::{Object, dictionary};

use super::{Fixture, PICTURE, at, numbers, visible};

/// Each rule as its axis, position and ends.
fn rules(content: &str) -> Vec<String> {
    let rules = Fixture::new(content).page().rules.into_iter();
    rules
        .map(|rule| {
            let axis = if rule.horizontal { 'y' } else { 'x' };
            format!("{axis}={} {}..{}", rule.position, rule.start, rule.end)
        })
        .collect()
}

#[test]
fn strokes_and_thin_boxes_are_rules() {
    assert_eq!(rules("10 100 m 90 100 l S"), ["y=100 10..90"]);
    assert_eq!(rules("10 99.5 80 1 re f*"), ["y=100 10..90"]);
    assert_eq!(rules("9.5 100 1 -50 re f"), ["x=10 100..150"]);
    assert_eq!(rules("10 10 m 90 10 l 90 50 l s").len(), 2);
}

#[test]
fn a_mitred_border_is_a_rule() {
    assert_eq!(rules("10 101 m 90 101 l 88 99 l 12 99 l h f"), ["y=100 10..90"]);
}

#[test]
fn a_filled_frame_is_four_rules_and_hides_nothing() {
    let frame = at(30, 30, "a") + "10 10 80 80 re 11 11 78 78 re f*";
    let sides = ["y=110.5 10..90", "x=10.5 111..189", "x=89.5 111..189", "y=189.5 10..90"];
    assert_eq!(rules(&frame), sides);
    assert_eq!(visible(&Fixture::new(frame).page()), "a");
}

#[test]
fn rules_end_at_the_clip() {
    assert_eq!(rules("20 0 30 200 re W n 0 100 m 200 100 l 90 0 m 90 200 l S"), ["y=100 20..50"]);
}

#[test]
fn a_later_box_cuts_the_rules_under_it_but_not_its_own_borders() {
    let grid = "0 100 m 200 100 l 0 120 m 200 120 l S ";
    let cover = "1 g 50 80 40 40 re f ";
    assert_eq!(rules(&[grid, cover].concat()), ["y=100 0..50", "y=100 90..200", "y=80 0..200"]);
    assert_eq!(rules(&[cover, grid].concat()), ["y=100 0..200", "y=80 0..200"]);
}

#[test]
fn rounded_boxes_are_fills_and_curves_are_shapes() {
    let rounded = "15 10 m 85 10 l 90 10 90 15 v 90 45 l 90 50 85 50 v 15 50 l 10 50 10 45 v \
                   10 15 l 10 10 15 10 v f";
    let page = Fixture::new(format!("{rounded} 100 100 m 150 190 l 190 100 l f")).page();
    assert_eq!(page.fills.len(), 1);
    assert_eq!(page.fills[0].bounds, Rect::new(10.0, 150.0, 90.0, 190.0));
    assert_eq!(page.shapes, [Rect::new(100.0, 10.0, 190.0, 100.0)]);
}

#[test]
fn fills_have_the_colour_that_shows() {
    let palette = Object::string_literal([0, 0, 0, 10, 20, 30]);
    let palette: Vec<Object> = vec!["Indexed".into(), "DeviceRGB".into(), 1.into(), palette];
    let tint = dictionary! { "FunctionType" => 2, "C1" => numbers([0.0, 0.0, 1.0]) };
    let ink: Vec<Object> =
        vec!["Separation".into(), "Blue".into(), "DeviceRGB".into(), tint.into()];
    let inks = ["0.2 g", "0 1 1 0 k", "/P cs 1 sc", "/I cs 0.5 scn", "/Faint gs 0 1 0 rg"];
    let page = Fixture::new(inks.map(|ink| format!("{ink} 0 0 9 9 re f ")).concat())
        .resource("ColorSpace", "P", palette)
        .resource("ColorSpace", "I", ink)
        .resource("ExtGState", "Faint", dictionary! { "ca" => 0.2 })
        .page();
    let colors: Vec<Color> = page.fills.iter().map(|fill| fill.color).collect();
    let expected = [[51; 3], [255, 0, 0], [10, 20, 30], [128, 128, 255], [204, 255, 204]];
    assert_eq!(colors, expected.map(Color));
}

#[test]
fn an_inline_image_is_not_read_as_operators() {
    let page = Fixture::new(format!("{PICTURE}{}", at(9, 9, "after"))).page();
    assert_eq!(page.images, [Rect::new(0.0, 0.0, 200.0, 200.0)]);
    assert_eq!(visible(&page), "after");
}

#[test]
fn a_page_is_drawn_on_white() {
    let document = Document::open(Fixture::new("1 0 0 rg 0 100 100 100 re f").bytes(), "").unwrap();
    let image = document.render(1, 36.0).unwrap();
    assert_eq!((image.width, image.height, image.rgba.len()), (100, 100, 40_000));
    assert_eq!((&image.rgba[..4], &image.rgba[39_996..]), (&[255, 0, 0, 255][..], &[255; 4][..]));
}
