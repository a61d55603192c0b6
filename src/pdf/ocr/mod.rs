//! Scanned pages to the same glyphs and rules as any other page.
