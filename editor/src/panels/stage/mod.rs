//! The frame at the playhead.

mod picture;

use egui::{Rect, Ui, vec2};

use super::Cx;

#[derive(Default)]
pub struct StagePanel {
    picture: picture::Picture,
}

impl StagePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let Some(frame) = cx.bench.frame() else { return };
        let (room, (width, height)) = (ui.available_rect_before_wrap(), frame.camera().screen);
        let size = vec2(width.max(1) as f32, height.max(1) as f32);
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        ui.painter().rect_filled(room, 0, cx.theme.canvas);
        self.picture.paint(ui, cx, &frame, rect);
    }
}
