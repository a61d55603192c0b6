//! Pages as pictures.

use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use hayro_interpret::InterpreterSettings;
use hayro_syntax::object::{Dict, MaybeRef, Object};
use hayro_syntax::page::Page as Source;
use rustc_hash::FxHashSet;

use super::content;
use super::limits::{self, IMAGE_PIXELS};
use super::stream::{self, Failure};
use crate::{Diagnostic, Result};

/// The most bytes that a pixel of a picture takes, as CMYK.
const PIXEL_BYTES: usize = 4;

/// A picture of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green, blue and alpha for each pixel, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder
            .write_header()
            .and_then(|mut writer| {
                writer.write_image_data(&self.rgba).and_then(|()| writer.finish())
            })
            .map_err(|error| {
                Diagnostic::error(format!("cannot make the page's picture: {error}"))
            })?;
        Ok(bytes)
    }
}

pub fn render<'a>(source: &'a Source<'a>, dpi: f32) -> Result<Image> {
    let scale = dpi / 72.0 * content::user_unit(source);
    let (width, height) = source.render_dimensions();
    let (width, height) = (width * scale, height * scale);
    let sides = 1.0..f32::from(u16::MAX);
    if !(sides.contains(&width) && sides.contains(&height)) || width * height > IMAGE_PIXELS as f32
    {
        return Err(Diagnostic::error(format!(
            "at {dpi} dpi the page is {width:.0} by {height:.0} pixels; \
             the limits are 1 to {} a side and {IMAGE_PIXELS} in all",
            sides.end
        ))
        .hint("use another resolution"));
    }
    check_resources(source)?;

    let pixmap = hayro::render(
        source,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings { force_image_interpolation: true, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    let (width, height) = (pixmap.width().into(), pixmap.height().into());
    Ok(Image { width, height, rgba: pixmap.data_as_u8_slice().to_vec() })
}

/// Measures every stream that drawing the page could inflate, since hayro will not.
fn check_resources(source: &Source<'_>) -> Result<()> {
    let all = source.resources();
    let kinds = [&all.x_objects, &all.fonts, &all.patterns, &all.shadings, &all.ext_g_states];
    let kinds = kinds.into_iter().chain([&all.color_spaces]).cloned().map(Object::Dict);
    let annotations = stream::one_or_many(source.raw(), "Annots");
    let appearances = annotations.into_iter().filter_map(|a| content::appearance(&a.into_dict()?));
    let appearances = appearances.map(|(form, _)| Object::Stream(form));

    let mut pending: Vec<_> = kinds.chain(appearances).map(MaybeRef::NotRef).collect();
    let mut seen = FxHashSet::default();
    while let Some(next) = pending.pop() {
        let object = match next {
            MaybeRef::Ref(id) if seen.insert(id) => source.xref().get(id.into()),
            MaybeRef::Ref(_) => None,
            MaybeRef::NotRef(object) => Some(object),
        };
        match object {
            Some(Object::Array(items)) => pending.extend(items.raw_iter()),
            Some(Object::Dict(dict)) => pending.extend(dict.entries().map(|(_, value)| value)),
            Some(Object::Stream(data)) => {
                let limit = limits::STREAM_BYTES.max(pixels(data.dict())? * PIXEL_BYTES);
                let filters = stream::filters(data.dict());
                match stream::unfilter(data.raw_data(), &filters, limit) {
                    // Part of a scan would be read as a page with lessons missing.
                    Err(Failure::Corrupt) if !data.dict().contains_key("Width") => {}
                    other => _ = other?,
                }
                pending.push(MaybeRef::NotRef(Object::Dict(data.dict().clone())));
            }
            _ => {}
        }
    }
    Ok(())
}

/// None, unless the stream is a picture.
fn pixels(dict: &Dict<'_>) -> Result<usize> {
    let side = |key: &str| dict.get::<usize>(key).unwrap_or(0);
    let pixels = side("Width").checked_mul(side("Height")).filter(|&n| n <= IMAGE_PIXELS);
    pixels.ok_or_else(|| limits::exceeded("a picture has", IMAGE_PIXELS, "pixels"))
}
