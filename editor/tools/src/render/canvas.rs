//! The few things that the stage is painted with: shapes, pictures and blocks of text.

use vello_cpu::kurbo::{Affine, BezPath, Point, Rect, Shape, Stroke, Vec2};
use vello_cpu::{Glyph, RenderContext, Resources, Tint, TintMode};

use super::blit::blit;
use super::palette::{self, Color};
use super::pictures::{Cut, Pictures};
use super::text::{Block, Letter, Run, Typesetter};
use super::{Hit, HitTarget};

/// How closely curves are followed, in the units that they are drawn in.
pub const TOLERANCE: f64 = 0.05;

pub struct Canvas<'a> {
    pub context: &'a mut RenderContext,
    pub resources: &'a mut Resources,
    pub pictures: &'a mut Pictures,
    pub typesetter: &'a mut Typesetter,
    /// From the stage's pixels to the output's.
    pub to_pixels: Affine,
    /// From the units being drawn in to the stage's pixels.
    pub to_stage: Affine,
    /// The frame's time, which drives all that moves by itself.
    pub seconds: f64,
    pub hits: Vec<Hit>,
}

/// How a block of text is inked.
#[derive(Clone, Copy)]
pub struct Pen {
    /// For letters that no span colours.
    pub color: Color,
    /// Letters from this byte on are not drawn yet.
    pub typed: usize,
    /// Whether each letter gets a contrasting edge, to be read on any backdrop.
    pub outlined: bool,
    /// Whether spans' colours are ignored.
    pub plain: bool,
}

impl Pen {
    pub fn new(color: Color) -> Self {
        Self { color, typed: usize::MAX, outlined: false, plain: false }
    }
}

impl Canvas<'_> {
    fn transform(&self) -> Affine {
        self.to_pixels * self.to_stage
    }

    fn dip(&mut self, color: Color) {
        self.context.set_transform(self.transform());
        self.context.set_paint(color);
    }

    pub fn fill_rect(&mut self, rect: Rect, color: Color) {
        self.dip(color);
        self.context.fill_rect(&rect);
    }

    pub fn fill(&mut self, shape: &impl Shape, color: Color) {
        self.dip(color);
        self.context.fill_path(&shape.to_path(TOLERANCE));
    }

    pub fn stroke(&mut self, shape: &impl Shape, width: f64, color: Color) {
        self.dip(color);
        self.context.set_stroke(Stroke::new(width));
        self.context.stroke_path(&shape.to_path(TOLERANCE));
    }

    pub fn hit(&mut self, target: HitTarget, rect: Rect) {
        let Rect { x0, y0, x1, y1 } = self.to_stage.transform_rect_bbox(rect);
        self.hits.push(Hit { target, rect: [x0, y0, x1, y1] });
    }

    /// The bobbing arrow that asks for a click.
    pub fn click_marker(&mut self, at: Point, color: Color) {
        let at = at + Vec2::new(0.0, (self.seconds * 6.0).sin() * 2.0);
        let mut arrow = BezPath::new();
        arrow.move_to(at + (-6.0, -4.0));
        arrow.line_to(at + (6.0, -4.0));
        arrow.line_to(at + (0.0, 4.0));
        arrow.close_path();
        self.fill(&arrow, color);
    }

    /// Draws a picture over `rect`, multiplied by `tint`. `crisp` keeps its pixels square.
    pub fn picture(&mut self, cut: &Cut, rect: Rect, tint: Color, crisp: bool) {
        let Some(full) = self.pictures.get(cut) else { return };
        let [a, b, c, d, ..] = self.transform().as_coeffs();
        let across = a.hypot(b) * rect.width() / f64::from(full.width());
        let down = c.hypot(d) * rect.height() / f64::from(full.height());
        // Sampling skips pixels below half size, which shimmers.
        let halvings = (-across.max(down).log2()).clamp(0.0, 8.0) as u8;
        if let Some(pixmap) = self.pictures.get(&Cut { halvings, ..cut.clone() }) {
            let tint =
                (tint != Color::WHITE).then_some(Tint { color: tint, mode: TintMode::Multiply });
            let transform = self.transform();
            blit(self.context, transform, pixmap, rect, tint, crisp && across.min(down) >= 2.0);
        }
    }

    /// Draws a block with its top left at `origin`.
    pub fn text(&mut self, block: &Block, origin: Point, pen: Pen) {
        let passes: &[bool] = if pen.outlined { &[true, false] } else { &[false] };
        for (&is_edge, run) in passes.iter().flat_map(|p| block.runs.iter().map(move |r| (p, r))) {
            let typed = run.letters.iter().filter(|letter| letter.byte < pen.typed);
            let glyphs: Vec<_> = typed.map(|l| place(l, run, origin, self.seconds)).collect();
            let color = run.ink.color.filter(|_| !pen.plain).map_or(pen.color, palette::of);
            let edge = palette::against(color).with_alpha(color.components[3]);
            self.dip(if is_edge { edge } else { color });
            // A face with no bold of its own is thickened by a stroke.
            let stroke = if is_edge { 0.16 } else { 0.035 } * f64::from(run.size);
            self.context.set_stroke(Stroke::new(stroke));
            for is_stroke in [true, false] {
                let glyph_run = self.context.glyph_run(self.resources, &run.font);
                let mut glyph_run =
                    glyph_run.font_size(run.size).hint(false).normalized_coords(&run.coords);
                if let Some(degrees) = run.skew {
                    let slant = f64::from(degrees).to_radians().tan();
                    glyph_run = glyph_run.glyph_transform(Affine::skew(-slant, 0.0));
                }
                // A glyph that its font cannot draw is left blank.
                if is_stroke && (is_edge || run.embolden) {
                    _ = glyph_run.stroke_glyphs(glyphs.iter().copied());
                } else if !is_stroke && !is_edge {
                    _ = glyph_run.fill_glyphs(glyphs.iter().copied());
                }
            }
        }
    }
}

/// A letter's glyph where its wave and shake have it at this time. Joined letters move together.
fn place(letter: &Letter, run: &Run, origin: Point, seconds: f64) -> Glyph {
    let (mut at, size) = (origin + letter.at, f64::from(run.size));
    if run.ink.wave {
        let phase = letter.joined_to.map_or(letter.at.x / size * 1.3, |word| word as f64 * 0.2);
        at.y += (seconds * 7.0 - phase).sin() * size * 0.12;
    }
    if run.ink.shake {
        let beat = (seconds * 24.0).floor() + letter.joined_to.unwrap_or(letter.byte) as f64 * 7.31;
        at += Vec2::new((beat * 12.99).sin(), (beat * 78.23).sin()) * size * 0.06;
    }
    Glyph { id: letter.id, x: at.x as f32, y: at.y as f32 }
}
