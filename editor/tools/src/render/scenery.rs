//! Actors and overlays, with placeholders for those that have no picture yet.

use cuewire_runtime::{Actor, Camera, Drawable, Frame, Overlay, Picture, Side, Space, Transform};
use vello_cpu::kurbo::{Affine, Circle, Point, Rect, RoundedRect, Size};

use super::HitTarget;
use super::canvas::{Canvas, Pen};
use super::palette::{self, Color};
use super::pictures::{Cut, Sprite};
use super::text::Request;

/// A placeholder for an actor, in points.
const FIGURE: Size = Size::new(56.0, 96.0);
/// A placeholder for a picture, in points.
const CARD: Size = Size::new(200.0, 120.0);
/// Shapes and letters enlarged further than this are not worth tracing.
const LARGEST_SCALE: f64 = 500.0;

/// Where each actor on stage is, hidden ones too, in points: what bubbles point at.
pub type Heads<'a> = Vec<(&'a str, Rect)>;

/// Draws the drawables. `stage` is in pixels, and `point` is a point's size.
pub fn draw<'a>(canvas: &mut Canvas<'_>, frame: &Frame<'a>, stage: Rect, point: f64) -> Heads<'a> {
    let mut scenery = Scenery { canvas, camera: frame.camera(), stage, point };
    for drawable in frame.drawables() {
        match drawable {
            Drawable::Actor(actor) => scenery.actor(&actor),
            Drawable::Overlay(overlay) => scenery.overlay(&overlay),
            _ => {}
        }
    }
    let speakers = frame.lines().filter_map(|line| frame.actor(line.actor?));
    speakers
        .map(|actor| (actor.name, scenery.bounds(&actor).scale_from_origin(point.recip())))
        .collect()
}

struct Scenery<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    camera: Camera,
    stage: Rect,
    point: f64,
}

impl Scenery<'_, '_> {
    /// From a thing's own top left to the stage, for a thing of `size` in units of `unit` pixels.
    fn placing(&self, transform: &Transform, size: Size, unit: f64, mirrored: bool) -> Affine {
        let at = self.camera.to_screen(transform.position, transform.space);
        let zoom = unit * if transform.space == Space::World { self.camera.zoom } else { 1.0 };
        let across = transform.scale.0 * if mirrored { -zoom } else { zoom };
        Affine::translate((-transform.pivot.x * size.width, -transform.pivot.y * size.height))
            .then_scale_non_uniform(across, transform.scale.1 * zoom)
            .then_rotate(transform.rotation.to_radians())
            .then_translate((at.x, at.y).into())
    }

    /// Starts drawing in a thing's own units, unless nothing of it can be seen.
    fn enter(&mut self, placing: Affine, size: Size, target: HitTarget) -> bool {
        let bounds = placing.transform_rect_bbox(size.to_rect());
        // The margin is for rims and labels, which reach past the thing itself.
        let near = self.stage.inflate(self.point * 100.0, self.point * 100.0);
        let seen =
            bounds.is_finite() && bounds.overlaps(near) && placing.determinant().abs() > 1e-12;
        if seen {
            self.canvas.to_stage = placing;
            self.canvas.hit(target, size.to_rect());
        }
        seen
    }

