//! A file's small picture, as fields and lists show it.

use cuewire_shared::asset_path::AssetKind;
use egui::{Align2, FontId, Rect, Ui};

use crate::context::Cx;
use crate::icons;

pub(super) fn is_sound(path: &str) -> bool {
    AssetKind::of(path) == Some(AssetKind::Sound)
}

/// Paints a picture small, or else an icon for what the file is.
pub fn paint_thumbnail(ui: &Ui, cx: &mut Cx<'_>, rect: Rect, path: &str) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    ui.painter().rect_filled(rect, 3, cx.theme.canvas);
    let thumbnail = cx.media.thumbnails.get(path);
    if let Some(texture) = thumbnail.as_ref().and_then(|thumbnail| thumbnail.texture.as_ref()) {
        let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
        return egui::Image::new(texture).paint_at(ui, Rect::from_center_size(rect.center(), size));
    }
    let (icon, color) = match thumbnail {
        Some(thumbnail) if thumbnail.is_broken => (icons::WARNING, cx.theme.warning),
        _ if is_sound(path) => (icons::PLAY, cx.theme.kinds.sound),
        _ => (icons::IMAGE, cx.theme.text_weak),
    };
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(14.0),
        color,
    );
}
