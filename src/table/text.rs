//! Words and lines.

use itertools::Itertools;

use crate::Rect;
use crate::pdf::{Color, Direction};

/// How a word looks, going by its first letter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    /// An index into [`Page::fonts`](crate::pdf::Page::fonts).
    pub font: u16,
    /// In points.
    pub size: f32,
    /// Whether the font is bold, or the word is painted twice to look so.
    pub bold: bool,
    /// Whether the font is italic.
    pub italic: bool,
    /// Whether a rule runs through it.
    pub struck: bool,
    /// The colour that it is painted in.
    pub color: Color,
}

/// Visible glyphs with no space between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// Composed (NFC), in reading order.
    pub text: String,
    /// The box around its glyphs.
    pub bounds: Rect,
    /// How it looks.
    pub style: Style,
    /// The index of its first glyph in the page's painting order.
    pub order: u32,
    /// Whether OCR was unsure of any of its glyphs.
    pub doubtful: bool,
}

/// Words on one baseline, in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// At least one.
    pub words: Vec<Word>,
    /// The box around its words.
    pub bounds: Rect,
    /// The way that it runs.
    pub direction: Direction,
}

impl Line {
    /// Its words, with one space between them.
    pub fn text(&self) -> String {
        self.words.iter().map(|word| &word.text).join(" ")
    }
}