    /// Draws shapes and letters as one translucent whole.
    fn traced(&mut self, opacity: f64, draw: impl FnOnce(&mut Canvas<'_>)) {
        if self.canvas.to_stage.as_coeffs()[..4].iter().any(|c| c.abs() > LARGEST_SCALE) {
            return;
        }
        if opacity < 1.0 {
            self.canvas.context.push_opacity_layer(opacity as f32);
        }
        draw(self.canvas);
        if opacity < 1.0 {
            self.canvas.context.pop_layer();
        }
    }

    fn sprite_of(&mut self, picture: Option<Picture<'_>>) -> Option<Sprite> {
        self.canvas.pictures.sprite(picture?)
    }

    fn bounds(&mut self, actor: &Actor<'_>) -> Rect {
        let sprite = self.sprite_of(actor.picture);
        let (size, unit) = sprite.map_or((FIGURE, self.point), |sprite| (sprite.size, 1.0));
        let placing = self.placing(&actor.transform, size, unit, actor.facing == Side::Left);
        placing.transform_rect_bbox(size.to_rect())
    }

    fn actor(&mut self, actor: &Actor<'_>) {
        let (transform, target) = (&actor.transform, HitTarget::Actor(actor.name.into()));
        let mirrored = actor.facing == Side::Left;
        if transform.opacity <= 0.0 {
            return;
        }
        if let Some(sprite) = self.sprite_of(actor.picture) {
            if self.enter(self.placing(transform, sprite.size, 1.0, mirrored), sprite.size, target)
            {
                self.sprite(&sprite, transform, actor.speaking);
            }
        } else if self.enter(self.placing(transform, FIGURE, self.point, false), FIGURE, target) {
            self.traced(transform.opacity, |canvas| figure(canvas, actor));
        }
    }

    fn sprite(&mut self, sprite: &Sprite, transform: &Transform, lit: bool) {
        let (scale, opacity) = (transform.scale.0.abs(), transform.opacity as f32);
        // Only pixel art is enlarged this much on purpose.
        let crisp = scale >= 2.0;
        if lit {
            let rim = (3.0 * self.point / scale).round().clamp(1.0, 16.0);
            let cut = Cut { rim: rim as u16, ..sprite.cut.clone() };
            let color = palette::SPEAKER_RIM.multiply_alpha(opacity.powi(4));
            self.canvas.picture(&cut, sprite.inked.inflate(rim, rim), color, crisp);
        }
        self.canvas.picture(&sprite.cut, sprite.inked, Color::WHITE.with_alpha(opacity), crisp);
    }

    fn overlay(&mut self, overlay: &Overlay<'_>) {
        let (transform, target) = (&overlay.transform, HitTarget::Overlay(overlay.step.into()));
        if transform.opacity <= 0.0 {
            return;
        }
        if let Some(text) = overlay.text {
            let room = (self.stage.width() * 0.92, f64::INFINITY);
            let block =
                self.canvas.typesetter.set(Request::whole(text, overlay.text_size, room).centred());
            if self.enter(self.placing(transform, block.size, 1.0, false), block.size, target) {
                let pen = Pen { outlined: true, ..Pen::new(palette::of(overlay.color)) };
                self.traced(transform.opacity, |canvas| canvas.text(&block, Point::ZERO, pen));
            }
        } else if let Some(sprite) = self.sprite_of(overlay.picture) {
            if self.enter(self.placing(transform, sprite.size, 1.0, false), sprite.size, target) {
                self.sprite(&sprite, transform, false);
            }
        } else if self.enter(self.placing(transform, CARD, self.point, false), CARD, target) {
            self.traced(transform.opacity, |canvas| card(canvas, overlay));
        }
    }
}

/// A pawn with the actor's name on it, and under it the file that could not be read.
fn figure(canvas: &mut Canvas<'_>, actor: &Actor<'_>) {
    let (color, middle) = (palette::for_name(actor.name), FIGURE.width / 2.0);
    let head = Circle::new((middle, 20.0), 19.0);
    let body =
        RoundedRect::new(1.0, 43.0, FIGURE.width - 1.0, FIGURE.height, (24.0, 24.0, 7.0, 7.0));
    let (edge, width) =
        if actor.speaking { (palette::SPEAKER_RIM, 7.0) } else { (palette::DARK_TEXT, 4.0) };
    canvas.stroke(&body, width, edge);
    canvas.stroke(&head, width, edge);
    canvas.fill(&body, color);
    canvas.fill(&head, color);
    let ahead = if actor.facing == Side::Left { -1.0 } else { 1.0 };
    for eye in [1.0, 11.0] {
        canvas.fill(&Circle::new((middle + eye * ahead, 19.0), 2.6), palette::DARK_TEXT);
    }
    tag(canvas, actor.name, Point::new(middle, 76.0), palette::TEXT);
    if let Some(picture) = actor.picture {
        tag(canvas, picture.path, Point::new(middle, FIGURE.height + 14.0), palette::MISSING);
    }
}

fn card(canvas: &mut Canvas<'_>, overlay: &Overlay<'_>) {
    let (shape, middle) = (CARD.to_rounded_rect(10.0), CARD.to_rect().center());
    canvas.fill(&shape, palette::OPTION.with_alpha(0.8));
    canvas.stroke(&shape, 2.0, palette::PANEL_EDGE);
    tag(canvas, overlay.step, middle - (0.0, 14.0), palette::TEXT);
    let path = overlay.picture.map_or("no picture", |picture| picture.path);
    tag(canvas, path, middle + (0.0, 14.0), palette::MISSING);
}

fn tag(canvas: &mut Canvas<'_>, label: &str, middle: Point, color: Color) {
    let block = canvas.typesetter.set(Request::plain(label, 14.0, (176.0, 20.0)).bold().centred());
    let rect = Rect::from_center_size(middle, block.size);
    canvas.fill(&rect.inflate(7.0, 2.0).to_rounded_rect(8.0), palette::PANEL);
    canvas.text(&block, rect.origin(), Pen::new(color));
}
