//! Sets what was read as a page's glyphs.

use itertools::Itertools;

use super::frame::{turned, upright};
use super::lines::Line;
use super::shapes::Shapes;
use super::vote::Verdict;
use crate::Rect;
use crate::pdf::{Color, Direction, Glyph};

/// The support below which a line of one letter is dirt.
const DIRT: f32 = 0.55;
/// The ratio of estimated font sizes that are taken for one.
const SAME_SIZE: f32 = 1.13;

/// A line's glyphs, with boxes in the pixels of the straightened page.
pub(super) fn of(line: &Line, shapes: &Shapes, verdicts: &[Verdict], size: f32) -> Vec<Glyph> {
    let letters = verdicts.iter().flat_map(|it| it.text.chars()).filter(|it| it.is_alphanumeric());
    let least = match letters.count() {
        0 => f32::INFINITY,
        1 => DIRT,
        _ => DIRT / 2.0,
    };
    if verdicts.len() <= 2 && verdicts.iter().all(|verdict| verdict.support < least) {
        return Vec::new();
    }
    let mut words: Vec<(Rect, Vec<(char, bool)>)> = Vec::new();
    for (shape, verdict) in shapes.shapes.iter().zip(verdicts) {
        // What no view could read is kept as such, so that a reader can report its cell.
        let text = if verdict.support > 0.0 { &verdict.text } else { "\u{FFFD}" };
        let letters = text.chars().map(|letter| (letter, verdict.doubtful));
        match words
            .last_mut()
            .filter(|(_, word)| !verdict.starts_word || matches!(word[..], [.., ('_', _)]))
        {
            Some((bounds, word)) => {
                *bounds = bounds.union(shape.bounds);
                word.extend(letters);
                if let Some((_, doubtful)) = word.last_mut() {
                    *doubtful |= verdict.doubtful;
                }
            }
            None => words.push((shape.bounds, letters.collect())),
        }
    }

    let top = shapes.baseline - Glyph::ASCENT * size;
    let mut glyphs = Vec::new();
    for (bounds, mut word) in words.into_iter().filter(|(_, word)| !word.is_empty()) {
        word.dedup_by(|second, first| "º°".contains(first.0) && "º°".contains(second.0));
        settle_strokes(&mut word);
        let advance = bounds.width() / word.len() as f32;
        let ends = (0..=word.len()).map(|index| bounds.left + index as f32 * advance);
        let spans = ends.chain([bounds.right + size / 10.0]).tuple_windows();
        for ((text, doubtful), (left, right)) in word.into_iter().chain([(' ', false)]).zip(spans) {
            glyphs.push(Glyph {
                text,
                bounds: on_page(line, Rect::new(left, top, right, top + size)),
                size,
                font: 0,
                color: Color::BLACK,
                direction: line.direction,
                hidden: false,
                doubtful,
            });
        }
    }
    glyphs
}

/// Without serifs, "I" and "l" are one shape, and only the letters around tell which is meant.
fn settle_strokes(word: &mut [(char, bool)]) {
    let is_stroke = |letter: char| matches!(letter, 'I' | 'l' | '|');
    let letters = word.iter().map(|&(letter, _)| letter).collect_vec();
    let count =
        |test: fn(char) -> bool| letters.iter().filter(|&&it| test(it) && !is_stroke(it)).count();
    let signs = count(|it| it.is_ascii_digit() || it == '[')
        + letters.iter().skip(1).filter(|&&it| it == 'I').count();
    let capitals = count(char::is_uppercase);
    let is_code = count(char::is_lowercase) == 0 && capitals > 0 && capitals + signs > 1;
    let letter = |index: usize| letters.get(index).copied().unwrap_or(' ');
    for (index, (text, _)) in word.iter_mut().enumerate().filter(|_| letters.len() > 1) {
        let (before, after) = (letter(index.wrapping_sub(1)), letter(index + 1));
        let next = if is_stroke(after) { letter(index + 2) } else { after };
        let is_bracketed = "[(".contains(before) && "])".contains(after);
        let is_initial = index == 0 && (after.is_uppercase() || "bcdfghmnprstv".contains(next));
        let is_within = before.is_lowercase() && !is_stroke(before) && after != 'n';
        let is_digit = |index: usize| letter(index).is_ascii_digit();
        let ends_number =
            before.is_ascii_digit() && !after.is_alphabetic() && is_digit(index.wrapping_sub(3));
        if is_stroke(*text) && (ends_number || before == '.' && after == '.' && is_digit(index + 2))
        {
            *text = '1';
        } else if is_stroke(*text) && (is_code || is_bracketed || is_initial) {
            *text = 'I';
        } else if is_within && (is_stroke(*text) || *text == '1' && after.is_lowercase()) {
            *text = 'l';
        }
    }
}

/// Where a box of a line's picture is on the page.
fn on_page(line: &Line, inner: Rect) -> Rect {
    let back = turned(Direction::Right, line.direction);
    let b = upright(inner, (line.picture.width as f32, line.picture.height as f32), back);
    let Rect { left, top, .. } = line.bounds;
    Rect::new(left + b.left, top + b.top, left + b.right, top + b.bottom)
}

/// The font size of each line: the commonest estimate near its own, since readers tell text apart by size.
pub(super) fn sizes(lines: &[Shapes]) -> Vec<f32> {
    let counts =
        lines.iter().flat_map(|line| line.shapes.iter().map(|_| line.size as u32)).counts();
    let commonest = |line: &Shapes| {
        let near = (line.size / SAME_SIZE).ceil() as u32..=(line.size * SAME_SIZE) as u32;
        near.max_by_key(|size| counts.get(size)).map_or(line.size, |size| size as f32)
    };
    lines.iter().map(commonest).collect()
}
