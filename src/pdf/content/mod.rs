//! Interprets a page: its content streams, the forms that they draw, and its annotations.

mod operators;
mod state;

use std::borrow::Cow;
use std::rc::Rc;

use hayro_syntax::object::{Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page as Source, Resources};
use rustc_hash::FxHashMap;

use self::operators::Run;
use self::state::State;
use super::font::Fonts;
use super::layers::Layers;
use super::matrix::Matrix;
use super::sheet::{Clip, Sheet};
use super::{Marks, Page, damaged, limits, stream};
use crate::{Rect, Result};

/// What lasts for a whole page.
struct Interpreter<'a, 'd> {
    layers: &'d Layers,
    fonts: &'d mut Fonts<'a>,
    sheet: Sheet,
    /// The content of the forms met so far.
    forms: FxHashMap<ObjectIdentifier, Rc<[u8]>>,
    /// The forms being drawn, outermost first.
    open_forms: Vec<ObjectIdentifier>,
    /// The bytes interpreted so far; a form counts each time that it is drawn.
    bytes: usize,
}

pub fn read<'a>(
    source: &Source<'a>,
    layers: &Layers,
    fonts: &mut Fonts<'a>,
    keep_marks: bool,
) -> Result<Page> {
    let unit = user_unit(source);
    let (width, height) = source.render_dimensions();
    let paper = Rect::new(0.0, 0.0, width * unit, height * unit);
    if !(paper.width() + paper.height()).is_finite() {
        return Err(damaged("the page has no size"));
    }
    let upright = Matrix(source.initial_transform(true).as_coeffs().map(|n| n as f32 * unit));
    let state = State::new(upright, paper);

    let mut interpreter = Interpreter {
        layers,
        fonts,
        sheet: Sheet::new(paper.width(), paper.height()),
        forms: FxHashMap::default(),
        open_forms: Vec::new(),
        bytes: 0,
    };
    interpreter.sheet.marks = keep_marks.then(Marks::default);
    interpreter.run(&contents(source.raw())?, source.resources(), state.clone())?;
    let marks = interpreter.sheet.marks.take();
    for annotation in source.raw().get::<Array>("Annots").unwrap_or_default().filter_iter() {
        interpreter.draw_annotation(&annotation, source.resources(), &state)?;
    }
    Ok(Page { marks, ..interpreter.sheet.finish()? })
}

/// The points in one of a page's own units.
pub fn user_unit(source: &Source<'_>) -> f32 {
    source.raw().get::<f32>("UserUnit").filter(|&unit| unit > 0.0).unwrap_or(1.0)
}

/// A page's content streams, joined: an operator may have its operands in the one before.
fn contents<'a>(page: &Dict<'a>) -> Result<Cow<'a, [u8]>> {
    let missing = || damaged("part of the page's content is missing");
    match page.get("Contents") {
        Some(Object::Stream(only)) => stream::decode(&only),
        Some(Object::Array(parts)) => {
            let (mut joined, mut streams) = (Vec::new(), parts.iter::<Stream>());
            for _ in parts.raw_iter() {
                let part = stream::decode(&streams.next().ok_or_else(missing)?)?;
                if joined.is_empty() {
                    joined = part.into_owned();
                } else {
                    joined.extend_from_slice(&part);
                }
                joined.push(b'\n');
                check_size(joined.len())?;
            }
            Ok(joined.into())
        }
        Some(Object::Null(_)) => Ok(Cow::default()),
        _ if page.contains_key("Contents") => Err(missing()),
        _ => Ok(Cow::default()),
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::STREAM_BYTES {
        return Err(limits::too_many_bytes("the page's content inflates to", limits::STREAM_BYTES));
    }
    Ok(())
}

impl<'a> Interpreter<'a, '_> {
    fn run(&mut self, content: &[u8], resources: &Resources<'a>, state: State<'a>) -> Result<()> {
        self.bytes += content.len();
        check_size(self.bytes)?;
        Run::new(self, resources, state).interpret(content)
    }

    /// Draws a form or an image.
    fn draw(&mut self, object: &Stream<'a>, outer: &Resources<'a>, state: State<'a>) -> Result<()> {
        match object.dict().get::<Name>("Subtype").as_deref() {
            _ if self.layers.hide_object(object.dict()) => {}
            Some(b"Image") => self.sheet.add_image(state.image_bounds(), state.clip),
            Some(b"PS") => {}
            _ => self.draw_form(object, outer, state)?,
        }
        Ok(())
    }

    fn draw_form(
        &mut self,
        form: &Stream<'a>,
        outer: &Resources<'a>,
        mut state: State<'a>,
    ) -> Result<()> {
        let (id, dict) = (form.obj_id(), form.dict());
        if self.open_forms.contains(&id) {
            return Err(damaged("a form draws itself"));
        }
        if self.open_forms.len() == limits::FORM_DEPTH {
            return Err(limits::exceeded("forms are nested", limits::FORM_DEPTH, "deep"));
        }
        if !self.sheet.admit() {
            return Err(limits::too_many_objects());
        }
        let content = match self.forms.get(&id) {
            Some(content) => content.clone(),
            None => self.forms.entry(id).or_insert(stream::decode(form)?.into()).clone(),
        };

        state.to_page = form_matrix(dict).then(state.to_page);
        if let Some(bounds) = dict.get("BBox") {
            state.clip.narrow(Clip { bounds: state.to_page.bounds(bounds), exact: true });
        }
        if dict.contains_key("Group") {
            state.enter_group();
        }
        let own = dict.get("Resources").map(Resources::new);
        self.open_forms.push(id);
        self.run(&content, own.as_ref().unwrap_or(outer), state)?;
        self.open_forms.pop();
        Ok(())
    }

    /// Draws what a viewer shows of a filled-in field, a stamp or a note typed over the page.
    fn draw_annotation(
        &mut self,
        annotation: &Dict<'a>,
        resources: &Resources<'a>,
        page: &State<'a>,
    ) -> Result<()> {
        const HIDDEN_OR_NO_VIEW: u32 = 1 << 1 | 1 << 5;
        let hidden = annotation.get::<u32>("F").is_some_and(|flags| flags & HIDDEN_OR_NO_VIEW != 0);
        match appearance(annotation) {
            Some((form, placement)) if !hidden && !self.layers.hide_object(annotation) => {
                let mut state = page.clone();
                state.to_page = placement.then(page.to_page);
                state.fill.opacity = annotation.get("CA").unwrap_or(1.0);
                state.enter_group();
                self.draw_form(&form, resources, state)
            }
            _ => Ok(()),
        }
    }
}

fn form_matrix(form: &Dict<'_>) -> Matrix {
    form.get("Matrix").map_or(Matrix::IDENTITY, Matrix)
}

/// An annotation's normal appearance, and the map that fits it into the annotation's box.
pub fn appearance<'a>(annotation: &Dict<'a>) -> Option<(Stream<'a>, Matrix)> {
    let form = match annotation.get::<Dict>("AP")?.get("N")? {
        Object::Dict(states) => states.get(annotation.get::<Name>("AS")?)?,
        other => other.into_stream()?,
    };
    let from = form_matrix(form.dict()).bounds(form.dict().get("BBox")?);
    let to = Matrix::IDENTITY.bounds(annotation.get("Rect")?);
    let (x, y) = (to.width() / from.width(), to.height() / from.height());
    let placement = Matrix([x, 0.0, 0.0, y, to.left - from.left * x, to.top - from.top * y]);
    (x * y).is_normal().then_some((form, placement))
}
