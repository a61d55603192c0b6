//! Tables in Tabula's output formats.

mod output;

pub use output::{Field, Format, Grid, Writer};
