//! What tests of every module share.

#[path = "../../../samples/canvas.rs"]
pub mod canvas;
