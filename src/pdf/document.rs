//! An open PDF, and the ways to its pages.

use std::fs::File;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use hayro_syntax::Pdf;

use super::font::Fonts;
use super::layers::Layers;
use super::{Image, Page, content, damaged, file, limits, render};
use crate::{Diagnostic, Result};

/// How many finished pages a thread may hold while an earlier one is still being read.
const PAGES_AHEAD: usize = 8;

/// An open PDF. Pages are read when asked for, and not kept.
pub struct Document {
    pdf: Pdf,
    layers: Layers,
    keeps_marks: bool,
}

impl Document {
    /// Opens a PDF held in memory. Most encrypted documents have the empty password.
    pub fn open(bytes: impl Into<Arc<Vec<u8>>>, password: &str) -> Result<Self> {
        without_panic(|| {
            let pdf = file::open(bytes.into(), password)?;
            Ok(Self { layers: Layers::new(&file::catalog(&pdf)), pdf, keeps_marks: false })
        })
    }

    /// Opens a PDF file. Errors name it.
    pub fn open_file(path: impl AsRef<Path>, password: &str) -> Result<Self> {
        let path = path.as_ref();
        let read = || {
            let file = File::open(path)?;
            let most = limits::FILE_BYTES as u64 + 1;
            let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
            file.take(most).read_to_end(&mut bytes).map(|_| bytes)
        };
        read()
            .map_err(|error| {
                Diagnostic::error(format!("cannot read the file: {error}")).hint("check its path")
            })
            .and_then(|bytes| Self::open(bytes, password))
            .map_err(|error| error.in_file(path.display()))
    }

    /// Makes its pages carry [`Page::marks`], which takes some time and only serves to give
    /// exactly Tabula's results.
    pub fn with_marks(self) -> Self {
        Self { keeps_marks: true, ..self }
    }

    /// At least one.
    pub fn page_count(&self) -> u32 {
        self.pdf.pages().len() as u32
    }

    /// When the document says that it was made.
    pub fn created(&self) -> Option<DateTime<Utc>> {
        let at = self.pdf.metadata().creation_date?;
        let local = NaiveDate::from_ymd_opt(at.year.into(), at.month.into(), at.day.into())?
            .and_hms_opt(at.hour.into(), at.minute.into(), at.second.into())?;
        let (hours, minutes) = (i64::from(at.utc_offset_hour), i64::from(at.utc_offset_minute));
        let offset = TimeDelta::minutes(hours * 60 + if hours < 0 { -minutes } else { minutes });
        Some((local - offset).and_utc())
    }

    /// Reads one page, counted from 1. For several, [`Document::for_pages`] is faster.
    pub fn page(&self, number: u32) -> Result<Page> {
        self.read(number, &mut Fonts::default())
    }

    /// Draws one page on white, at `dpi` pixels to 72 points.
    pub fn render(&self, number: u32, dpi: f32) -> Result<Image> {
        // The renderer has no limits of its own, so it only gets pages that are within ours.
        self.page(number)?;
        without_panic(|| render::render(self.source(number)?, dpi))
            .map_err(|error| error.on_page(number))
    }

    /// Runs `work` on the pages `numbers`, on as many threads as rayon is set to use, and gives
    /// each result to `deliver` on this thread, in order. Only a few results wait at any time.
    /// An error from `deliver` stops the rest.
    pub fn for_pages<T: Send, E>(
        &self,
        numbers: impl IntoIterator<Item = u32>,
        work: impl Fn(Page) -> Result<T> + Sync,
        deliver: impl FnMut(Result<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        let numbers: Vec<u32> = numbers.into_iter().collect();
        let threads = if numbers.len() > 1 { rayon::current_num_threads() } else { 1 };
        let threads = threads.min(numbers.len());
        // Fonts cannot move between threads, so each thread has a fixed share of the pages.
        let share = |first: usize| {
            let (mut fonts, work) = (Fonts::default(), &work);
            let numbers = numbers.iter().skip(first).step_by(threads.max(1));
            numbers.map(move |&number| self.read(number, &mut fonts).and_then(work))
        };
        if threads <= 1 {
            return share(0).try_for_each(deliver);
        }
        thread::scope(|scope| {
            let start = |first| {
                let (sender, results) = mpsc::sync_channel(PAGES_AHEAD);
                scope.spawn(move || share(first).all(|result| sender.send(result).is_ok()));
                results
            };
            let shares: Vec<_> = (0..threads).map(start).collect();
            shares.iter().cycle().map_while(|results| results.recv().ok()).try_for_each(deliver)
        })
    }

    /// The result of `work` on every page, in order. See [`Document::for_pages`].
    pub fn map_pages<T: Send>(&self, work: impl Fn(Page) -> Result<T> + Sync) -> Vec<Result<T>> {
        let mut results = Vec::new();
        let Ok(()) = self.for_pages(1..=self.page_count(), work, |result| {
            results.push(result);
            Ok::<_, std::convert::Infallible>(())
        });
        results
    }

    fn read<'a>(&'a self, number: u32, fonts: &mut Fonts<'a>) -> Result<Page> {
        let source = self.source(number)?;
        without_panic(|| content::read(source, &self.layers, fonts, self.keeps_marks))
            .map(|page| Page { number, ..page })
            .map_err(|error| error.on_page(number))
    }

    fn source(&self, number: u32) -> Result<&hayro_syntax::page::Page<'_>> {
        let page = number.checked_sub(1).and_then(|index| self.pdf.pages().get(index as usize));
        page.ok_or_else(|| {
            let last = self.page_count();
            Diagnostic::error(format!("there is no page {number}: the last page is {last}"))
        })
    }
}

/// A damaged file that trips the PDF library must fail alone, not with the whole process.
fn without_panic<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(damaged("its objects cannot be read")))
}
