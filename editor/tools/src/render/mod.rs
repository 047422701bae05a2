//! Draws a [`Frame`] on the CPU, for the window and for export alike.

mod blit;
mod bubbles;
mod burn_in;
mod canvas;
mod decode;
mod dialogue_box;
mod fonts;
mod glyphs;
mod hyphens;
mod menu;
mod palette;
mod pictures;
mod scenery;
mod text;

use std::path::Path;

use cuewire_runtime::Frame;
use cuewire_shared::limits;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use vello_cpu::kurbo::{Affine, Rect, Size};
use vello_cpu::{PixmapMut, RenderContext, Resources};

use canvas::Canvas;
use pictures::Pictures;
use text::Typesetter;

pub use burn_in::BurnIn;
pub use decode::{find_damage, load_picture};
pub use fonts::reads_from_right;
pub use glyphs::GlyphCheck;

/// Holds the fonts, and the pictures and texts of recent frames.
pub struct Renderer {
    context: RenderContext,
    resources: Resources,
    pictures: Pictures,
    typesetter: Typesetter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rendered {
    pub width: u32,
    pub height: u32,
    /// Row after row, all opaque.
    pub rgba: Vec<u8>,
    /// Back to front.
    pub hits: Vec<Hit>,
}

/// Where something was drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub target: HitTarget,
    /// Left, top, right and bottom in the stage's pixels, whatever the scale.
    pub rect: [f64; 4],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum HitTarget {
    /// By the actor's name.
    Actor(String),
    /// By the step's name.
    Overlay(String),
    /// By the step's name; a choice's box counts as a line.
    Line(String),
    /// By the option's index, from 0, hidden ones counted too.
    Option(usize),
}

impl Renderer {
    /// `root` is the project's folder.
    pub fn new(root: &Path) -> Self {
        Self {
            context: RenderContext::new(1, 1),
            resources: Resources::new(),
            pictures: Pictures::new(root),
            typesetter: Typesetter::new(root),
        }
    }

    /// Reads each picture and font again when it is next drawn.
    pub fn forget_files(&mut self) {
        self.typesetter.forget_files();
        self.pictures.forget();
    }

    /// Draws `scale` pixels for each of the stage's, as far as a picture's largest size allows.
    pub fn render(&mut self, frame: &Frame<'_>, scale: f64) -> Rendered {
        let stage = stage_size(frame);
        let largest = f64::from(limits::PICTURE_SIDE) / stage.max_side();
        let scale = if scale.is_nan() { 1.0 } else { scale }.min(largest);
        let size = [stage.width, stage.height].map(|s| (s * scale).round().max(1.0) as u16);
        self.render_sized(frame, size, &BurnIn::default())
    }

    /// Stretches the stage over a picture of this width and height, neither of them 0.
    pub(crate) fn render_sized(
        &mut self,
        frame: &Frame<'_>,
        [width, height]: [u16; 2],
        burn_in: &BurnIn,
    ) -> Rendered {
        let stage = stage_size(frame);
        self.typesetter.set_locale(frame.locale(), frame.fonts());
        if (self.context.width(), self.context.height()) == (width, height) {
            self.context.reset();
        } else {
            self.context = RenderContext::new(width, height);
        }
        let mut canvas = Canvas {
            context: &mut self.context,
            resources: &mut self.resources,
            pictures: &mut self.pictures,
            typesetter: &mut self.typesetter,
            to_pixels: Affine::scale_non_uniform(
                f64::from(width) / stage.width,
                f64::from(height) / stage.height,
            ),
            to_stage: Affine::IDENTITY,
            seconds: frame.time().as_secs_f64(),
            hits: Vec::new(),
        };
        paint(&mut canvas, frame, stage);
        burn_in.draw(&mut canvas, (stage / point_size(stage)).to_rect());
        let hits = canvas.hits;
        let mut rgba = vec![0; usize::from(width) * usize::from(height) * 4];
        self.context.flush();
        if let Some(target) = PixmapMut::new(width, height, &mut rgba) {
            self.context.render(target, &mut self.resources);
        }
        Rendered { width: width.into(), height: height.into(), rgba, hits }
    }
}

fn stage_size(frame: &Frame<'_>) -> Size {
    let (width, height) = frame.camera().screen;
    Size::new(width.max(1).into(), height.max(1).into())
}

/// Dialogue is measured in points: pixels of a 960 by 540 stage. This gives a point's size.
fn point_size(stage: Size) -> f64 {
    (stage.area() / (960.0 * 540.0)).sqrt().min(stage.width / 720.0).min(stage.height / 400.0)
}

fn paint(canvas: &mut Canvas<'_>, frame: &Frame<'_>, stage: Size) {
    let (whole, point) = (stage.to_rect(), point_size(stage));
    canvas.fill_rect(whole.inflate(1.0, 1.0), palette::of(frame.background()).with_alpha(1.0));
    let heads = scenery::draw(canvas, frame, whole, point);

    canvas.to_stage = Affine::IDENTITY;
    let bar = stage.height * frame.letterbox();
    if bar > 0.0 {
        canvas.fill_rect(Rect { y1: bar, ..whole }, palette::BLACK);
        canvas.fill_rect(Rect { y0: stage.height - bar, ..whole }, palette::BLACK);
    }
    if frame.fade().a > 0 {
        canvas.fill_rect(whole, palette::of(frame.fade()));
    }

    canvas.to_stage = Affine::scale(point);
    let screen = (stage / point).to_rect();
    let box_top = dialogue_box::draw(canvas, frame, screen);
    let subtitles_top = bubbles::subtitles(canvas, frame, Rect { y1: box_top, ..screen });
    bubbles::bubbles(canvas, frame, &heads, Rect { y1: subtitles_top, ..screen });
}

impl Rendered {
    pub fn png(&self) -> Vec<u8> {
        let (mut file, kind) = (Vec::new(), image::ExtendedColorType::Rgba8);
        // Writing to memory fails only for a size of 0, which `render` never gives.
        _ = PngEncoder::new(&mut file).write_image(&self.rgba, self.width, self.height, kind);
        file
    }
}
