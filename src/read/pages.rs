//! A document's pages as tables and text, ready for any reader.

use super::{Hints, Reading, timetable};
use crate::Diagnostic;
use crate::locale::Locale;
use crate::pdf::{Document, Page, ocr};
use crate::table::{self, Layout};

/// The pages of a document that have been laid out, and those that have not.
#[derive(Clone, Debug, Default)]
pub struct Pages {
    /// In page order.
    pub layouts: Vec<Layout>,
    /// The pages, from 1, that are pictures and wait for [`Pages::recognise`].
    pub scans: Vec<u32>,
    /// Why other pages could not be read.
    pub diagnostics: Vec<Diagnostic>,
}

/// Finds the tables of every page that has text, in parallel.
pub fn layouts(document: &Document, hints: &Hints) -> Pages {
    let outcomes = document.map_pages(|page| Ok((!page.is_scan()).then(|| layout(&page, hints))));
    let mut pages = Pages::default();
    for (number, outcome) in (1..).zip(outcomes) {
        match outcome {
            Ok(Some(layout)) => pages.layouts.push(layout),
            Ok(None) => pages.scans.push(number),
            Err(cause) => pages.diagnostics.push(cause),
        }
    }
    pages
}

fn layout(page: &Page, hints: &Hints) -> Layout {
    let mut layout = table::layout(page, &hints.areas);
    if hints.areas.is_empty() {
        timetable::redraw(page, &mut layout);
    }
    layout
}

impl Pages {
    /// Reads the scanned pages with OCR, and gives what it saw of them.
    pub fn recognise(&mut self, document: &Document, hints: &Hints) -> Vec<ocr::Scan> {
        let locales = hints.locale.map_or_else(|| Locale::all().collect(), |locale| vec![locale]);
        let models: Vec<_> = locales.into_iter().map(Locale::ocr_model).collect();
        let mut scans = Vec::new();
        for outcome in ocr::pages(document, &std::mem::take(&mut self.scans), &models) {
            match outcome {
                Ok(scan) => {
                    let place =
                        self.layouts.partition_point(|layout| layout.page < scan.page.number);
                    self.layouts.insert(place, layout(&scan.page, hints));
                    scans.push(scan);
                }
                // With no OCR program every page fails alike, and once is enough to say so.
                Err(cause)
                    if self.diagnostics.iter().any(|known| known.message == cause.message) => {}
                Err(cause) => self.diagnostics.push(cause),
            }
        }
        scans
    }

    /// Reads the records. A page that is damaged, or still a picture, is an error among the rest.
    pub fn read(&self, hints: &Hints) -> Reading {
        let unread = self.scans.iter().map(|&page| {
            Diagnostic::error("the page is a picture, and has not been through OCR").on_page(page)
        });
        let mut problems: Vec<_> = self.diagnostics.iter().cloned().chain(unread).collect();
        if self.layouts.is_empty() && !problems.is_empty() {
            return Reading::refused(problems);
        }
        let mut reading = super::read(&self.layouts, hints);
        problems.append(&mut reading.diagnostics);
        Reading { diagnostics: problems, ..reading }
    }
}
