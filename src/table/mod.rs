//! Pages to tables.

mod grid;
mod text;

pub use grid::{Cell, Layout, Method, Table};
pub use text::{Line, Style, Word};
pub mod tabula;
