//! Draws what was read over the page.

mod html;
mod marks;
mod png;

use std::io::{self, Write};

use crate::pdf::ocr::Scan;
use crate::pdf::{Document, Image};
use crate::read::{self, Hints, Pages, Reading};
use crate::{Diagnostic, Result};
use marks::Sheet;

/// A document with all that was found in it, ready to be drawn.
pub struct Explanation<'a> {
    document: &'a Document,
    pages: Pages,
    scans: Vec<Scan>,
    reading: Reading,
}

impl<'a> Explanation<'a> {
    /// Reads the whole document, since what one page means can depend on the others.
    pub fn new(document: &'a Document, hints: &Hints) -> Self {
        let mut pages = read::layouts(document, hints);
        let scans = pages.recognise(document, hints);
        Self { document, reading: pages.read(hints), pages, scans }
    }

    /// The records and diagnostics.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// One page, counted from 1, as a PNG file with the findings' boxes drawn on it.
    pub fn png(&self, number: u32, dpi: f32) -> Result<Vec<u8>> {
        let (sheet, mut image) = self.sheet(number, dpi)?;
        png::draw(&sheet, &mut image);
        image.to_png()
    }

    /// Writes these pages as one HTML file that needs no other. A page that cannot be drawn shows
    /// the cause in its place; those causes are also returned.
    pub fn write_html(
        &self,
        title: &str,
        numbers: &[u32],
        dpi: f32,
        mut out: impl Write,
    ) -> io::Result<Vec<Diagnostic>> {
        let mut failures = Vec::new();
        out.write_all(html::opening(title, &self.reading).0.as_bytes())?;
        for &number in numbers {
            let page = self
                .sheet(number, dpi)
                .and_then(|(sheet, image)| Ok(html::page(&sheet, &image.to_png()?)));
            let page = page.unwrap_or_else(|cause| {
                let section = html::failed_page(number, &cause);
                failures.push(cause);
                section
            });
            out.write_all(page.0.as_bytes())?;
        }
        out.flush().map(|()| failures)
    }

    fn sheet(&self, number: u32, dpi: f32) -> Result<(Sheet<'_>, Image)> {
        let image = self.document.render(number, dpi)?;
        let layout = self.pages.layouts.iter().find(|layout| layout.page == number);
        Ok(match self.scans.iter().find(|scan| scan.page.number == number) {
            Some(scan) => (Sheet::new(&scan.page, layout, &self.reading), scan.straighten(&image)),
            None => (Sheet::new(&self.document.page(number)?, layout, &self.reading), image),
        })
    }
}
