//! Places the glyphs of a string on the page.

use super::font::{Face, Letters};
use super::matrix::{Matrix, Point};
use super::sheet::{Paint, Sheet};
use super::{Direction, Glyph};
use crate::{Rect, Result};

/// The text parameters of the graphics state.
#[derive(Clone, Copy)]
pub struct Typesetting {
    pub size: f32,
    pub char_spacing: f32,
    pub word_spacing: f32,
    /// The factor on widths.
    pub stretch: f32,
    pub leading: f32,
    pub rise: f32,
}

impl Default for Typesetting {
    fn default() -> Self {
        Self {
            size: 0.0,
            char_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
            rise: 0.0,
        }
    }
}

/// Sets the strings of one text operator, which share a font, a baseline and a colour.
pub struct Pen<'f, 'a> {
    face: &'f Face<'a>,
    settings: Typesetting,
    clip: Rect,
    origin: Point,
    /// The move on the page for one unit of text space along the line.
    step: Point,
    /// How far the pen has moved along the line, in text space.
    travelled: f32,
    /// What to add to the edges of a piece of baseline to get a glyph's box.
    reach: Rect,
    model: Glyph,
}

impl<'f, 'a> Pen<'f, 'a> {
    pub fn new(
        face: &'f Face<'a>,
        font: u16,
        settings: Typesetting,
        to_page: Matrix,
        paint: Paint,
    ) -> Self {
        let [a, b, c, d, ..] = to_page.0;
        let ((x, y), stretch) =
            if face.vertical { ((-c, -d), 1.0) } else { ((a, b), settings.stretch) };
        let size = (settings.size * face.em).abs() * to_page.area_scale() / (x * x + y * y).sqrt();
        let step = Point { x: x * stretch, y: y * stretch };

        let above = size * if face.vertical { 0.5 } else { Glyph::ASCENT };
        let below = size - above;
        let forward = |along: f32| along * settings.size >= 0.0;
        let (direction, reach) = match x.abs() >= y.abs() {
            true if forward(step.x) => (Direction::Right, Rect::new(0.0, -above, 0.0, below)),
            true => (Direction::Left, Rect::new(0.0, -below, 0.0, above)),
            false if forward(step.y) => (Direction::Down, Rect::new(-below, 0.0, above, 0.0)),
            false => (Direction::Up, Rect::new(-above, 0.0, below, 0.0)),
        };
        let model = Glyph {
            text: ' ',
            bounds: Rect::default(),
            size,
            font,
            color: paint.color,
            direction,
            hidden: false,
            doubtful: false,
        };
        let origin = to_page.apply(0.0, settings.rise);
        Self { face, settings, clip: paint.clip.bounds, origin, step, travelled: 0.0, reach, model }
    }

    /// Moves back by thousandths of the font size.
    pub fn kern(&mut self, amount: f32) {
        let back = amount / 1000.0 * self.settings.size;
        self.travelled -= if self.face.vertical { -back } else { back };
    }

    pub fn show(&mut self, string: &[u8], sheet: &mut Sheet) -> Result<()> {
        let Typesetting { size, char_spacing, word_spacing, .. } = self.settings;
        let face = self.face;
        sheet.make_room(string.len())?;
        face.decode(string, |symbol, is_space| {
            let width = if face.vertical { size } else { symbol.width * size };
            match &symbol.letters {
                Letters::One(letter) => self.place(*letter, self.travelled, width, sheet),
                Letters::Ligature(letters) => {
                    let each = width / letters.len() as f32;
                    for (index, &letter) in letters.iter().enumerate() {
                        self.place(letter, self.travelled + each * index as f32, each, sheet);
                    }
                }
            }
            let spacing = char_spacing + if is_space { word_spacing } else { 0.0 };
            self.travelled += width + if face.vertical { -spacing } else { spacing };
        })
    }

    /// The text matrix after all that was shown.
    pub fn advance(&self, matrix: Matrix) -> Matrix {
        match self.face.vertical {
            true => matrix.moved(0.0, -self.travelled),
            false => matrix.moved(self.travelled * self.settings.stretch, 0.0),
        }
    }

    #[inline]
    fn place(&self, text: char, start: f32, width: f32, sheet: &mut Sheet) {
        let (Self { origin, step, reach, .. }, end) = (self, start + width);
        let at = |along: f32| Point { x: origin.x + step.x * along, y: origin.y + step.y * along };
        let base = at(start).box_to(at(end));
        let bounds = Rect::new(
            base.left + reach.left,
            base.top + reach.top,
            base.right + reach.right,
            base.bottom + reach.bottom,
        );
        if (bounds.width() + bounds.height()).is_finite() && self.model.size > 0.0 {
            let hidden = !self.clip.holds_center_of(bounds);
            sheet.add_glyph(Glyph { text, bounds, hidden, ..self.model });
        }
    }
}
