//! The rendered frame as a texture, drawn again only when it would differ.

use cuewire_runtime::Frame;
use cuewire_shared::Time;
use cuewire_tools::render::Hit;
use cuewire_workbench::Playtest;
use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};

use crate::context::Cx;

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    time: Time,
    width: u32,
    preview: u64,
    files: u64,
    live_inputs: Option<u64>,
}

#[derive(Default)]
pub struct Picture {
    drawn: Option<(Stamp, TextureHandle)>,
    /// Back to front.
    pub hits: Vec<Hit>,
    pub renders: u64,
}

impl Picture {
    pub fn paint(&mut self, ui: &Ui, cx: &mut Cx<'_>, frame: &Frame<'_>, rect: Rect) {
        let (counters, density) = (cx.bench.counters(), ui.pixels_per_point());
        // Only a camera in mid-drag makes the picture larger than the panel.
        let width = (rect.width().min(ui.max_rect().width()) * density).round().max(1.0) as u32;
        let stamp = Stamp {
            time: frame.time(),
            width,
            preview: counters.preview,
            files: counters.files,
            live_inputs: cx.bench.playtest().map(Playtest::inputs),
        };
        if self.drawn.as_ref().is_none_or(|(drawn, _)| *drawn != stamp) {
            let scale = f64::from(width) / f64::from(frame.camera().screen.0.max(1));
            let rendered = cx.media.renderer.render(frame, scale);
            let size = [rendered.width as usize, rendered.height as usize];
            let image = ColorImage::from_rgba_premultiplied(size, &rendered.rgba);
            let texture = match self.drawn.take() {
                Some((_, mut texture)) => {
                    texture.set(image, TextureOptions::LINEAR);
                    texture
                }
                None => ui.ctx().load_texture("stage", image, TextureOptions::LINEAR),
            };
            (self.drawn, self.hits) = (Some((stamp, texture)), rendered.hits);
            self.renders += 1;
        }
        if let Some((_, texture)) = &self.drawn {
            // On whole pixels, or the text would blur.
            let size = rect.size().round_to_pixels(density);
            let rect = Rect::from_min_size(rect.min.round_to_pixels(density), size);
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
        }
    }
}
