//! Turns the PDFs that schools publish into data.
//!
//! Data flows one way, as plain values, and a module uses only those before it:
//! [`format`](mod@format), [`pdf`], [`table`], [`locale`], [`read`], [`explain`], [`mapping`],
//! [`model`], [`dispatch`], [`job`].

mod diagnostic;
pub mod dispatch;
pub mod explain;
pub mod format;
mod geometry;
pub mod job;
pub mod locale;
pub mod mapping;
pub mod model;
pub mod pdf;
pub mod read;
#[cfg(feature = "service")]
pub mod service;
pub mod table;

pub use diagnostic::{Diagnostic, Place, Result, Severity};
pub use geometry::Rect;
