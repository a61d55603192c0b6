//! Columns of prose, which would otherwise look like columns of a table beside them.

use super::Rules;
use super::phrase::{Phrase, Strip};
use crate::Rect;
use crate::table::index::Index;

/// The fewest lines that show text to be a paragraph.
const PARAGRAPH_LINES: usize = 4;
/// How far a paragraph's lines may be indented, and how far apart they may be, in ems.
const SLACK: f32 = 1.3;

/// The boxes of the paragraphs that have other text beside them.
pub fn side_paragraphs(strips: &[Strip], rules: &Rules) -> Vec<Rect> {
    let lines: Vec<(&Phrase, &Strip)> = (strips.iter())
        .flat_map(|strip| {
            strip
                .phrases
                .iter()
                .filter(|phrase| phrase.is_prose())
                .map(move |phrase| (phrase, strip))
        })
        .collect();
    if lines.iter().all(|(_, strip)| strip.phrases.len() == 1) {
        return Vec::new();
    }
    let mut index = Index::new(lines.iter().map(|(phrase, _)| Rect {
        right: phrase.bounds.left,
        bottom: phrase.bounds.top,
        ..phrase.bounds
    }));
    let mut taken = vec![false; lines.len()];
    let mut paragraphs = Vec::new();
    for first in 0..lines.len() {
        let mut paragraph = Vec::new();
        let mut next = Some(first).filter(|&first| !taken[first]);
        while let Some(line) = next.take() {
            taken[line] = true;
            paragraph.push(lines[line]);
            let (Rect { left, bottom, .. }, slack) =
                (lines[line].0.bounds, SLACK * lines[line].0.size());
            let under = Rect::new(
                left - 2.0 * slack,
                bottom - slack / 4.0,
                left + 2.0 * slack,
                bottom + slack,
            );
            index.take(under, |line| next = Some(line).filter(|&line| !taken[line]));
        }
        let count = |test: &dyn Fn(&Phrase, &Strip) -> bool| {
            paragraph.iter().filter(|(phrase, strip)| test(phrase, strip)).count()
        };
        let Some(bounds) = Rect::around(paragraph.iter().map(|(phrase, _)| phrase.bounds)) else {
            continue;
        };
        let flows = 3 * count(&|phrase, _| phrase.starts_small()) > paragraph.len()
            && 3 * count(&|phrase, _| phrase.bounds.width() > 0.8 * bounds.width())
                > 2 * paragraph.len();
        let row = Rect::around(paragraph.iter().map(|(_, strip)| strip.bounds)).unwrap_or(bounds);
        if paragraph.len() >= PARAGRAPH_LINES
            && flows
            && row.width() > 1.2 * bounds.width()
            && !rules.enclose(row, 3.0 * SLACK * lines[first].0.size())
        {
            paragraphs.push(with_short_lines(bounds, strips));
        }
    }
    paragraphs
}

/// Grows a paragraph over the headings and short lines above and below it in its column.
fn with_short_lines(paragraph: Rect, strips: &[Strip]) -> Rect {
    let (above, below) =
        strips.split_at(strips.partition_point(|strip| strip.bounds.center_y() < paragraph.top));
    let below = &below[below.partition_point(|strip| strip.bounds.center_y() < paragraph.bottom)..];
    let grow = |mut bounds: Rect, strips: &mut dyn Iterator<Item = &Strip>| {
        for strip in strips.take(2 * PARAGRAPH_LINES) {
            let mut inside =
                strip.phrases.iter().filter(|phrase| phrase.bounds.overlap_x(paragraph) > 0.0);
            match (inside.next(), inside.next()) {
                (None, _) => {}
                (Some(line), None)
                    if line.bounds.overlap_x(paragraph)
                        > line.bounds.width() - SLACK * line.size()
                        && -line.bounds.overlap_y(bounds) < 2.0 * SLACK * line.size() =>
                {
                    bounds = bounds.union(line.bounds)
                }
                _ => break,
            }
        }
        bounds
    };
    grow(grow(paragraph, &mut above.iter().rev()), &mut below.iter())
}
