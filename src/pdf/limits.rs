//! How much input is accepted. Each limit is far above what real documents need.

use std::fmt::Display;

use crate::Diagnostic;

const MIB: usize = 1 << 20;

/// The size of a file, in bytes.
pub const FILE_BYTES: usize = 256 * MIB;
/// The pages of a document.
pub const PAGES: usize = 20_000;
/// The decompressed bytes of one stream, and of all that one page draws.
pub const STREAM_BYTES: usize = 64 * MIB;
/// The glyphs, rules, boxes, images and forms on one page, and the points of one path.
pub const PAGE_OBJECTS: usize = 500_000;
/// How deep forms are drawn within forms.
pub const FORM_DEPTH: usize = 32;
/// The pixels of a rendered page, and of each picture on it. A3 at 600 dpi has 70 million.
pub const IMAGE_PIXELS: usize = 80_000_000;

/// The error for input past a limit, such as "the document has more than 20000 pages".
pub(super) fn exceeded(subject: &str, limit: impl Display, unit: &str) -> Diagnostic {
    Diagnostic::error(format!("{subject} more than {limit} {unit}, which is the limit"))
        .hint("split the document, or export it again with only the pages and detail needed")
}

pub(super) fn too_many_bytes(subject: &str, limit: usize) -> Diagnostic {
    exceeded(subject, limit / MIB, "MiB")
}

pub(super) fn too_many_objects() -> Diagnostic {
    exceeded("the page draws", PAGE_OBJECTS, "objects")
}
