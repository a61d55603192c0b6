//! Bytes to pages of glyphs, rules and fills.

pub mod ocr;
mod page;

pub use page::{Color, Direction, Fill, Font, Glyph, Page, Rule};
