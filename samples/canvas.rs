//! Draws small PDFs, for the samples and for tests. The same drawing always gives the same bytes.
//!
//! Coordinates are points from the top-left corner of the page, before its rotation.

#![allow(dead_code, unused_imports, reason = "the sample maker and the tests each use a part")]

use itertools::Itertools;
use letivo::Rect;
use letivo::pdf::{Color, Direction};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use unicode_normalization::UnicodeNormalization;

#[path = "grid.rs"]
mod grid;

pub use grid::{Grid, Rules};

/// Which part of a text lies at its anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// How text is set, in Helvetica.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub size: f32,
    pub bold: bool,
    pub color: Color,
    pub align: Align,
    pub direction: Direction,
}

impl Pen {
    /// Black, upright and aligned left.
    pub const fn new(size: f32) -> Self {
        let (color, direction) = (Color::BLACK, Direction::Right);
        Self { size, bold: false, color, align: Align::Left, direction }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub const fn turned(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// The distance between baselines.
    pub const fn leading(self) -> f32 {
        self.size * 1.2
    }

    /// The length of one line of text.
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|c| f32::from(advance(c, self.bold))).sum::<f32>() * self.size / 1000.0
    }

    /// The unit vector along a line of text, with `y` downwards.
    const fn along(self) -> (f32, f32) {
        match self.direction {
            Direction::Right => (1.0, 0.0),
            Direction::Down => (0.0, 1.0),
            Direction::Left => (-1.0, 0.0),
            Direction::Up => (0.0, -1.0),
        }
    }
}

/// One page.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub width: f32,
    pub height: f32,
    /// Further entries of the page's dictionary, such as `CropBox`.
    pub entries: Dictionary,
    content: Vec<u8>,
}

impl Canvas {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, entries: Dictionary::new(), content: Vec::new() }
    }

    pub fn a4() -> Self {
        Self::new(595.0, 842.0)
    }

    pub fn a4_landscape() -> Self {
        Self::new(842.0, 595.0)
    }

    /// Has viewers turn the page clockwise.
    pub fn rotate(&mut self, degrees: i32) -> &mut Self {
        self.entries.set("Rotate", degrees);
        self
    }

    /// Adds operators, in PDF's own coordinates. The fonts are `/F1` and the bold `/F2`.
    pub fn raw(&mut self, operators: impl AsRef<[u8]>) -> &mut Self {
        self.content.extend(operators.as_ref());
        self.content.push(b'\n');
        self
    }

    /// Sets text whose first baseline passes through `x`, `y`. A `\n` starts another line.
    pub fn text(&mut self, x: f32, y: f32, text: &str, pen: Pen) -> &mut Self {
        let (dx, dy) = pen.along();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty()) {
            let back = match pen.align {
                Align::Left => 0.0,
                Align::Center => pen.width(line) / 2.0,
                Align::Right => pen.width(line),
            };
            let down = index as f32 * pen.leading();
            let (x, y) = (x - dx * back - dy * down, self.height - (y - dy * back + dx * down));
            let (font, size, color) = (1 + u8::from(pen.bold), pen.size, operands(pen.color));
            let (rise, string) = (0.0 - dy, win_ansi(line));
            self.raw(format!(
                "q {color} rg BT /F{font} {size} Tf {dx} {rise} {dy} {dx} {x:.2} {y:.2} Tm {string} Tj ET Q"
            ));
        }
        self
    }

    /// Sets text in the middle of a box's height, and along it as the pen aligns.
    pub fn text_in(&mut self, bounds: Rect, text: &str, pen: Pen) -> &mut Self {
        /// The room left between text and the edge that it is aligned to, in points.
        const PADDING: f32 = 3.0;
        let (dx, dy) = pen.along();
        let reach = (dx.abs() * bounds.width() + dy.abs() * bounds.height()) / 2.0 - PADDING;
        let along = match pen.align {
            Align::Left => -reach,
            Align::Center => 0.0,
            Align::Right => reach,
        };
        let down = pen.size * 0.3 - (text.lines().count() as f32 - 1.0) * pen.leading() / 2.0;
        let x = bounds.center_x() + dx * along - dy * down;
        self.text(x, bounds.center_y() + dy * along + dx * down, text, pen)
    }

    /// Draws a thin black line.
    pub fn line(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) -> &mut Self {
        self.stroke((x1, y1), (x2, y2), 0.5, Color::BLACK)
    }

    pub fn stroke(
        &mut self,
        (x1, y1): (f32, f32),
        (x2, y2): (f32, f32),
        thickness: f32,
        color: Color,
    ) -> &mut Self {
        let (y1, y2, color) = (self.height - y1, self.height - y2, operands(color));
        self.raw(format!("q {color} RG {thickness} w {x1:.2} {y1:.2} m {x2:.2} {y2:.2} l S Q"))
    }

    /// Draws a box's edges, thin and black.
    pub fn outline(&mut self, bounds: Rect) -> &mut Self {
        self.raw(format!("q 0.5 w {} S Q", self.rectangle(bounds)))
    }

    pub fn fill(&mut self, bounds: Rect, color: Color) -> &mut Self {
        self.raw(format!("q {} rg {} f Q", operands(color), self.rectangle(bounds)))
    }

    /// A PDF of this page alone.
    pub fn pdf(&self) -> Vec<u8> {
        pdf(std::slice::from_ref(self))
    }

    fn rectangle(&self, bounds: Rect) -> String {
        let (x, y) = (bounds.left, self.height - bounds.bottom);
        format!("{x:.2} {y:.2} {:.2} {:.2} re", bounds.width(), bounds.height())
    }
}

