//! Blocks of any length beside a ruler of hours.

use letivo::Rect;
use letivo::pdf::Color;

use super::{assert_lessons, lines, messages, read};
use crate::support::canvas::{Canvas, Pen};

const DAYS: [&str; 5] = ["Lundi", "Mardi", "Mercredi", "Jeudi", "Vendredi"];
/// In points: the length of an hour, and the breadth of a day.
const HOUR: f32 = 72.0;
const DAY: f32 = 90.0;

/// A week from 8:00 to 13:00 whose blocks have a day and two hours, drawn through `mirror`.
fn planner(blocks: &[(u8, f32, f32)], mirror: fn(Rect) -> Rect) -> Canvas {
    let place = |day: u8, from: f32, to: f32| {
        let (left, y) = (80.0 + DAY * f32::from(day), |hour: f32| 140.0 + HOUR * (hour - 8.0));
        Rect::new(left, y(from), left + DAY, y(to))
    };
    let (mut canvas, pen) = (Canvas::a4(), Pen::new(8.0).centered());
    for (day, name) in (0..).zip(DAYS) {
        let header = mirror(place(day, 7.25, 8.0));
        canvas.outline(header).text_in(header, name, pen);
        for hour in (8..13u8).map(f32::from) {
            canvas.outline(mirror(place(day, hour, hour + 1.0)));
        }
    }
    for hour in 8..=13u8 {
        let tick = place(0, f32::from(hour) - 0.2, f32::from(hour) + 0.2);
        canvas.text_in(mirror(Rect { left: 50.0, right: 80.0, ..tick }), &format!("{hour}h"), pen);
    }
    for &(day, from, to) in blocks {
        let block = mirror(place(day, from, to));
        canvas.fill(block, Color([200, 230, 150 + 20 * day])).outline(block);
        canvas.text_in(block, "Chimie\nMme Morel\nSalle 2", pen);
    }
    canvas
}

#[test]
fn a_block_is_measured_against_the_ruler_down_or_across() {
    let blocks = [(0, 8.25, 9.75), (1, 9.0, 9.75), (2, 8.0, 10.5), (4, 10.5, 13.0)];
    for mirror in [std::convert::identity, Rect::transposed] {
        assert_lessons(
            &[planner(&blocks, mirror)],
            "MO 08:15-09:45 Chimie @Salle 2 by Morel
             TU 09:00-09:45 Chimie @Salle 2 by Morel
             WE 08:00-10:30 Chimie @Salle 2 by Morel
             FR 10:30-13:00 Chimie @Salle 2 by Morel",
        );
    }
}

#[test]
fn an_edge_between_two_quarters_is_an_error() {
    let blocks = [(0, 8.375, 10.0), (1, 9.0, 11.0), (2, 8.0, 10.0), (3, 8.0, 10.0)];
    let reading = read(&[planner(&blocks, std::convert::identity)]);
    assert_eq!(lines(&reading).len(), 3);
    assert_eq!(
        messages(&reading),
        ["`Chimie Mme Morel Salle 2` has no start and end time that could be read"]
    );
}

#[test]
fn hour_lines_over_blocks_of_one_colour_do_not_shorten_them() {
    let (mut canvas, pen) = (Canvas::a4(), Pen::new(8.0).centered());
    let (x, y) = (|day: f32| 80.0 + DAY * day, |hour: f32| 140.0 + HOUR * (hour - 8.0));
    let blocks = [(0.0, 8.0, 10.0), (0.0, 10.0, 13.0), (1.0, 8.5, 10.0), (3.0, 9.0, 12.0)];
    for ((day, from, to), course) in blocks.into_iter().zip(["Chimie", "Droit", "Optique", "Droit"])
    {
        let block = Rect::new(x(day), y(from), x(day + 1.0), y(to));
        canvas.fill(block, Color([200, 230, 150])).text_in(block, &format!("{course}\nB12"), pen);
    }
    for (day, name) in (0..5u8).map(f32::from).zip(DAYS) {
        canvas.text_in(Rect::new(x(day), y(7.7), x(day + 1.0), y(8.0)), name, pen);
        canvas.outline(Rect::new(x(day), y(8.0), x(day + 1.0), y(13.0)));
    }
    for hour in (8..=13u8).map(f32::from) {
        canvas.line(x(0.0), y(hour), x(5.0), y(hour));
        canvas.text(62.0, y(hour) + 3.0, &format!("{hour}h"), pen);
    }
    assert_lessons(
        &[canvas],
        "MO 08:00-10:00 Chimie @B12
         MO 10:00-13:00 Droit @B12
         TU 08:30-10:00 Optique @B12
         TH 09:00-12:00 Droit @B12",
    );
}
