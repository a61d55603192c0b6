//! What the readers of calendars and exam maps share.
//!
//! Both see a page as [`Piece`]s of text: ruled cells, and the spans between the gaps of unruled
//! lines. They relate pieces by where they are, so a table reads the same with or without rules.

mod groups;
mod phrase;
mod piece;
mod sheet;

pub use groups::centred_groups;
pub use phrase::{Dating, blank_out, is_bracketed, is_wordy, month_heading, trim_label, words_of};
pub use piece::{Piece, bands};
pub use sheet::{Sheet, sheets};