/// A PDF of these pages.
pub fn pdf(pages: &[Canvas]) -> Vec<u8> {
    save(document(pages))
}

/// The resources that all pages of a [`document`] share.
pub const RESOURCES: ObjectId = (1, 0);

/// The objects of a PDF of these pages, uncompressed, for fixtures that change them.
pub fn document(pages: &[Canvas]) -> Document {
    let mut document = Document::with_version("1.4");
    let font = |name: &str| {
        dictionary! {
            "Type" => "Font", "Subtype" => "Type1", "BaseFont" => name, "Encoding" => "WinAnsiEncoding",
        }
    };
    let fonts = dictionary! { "F1" => font("Helvetica"), "F2" => font("Helvetica-Bold") };
    let resources = document.add_object(dictionary! { "Font" => fonts });
    let tree = document.new_object_id();
    let mut kids: Vec<Object> = Vec::new();
    for canvas in pages {
        let contents = document.add_object(Stream::new(Dictionary::new(), canvas.content.clone()));
        let media_box = [0.0, 0.0, canvas.width, canvas.height].map(Object::from).to_vec();
        let mut page = dictionary! {
            "Type" => "Page", "Parent" => tree, "MediaBox" => media_box,
            "Resources" => resources, "Contents" => contents,
        };
        for (key, value) in canvas.entries.iter() {
            page.set(key.clone(), value.clone());
        }
        kids.push(document.add_object(page).into());
    }
    let count = kids.len() as i64;
    document.set_object(tree, dictionary! { "Type" => "Pages", "Kids" => kids, "Count" => count });
    let catalog = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", catalog);
    document
}

/// The bytes of a document, with a plain cross-reference table.
pub fn save(mut document: Document) -> Vec<u8> {
    document.reference_table.cross_reference_type = lopdf::xref::XrefType::CrossReferenceTable;
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).expect("writing to memory succeeds");
    bytes
}

/// Text as an operand of `Tj`.
pub fn win_ansi(text: &str) -> String {
    let (bytes, _, unmappable) = encoding_rs::WINDOWS_1252.encode(text);
    assert!(!unmappable, "{text:?} has a character that WinAnsi lacks");
    format!("<{:02X}>", bytes.iter().format(""))
}

fn operands(Color(channels): Color) -> String {
    format!("{:.3}", channels.iter().map(|&channel| f32::from(channel) / 255.0).format(" "))
}

/// A character's width in Helvetica, in thousandths of the font size.
fn advance(character: char, bold: bool) -> u16 {
    const REGULAR: [u16; 95] = [
        278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556,
        556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722,
        722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722,
        667, 944, 667, 667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556,
        556, 222, 222, 500, 222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500,
        500, 334, 260, 334, 584,
    ];
    const BOLD: [u16; 95] = [
        278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556,
        556, 556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611, 975, 722, 722, 722,
        722, 667, 611, 778, 722, 278, 556, 722, 611, 833, 722, 778, 667, 778, 722, 667, 611, 722,
        667, 944, 667, 667, 611, 333, 278, 333, 584, 556, 333, 556, 611, 556, 611, 556, 333, 611,
        611, 278, 278, 556, 278, 889, 611, 611, 611, 611, 389, 556, 333, 611, 556, 778, 556, 556,
        500, 389, 280, 389, 584,
    ];
    match character {
        'º' => 365,
        'ª' => 370,
        'ì'..='ï' | '·' => 278,
        '—' | '…' => 1000,
        _ => {
            let letter = character.nfd().next().unwrap_or(character);
            let widths = if bold { &BOLD } else { &REGULAR };
            widths.get((letter as usize).wrapping_sub(32)).copied().unwrap_or(556)
        }
    }
}
