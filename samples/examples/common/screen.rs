//! Draws a frame's scenery, fitted into the window.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use cuewire_runtime::{
    Camera, Drawable, Frame, GateId, Picture, Region, Side, Space, Story, Transform,
};
use image::ImageDecoder;
use macroquad::prelude::*;

use super::dialogue;
use super::text::Fonts;

pub struct Screen {
    textures: HashMap<String, Texture2D>,
    pub(super) fonts: Fonts,
}

pub(super) fn color(color: cuewire_runtime::Color) -> Color {
    Color::from_rgba(color.r, color.g, color.b, color.a)
}

/// Where a picture's pivot goes, and how the picture is turned and stretched about it.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub at: Vec2,
    pub pivot: Vec2,
    /// Negative across to mirror.
    pub scale: Vec2,
    pub radians: f32,
}

impl Placing {
    pub fn of(transform: &Transform, facing: Side, camera: &Camera) -> Self {
        let at = camera.to_screen(transform.position, transform.space);
        let zoom = if transform.space == Space::World { camera.zoom } else { 1.0 };
        let mirror = if facing == Side::Left { -1.0 } else { 1.0 };
        Self {
            at: dvec2(at.x, at.y).as_vec2(),
            pivot: dvec2(transform.pivot.x, transform.pivot.y).as_vec2(),
            scale: (dvec2(transform.scale.0 * mirror, transform.scale.1) * zoom).as_vec2(),
            radians: transform.rotation.to_radians() as f32,
        }
    }
}

impl Screen {
    pub fn load(story: &Story, root: &Path) -> Result<Self, Box<dyn Error>> {
        let kinds = [".png", ".jpg", ".jpeg", ".jfif", ".webp"];
        let textures = super::load_assets(story, root, &kinds, upright_texture)?;
        Ok(Self { textures, fonts: Fonts::load()? })
    }

    /// Draws all of a frame, and returns the open option that the mouse points at.
    pub fn draw(&self, frame: &Frame<'_>) -> Option<(GateId, usize)> {
        let camera = frame.camera();
        let stage = uvec2(camera.screen.0, camera.screen.1).as_vec2();
        let mouse = fit_into_window(stage);
        draw_rectangle(0.0, 0.0, stage.x, stage.y, color(frame.background()));
        for drawable in frame.drawables() {
            self.drawable(&drawable, frame);
        }
        let bar = stage.y * frame.letterbox() as f32;
        draw_rectangle(0.0, 0.0, stage.x, bar, BLACK);
        draw_rectangle(0.0, stage.y - bar, stage.x, bar, BLACK);
        draw_rectangle(0.0, 0.0, stage.x, stage.y, color(frame.fade()));
        dialogue::draw(self, frame, stage, mouse)
    }

    /// Writes a row of help at the stage's top left.
    pub fn hint(&self, text: &str) {
        let width = self.label_width(text, 15.0) + 24.0;
        draw_rectangle(0.0, 0.0, width, 30.0, BLACK.with_alpha(0.6));
        self.fonts.label(text, vec2(12.0, 6.0), 15.0, LIGHTGRAY);
    }

    /// Begins a picture of the game's own, and returns the mouse's place in the stage's pixels.
    pub fn begin(&self, stage: Vec2) -> Vec2 {
        fit_into_window(stage)
    }

    pub fn texture(&self, path: &str) -> Option<&Texture2D> {
        self.textures.get(path)
    }

    pub fn label(&self, text: &str, at: Vec2, size: f32, color: Color) {
        self.fonts.label(text, at, size, color);
    }

    pub fn label_width(&self, text: &str, size: f32) -> f32 {
        self.fonts.label_width(text, size)
    }

    fn drawable(&self, drawable: &Drawable<'_>, frame: &Frame<'_>) {
        let (transform, facing, picture) = match drawable {
            Drawable::Actor(actor) => (actor.transform, actor.facing, actor.picture),
            Drawable::Overlay(overlay) => (overlay.transform, Side::Right, overlay.picture),
            _ => return,
        };
        let placing = Placing::of(&transform, facing, &frame.camera());
        let opacity = transform.opacity as f32;
        if let Some(picture) = picture {
            self.picture(picture, placing, WHITE.with_alpha(opacity));
        } else if let Drawable::Overlay(overlay) = drawable
            && let Some(text) = overlay.text
        {
            let size = overlay.text_size as f32 * placing.scale.y;
            let page = self.fonts.wrap(text, 0..text.plain.len(), size, f32::INFINITY);
            let ink = color(overlay.color).with_alpha(opacity);
            page.draw(placing.at - page.size * placing.pivot, usize::MAX, ink, frame.time());
        }
    }

    /// The size that a picture's pivot is measured on.
    pub(super) fn size_of(&self, picture: Picture<'_>) -> Vec2 {
        let whole = || self.textures.get(picture.path).map_or(Vec2::ONE, Texture2D::size);
        picture.region.map_or_else(whole, |region| UVec2::from(region.size).as_vec2())
    }

    pub(super) fn picture(&self, picture: Picture<'_>, placing: Placing, tint: Color) {
        self.part(picture, picture.region, placing, tint);
        picture.upper_layers().for_each(|layer| self.part(picture, Some(layer), placing, tint));
    }

    fn part(&self, picture: Picture<'_>, region: Option<Region>, placing: Placing, tint: Color) {
        let Some(texture) = self.textures.get(picture.path) else { return };
        let source = region.map(|region| {
            let [x, y, width, height] = region.rect.map(|n| n as f32);
            Rect::new(x, y, width, height)
        });
        let offset = region.map_or(Vec2::ZERO, |r| UVec2::from(r.offset).as_vec2());
        let corner = placing.at + (offset - self.size_of(picture) * placing.pivot) * placing.scale;
        let params = DrawTextureParams {
            dest_size: Some(source.map_or(texture.size(), |rect| rect.size()) * placing.scale),
            source,
            rotation: placing.radians,
            pivot: Some(placing.at),
            ..DrawTextureParams::default()
        };
        draw_texture_ex(texture, corner.x, corner.y, tint, params);
    }
}

/// A photo is stored as the camera was held, and its EXIF says how to turn it.
fn upright_texture(file: Vec<u8>) -> image::ImageResult<Texture2D> {
    let reader = image::ImageReader::new(std::io::Cursor::new(file)).with_guessed_format()?;
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut picture = image::DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    Ok(Texture2D::from_rgba8(width, height, &picture.into_rgba8()))
}

/// Makes drawing count in the stage's pixels, and returns the mouse's place in them.
fn fit_into_window(stage: Vec2) -> Vec2 {
    let window = vec2(screen_width(), screen_height());
    let scale = (window / stage).min_element();
    let corner = (window - stage * scale) / 2.0;
    let [at, size] = [corner, stage * scale].map(|v| (v * screen_dpi_scale()).as_ivec2());
    set_default_camera();
    clear_background(BLACK);
    set_camera(&Camera2D {
        target: stage / 2.0,
        zoom: 2.0 / stage,
        viewport: Some((at.x, at.y, size.x, size.y)),
        ..Camera2D::default()
    });
    (Vec2::from(mouse_position()) - corner) / scale
}
