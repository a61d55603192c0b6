//! Scans, and pictures of what was read.

mod explain;
mod ocr;
