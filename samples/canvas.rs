//! Draws small PDFs.
