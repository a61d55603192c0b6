//! Turns the PDFs that schools publish into data.
//!
//! One document's records:
//!
//! ```no_run
//! use letivo::job::{self, Request};
//!
//! let pdf = std::fs::read("samples/timetable.pdf")?;
//! let reading = job::extract(pdf.into(), &Request::default())?.reading;
//! for problem in &reading.diagnostics {
//!     eprintln!("{problem}");
//! }
//! for record in &reading.records {
//!     println!("page {}: {:?}", record.page, record.item);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`job::run`] does all that `letivo run-job` does, and takes stages of your own. [`table`] finds
//! the tables of any PDF. A program that reads strangers' PDFs should set hard limits of time and
//! memory with [`job::isolation`].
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
