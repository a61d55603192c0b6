//! The straight edges that a picture of the page would show, which is where Tabula's guessing
//! starts. Only boxes and rules are drawn, since text and curves make no long edges.

use crate::Rect;
use crate::pdf::{Color, Page, Point};

/// Pixels to a point.
pub const SCALE: f32 = 2.0;
/// Greys further apart than this, of 255, make an edge.
const CONTRAST: u8 = 25;
/// Shorter edges, in pixels, do not count.
const SHORTEST_HORIZONTAL: usize = 52;
const SHORTEST_VERTICAL: usize = 12;
/// The most pixels along a side, which is enough for A0.
const LARGEST_SIDE: f32 = 7000.0;

/// In pixels.
pub fn edges(page: &Page) -> Vec<[Point; 2]> {
    let fills = page.fills.iter().map(|fill| (fill.bounds, fill.color));
    let rules = page.rules.iter().map(|rule| {
        let half = rule.thickness / 2.0;
        let body = Rect::new(rule.start, rule.position - half, rule.end, rule.position + half);
        (if rule.horizontal { body } else { body.transposed() }, rule.color)
    });
    let boxes = fills.chain(rules);
    let across = horizontal_edges(page.width, page.height, boxes.clone(), SHORTEST_HORIZONTAL);
    let turned = boxes.map(|(bounds, color)| (bounds.transposed(), color));
    let down = horizontal_edges(page.height, page.width, turned, SHORTEST_VERTICAL);
    let down = down.into_iter().map(|ends| ends.map(|Point { x, y }| Point { x: y, y: x }));
    across.into_iter().chain(down).collect()
}

fn horizontal_edges(
    width: f32,
    height: f32,
    boxes: impl Iterator<Item = (Rect, Color)>,
    shortest: usize,
) -> Vec<[Point; 2]> {
    let pixel = |points: f32| (points * SCALE).round().min(LARGEST_SIDE) as usize;
    let (width, height) = (pixel(width).max(1), pixel(height));
    let pixels = |from: f32, to: f32, most: usize| {
        pixel(from).min(most)..pixel(to).max(pixel(from) + 1).min(most)
    };
    let mut picture = vec![u8::MAX; width * height];
    for (bounds, Color([red, green, blue])) in boxes {
        let grey = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
        let columns = pixels(bounds.left, bounds.right, width);
        for y in pixels(bounds.top, bounds.bottom, height) {
            picture[y * width..][columns.clone()].fill(grey as u8);
        }
    }

    let mut edges = Vec::new();
    let rows = picture.chunks(width);
    for (y, (above, row)) in (1..).zip(rows.clone().zip(rows.skip(1))).filter(|(_, (a, b))| a != b)
    {
        let differs = |x: usize| row[x].abs_diff(above[x]) > CONTRAST;
        let mut x = 0;
        while let Some(start) = (x..width).find(|&x| differs(x)) {
            let ends = |&x: &usize| !differs(x) || row[x].abs_diff(row[start]) > CONTRAST;
            x = (start..width).find(ends).unwrap_or(width);
            if x - start >= shortest {
                edges.push([start, x - 1].map(|x| Point { x: x as f32, y: y as f32 }));
            }
        }
    }
    edges
}
