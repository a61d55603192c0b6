//! Laws of boxes and of pages' coordinates, on seeded random cases.

use fastrand::Rng;
use letivo::Rect;
use letivo::pdf::{Color, Document};

use crate::support::canvas::Canvas;

/// Whole coordinates are exact, and often make boxes flat or meet at an edge.
fn any_box(rng: &mut Rng) -> Rect {
    let [x, y, width, height] = [-8..8, -8..8, 0..12, 0..12].map(|span| f32::from(rng.i8(span)));
    Rect::new(x, y, x + width, y + height)
}

fn triples() -> impl Iterator<Item = [Rect; 3]> {
    let mut rng = Rng::with_seed(1);
    (0..5000).map(move |_| [(); 3].map(|()| any_box(&mut rng)))
}

#[test]
fn a_union_is_the_least_box_that_holds_both() {
    for [a, b, c] in triples() {
        assert_eq!(c.holds(a.union(b)), c.holds(a) && c.holds(b), "{a:?} {b:?} {c:?}");
        assert_eq!(Rect::around([c, b, a]), Some(a.union(b.union(c))));
        assert!(a.union(b).holds_center_of(a));
    }
}

#[test]
fn an_intersection_is_the_greatest_box_that_both_hold() {
    for [a, b, c] in triples() {
        let shared = a.intersection(b);
        assert_eq!(shared.is_some_and(|it| it.holds(c)), a.holds(c) && b.holds(c), "{a:?} {b:?}");
        let overlap = Some((a.overlap_x(b), a.overlap_y(b))).filter(|(x, y)| x.min(*y) >= 0.0);
        assert_eq!(shared.map(|it| (it.width(), it.height())), overlap, "{a:?} {b:?}");
        assert_eq!(b.touches(a), overlap.is_some());
    }
}

#[test]
fn growing_closes_a_gap_and_transposing_swaps_the_axes() {
    for [a, b, _] in triples() {
        let gap = (-a.overlap_x(b)).max(-a.overlap_y(b));
        if gap > 0.0 {
            assert!(a.grown(gap).touches(b) && !a.grown(gap - 0.5).touches(b), "{a:?} {b:?}");
        }
        assert_eq!(a.transposed().overlap_x(b.transposed()), a.overlap_y(b));
        assert_eq!(serde_json::from_value::<Rect>(serde_json::json!(a)).unwrap(), a);
    }
}

#[test]
fn a_fill_lies_where_the_page_s_picture_shows_it() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let [x, y, width, height] = [0..40, 0..40, 30..60, 30..60].map(|it| f32::from(rng.u8(it)));
        let mut canvas = Canvas::new(120.0, 100.0);
        let crop = [rng.i32(0..20), rng.i32(0..20), rng.i32(70..120), rng.i32(80..100)];
        canvas.entries.set("CropBox", crop.map(lopdf::Object::from).to_vec());
        canvas
            .rotate(90 * rng.i32(-4..5))
            .fill(Rect::new(x, y, x + width, y + height), Color::BLACK);

        let document = Document::open(canvas.pdf(), "").unwrap();
        let image = document.render(1, 72.0).unwrap();
        let inked = (0..).zip(image.rgba.chunks(4)).filter(|(_, pixel)| pixel[0] < 128);
        let inked = inked.map(|(at, _)| ((at % image.width) as f32, (at / image.width) as f32));
        let shown = Rect::around(inked.map(|(x, y)| Rect::new(x, y, x + 1.0, y + 1.0)));
        let fill = document.page(1).unwrap().fills[0].bounds;
        assert_eq!(shown.map(<[f64; 4]>::from), Some(fill.into()), "seed {seed}");
    }
}
