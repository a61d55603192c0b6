//! Pictures of pages to the same glyphs and rules that other pages give, by way of `tesseract`.
//!
//! Tesseract reads single lines well and tables badly. So each page is straightened, cleared of its
//! rules and cut into lines here, and Tesseract only sees the lines.

mod frame;
mod glyphs;
mod ink;
mod lines;
mod raster;
mod recognise;
mod rules;
mod shapes;
mod tesseract;
mod vote;

use std::sync::Arc;

use itertools::{Itertools, izip};
use rayon::prelude::*;

use super::{Color, Direction, Document, Font, Glyph, Image, Page, Rule};
use crate::{Diagnostic, Rect, Result};
use frame::{Frame, upright};
use lines::Line;
use raster::Raster;
use recognise::Models;
use shapes::Kinds;

/// The resolution that all lengths in pixels are meant for.
const DPI: f32 = 300.0;
/// The longest side of a page's picture, in pixels. Photographs often claim a huge paper size.
const MAX_SIDE: f32 = 4200.0;
/// The most pages that are held and compared at once, which bounds the memory.
const PAGES_AT_ONCE: usize = 64;
/// The most lines on a page. Six-point text in twenty columns has half as many.
const MAX_LINES: usize = 5000;

/// A page that was read from its picture.
#[derive(Clone, Debug)]
pub struct Scan {
    /// Its text and rules, where they lie once the page is straight and upright.
    pub page: Page,
    frame: Frame,
    /// The way that its text ran before it was turned.
    direction: Direction,
}

impl Scan {
    /// Straightens and turns a picture of the page, of any resolution, to fit [`Scan::page`].
    pub fn straighten(&self, image: &Image) -> Image {
        self.frame.apply(image, self.direction)
    }
}

/// Reads the pages `numbers` of a document from their pictures, and gives a result for each.
///
/// `languages` names the Tesseract models that may fit, such as `por`; of those installed, the one
/// that reads the document best is used. Pages that are read together correct one another.
pub fn pages(document: &Document, numbers: &[u32], languages: &[&str]) -> Vec<Result<Scan>> {
    let read = |numbers: &[u32]| -> Result<Vec<Result<Scan>>> {
        let models = Models::find(languages)?;
        let mut sheets: Vec<_> = numbers.par_iter().map(|&it| Sheet::new(document, it)).collect();
        let mut glyphs = recognise(&models, sheets.iter_mut().flatten().collect())?.into_iter();
        Ok(sheets.into_iter().map(|sheet| sheet?.scan(glyphs.next().unwrap_or_default())).collect())
    };
    let all = numbers
        .chunks(PAGES_AT_ONCE)
        .flat_map(|numbers| read(numbers).unwrap_or_else(|cause| vec![Err(cause); numbers.len()]));
    all.zip(numbers).map(|(scan, &number)| scan.map_err(|cause| cause.on_page(number))).collect()
}

/// The glyphs of each sheet.
fn recognise(models: &Models, mut sheets: Vec<&mut Sheet>) -> Result<Vec<Vec<Glyph>>> {
    models.orient(sheets.iter_mut().flat_map(|sheet| sheet.same_way_up()).collect())?;
    let lines = sheets.iter().flat_map(|sheet| &sheet.lines).collect_vec();
    let readings = models.read(&lines)?;
    let mut kinds = Kinds::default();
    let shapes = lines.iter().map(|line| kinds.cut(&line.picture)).collect_vec();
    let verdicts = vote::decide(&shapes, &readings, &kinds);
    let mut glyphs = izip!(lines, &shapes, &verdicts, glyphs::sizes(&shapes))
        .map(|(line, shapes, verdicts, size)| glyphs::of(line, shapes, verdicts, size));
    Ok(sheets.iter().map(|sheet| glyphs.by_ref().take(sheet.lines.len()).concat()).collect())
}

/// A straightened page, in pixels, cut into rules and unread lines.
struct Sheet {
    number: u32,
    /// Points to a pixel.
    scale: f32,
    frame: Frame,
    rules: Vec<Rect>,
    lines: Vec<Line>,
}

impl Sheet {
    fn new(document: &Document, number: u32) -> Result<Self> {
        let Page { width, height, .. } = document.page(number)?;
        let dpi = DPI.min(72.0 * MAX_SIDE / width.max(height));
        let page = Raster::grey(&document.render(number, dpi)?);
        let frame = Frame::of(&ink::outlines(&page));
        let (ink, edges) = ink::of(&frame.straighten(&page));
        let mut strokes = ink::strokes(&ink);
        let rules = rules::take(&mut strokes, &edges);
        let lines = lines::find(&strokes, &ink, &rules);
        if lines.len() > MAX_LINES {
            return Err(Diagnostic::error(format!(
                "the picture has over {MAX_LINES} separate marks"
            ))
            .hint("scan the page again, with less grain"));
        }
        Ok(Self { number, scale: 72.0 / dpi, frame, rules, lines })
    }

    /// The way that most of the text runs.
    fn direction(&self) -> Direction {
        let length = |way| {
            self.lines.iter().filter(move |it| it.direction == way).map(|it| it.picture.width)
        };
        let ways = [Direction::Down, Direction::Up, Direction::Left, Direction::Right];
        ways.into_iter().max_by_key(|&way| length(way).sum::<usize>()).unwrap_or_default()
    }

    /// The lines along the page's main axis as one group, and each line across it as another.
    fn same_way_up(&mut self) -> Vec<Vec<&mut Line>> {
        let direction = self.direction();
        let (main, others): (Vec<_>, Vec<_>) =
            self.lines.iter_mut().partition(|it| it.direction == direction);
        others.into_iter().map(|line| vec![line]).chain([main]).collect()
    }

    /// Turns the page upright, and measures it in points.
    fn scan(self, mut glyphs: Vec<Glyph>) -> Result<Scan> {
        // The blank back of a sheet has specks and punched holes, but nothing as long as a word.
        let is_word = |line: &Line| line.picture.width > 3 * line.picture.height;
        if glyphs.is_empty() && self.lines.iter().any(is_word) {
            return Err(Diagnostic::error("the page is a picture in which no text can be read")
                .hint("use a sharper scan, or the original PDF"));
        }
        let (direction, size) = (self.direction(), self.frame.size());
        let place = |bounds| {
            let Rect { left, top, right, bottom } = upright(bounds, size, direction);
            let [left, top, right, bottom] = [left, top, right, bottom].map(|it| it * self.scale);
            Rect::new(left, top, right, bottom)
        };
        for glyph in &mut glyphs {
            glyph.bounds = place(glyph.bounds);
            glyph.size *= self.scale;
            glyph.direction = frame::turned(glyph.direction, direction);
        }
        let rule = |&bounds| {
            let bounds = place(bounds);
            let horizontal = bounds.width() > bounds.height();
            let Rect { top, left, right, .. } =
                if horizontal { bounds } else { bounds.transposed() };
            Rule {
                horizontal,
                position: top,
                start: left,
                end: right,
                thickness: 0.5,
                color: Color::BLACK,
            }
        };
        let paper = place(Rect::new(0.0, 0.0, size.0, size.1));
        let page = Page {
            number: self.number,
            width: paper.width(),
            height: paper.height(),
            glyphs,
            fonts: vec![Arc::new(Font::default())],
            rules: self.rules.iter().map(rule).collect(),
            ..Page::default()
        };
        Ok(Scan { page, frame: self.frame, direction })
    }
}
