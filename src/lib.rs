//! Turns the PDFs that schools publish into data.
//!
//! Data flows one way, as plain values, and a module uses only those before it:
//! [`pdf`], [`table`], [`locale`], [`read`], [`mapping`], [`model`], [`dispatch`], [`job`].

mod diagnostic;
pub mod dispatch;
mod geometry;
pub mod job;
pub mod locale;
pub mod mapping;
pub mod model;
pub mod pdf;
pub mod read;
pub mod table;

pub use diagnostic::{Diagnostic, Place, Result, Severity};
pub use geometry::Rect;
