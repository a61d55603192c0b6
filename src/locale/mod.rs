//! Dates, times and school vocabulary, by language.

mod year;

pub use year::{AcademicYear, Term};
