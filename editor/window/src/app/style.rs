//! Turns the theme's tokens and the fonts into egui's style.

use std::sync::Arc;

use cuewire_assets::fonts;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke,
    TextStyle, vec2,
};

use crate::theme::Theme;

pub fn install(ctx: &Context) {
    ctx.set_fonts(font_definitions(Vec::new()));
    ctx.add_plugin(crate::widgets::ReadingOrder::default());
    for (kind, dark) in [(egui::Theme::Dark, true), (egui::Theme::Light, false)] {
        ctx.style_mut_of(kind, |style| apply(Theme::of(dark), style));
    }
}

/// Adds the system's fonts for the scripts that ours lack. Finding them takes a moment.
pub fn add_system_fonts(ctx: &Context) {
    let mut collection = fontique::Collection::new(fontique::CollectionOptions::default());
    let scripts =
        [(b"Hira", "ja"), (b"Hani", "zh-CN"), (b"Hang", "ko"), (b"Thai", "th"), (b"Deva", "hi")];
    let mut found: Vec<(fontique::SourceId, FontData)> = Vec::new();
    for (script, language) in scripts {
        let family =
            collection.fallback_families((fontique::Script::from_bytes(*script), language)).next();
        let font = family.and_then(|family| collection.family(family)?.default_font().cloned());
        // One collection file often serves all of Chinese, Japanese and Korean.
        if let Some(font) =
            font.filter(|font| found.iter().all(|(source, _)| *source != font.source().id()))
            && let Some(bytes) = font.load(None).filter(|bytes| is_font(bytes.data()))
        {
            found.push((
                font.source().id(),
                FontData { index: font.index(), ..FontData::from_owned(bytes.data().to_vec()) },
            ));
        }
    }
    ctx.set_fonts(font_definitions(found.into_iter().map(|(_, font)| font).collect()));
    ctx.request_repaint();
}

/// egui panics on a font that it cannot parse, and some systems have bitmap and Type 1 fonts.
fn is_font(bytes: &[u8]) -> bool {
    matches!(bytes, [0, 1, 0, 0, ..] | [b'O', b'T', b'T', b'O', ..] | [b't', b't', b'c', b'f', ..])
}

fn font_definitions(system: Vec<FontData>) -> FontDefinitions {
    let mut definitions = FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut definitions, egui_phosphor::Variant::Regular);
    let fallbacks = [FontData::from_static(fonts::fallback()[0])].into_iter().chain(system);
    let fallbacks: Vec<_> =
        fallbacks.enumerate().map(|(index, font)| (format!("fallback {index}"), font)).collect();
    let behind: Vec<String> = ["phosphor".to_owned()]
        .into_iter()
        .chain(fallbacks.iter().map(|(name, _)| name.clone()))
        .collect();
    let faces = [("regular", fonts::REGULAR), ("bold", fonts::BOLD)]
        .map(|(name, bytes)| (name.to_owned(), FontData::from_static(bytes)));
    definitions
        .font_data
        .extend(faces.into_iter().chain(fallbacks).map(|(name, font)| (name, Arc::new(font))));
    let emoji = ["NotoEmoji-Regular", "emoji-icon-font"]
        .map(str::to_owned)
        .into_iter()
        .filter(|name| definitions.font_data.contains_key(name));
    let behind: Vec<_> = behind.into_iter().chain(emoji).collect();
    for (family, face) in
        [(FontFamily::Proportional, "regular"), (FontFamily::Name("bold".into()), "bold")]
    {
        definitions
            .families
            .insert(family, [face.to_owned()].into_iter().chain(behind.clone()).collect());
    }
    definitions.families.entry(FontFamily::Monospace).or_default().extend(behind);
    definitions
}

fn apply(theme: &Theme, style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
        (TextStyle::Heading, crate::widgets::bold(16.0)),
    ]
    .into();
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 2.0);
    style.spacing.interact_size.y = 22.0;
    style.interaction.selectable_labels = false;
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (theme.panel, theme.raised);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (theme.canvas, theme.raised);
    (visuals.error_fg_color, visuals.warn_fg_color) = (theme.error, theme.warning);
    (visuals.hyperlink_color, visuals.weak_text_color) = (theme.accent, Some(theme.text_weak));
    visuals.window_stroke = Stroke::new(1.0, theme.outline);
    visuals.window_corner_radius = CornerRadius::same(8);
    visuals.window_shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: theme.shadow };
    visuals.popup_shadow = Shadow { offset: [0, 3], blur: 12, spread: 0, color: theme.shadow };
    visuals.selection.bg_fill = theme.selected_fill;
    visuals.selection.stroke = Stroke::new(1.0, theme.text_strong);
    // A blinking cursor would repaint a paused editor twice a second.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, theme.accent);
    let widgets = &mut visuals.widgets;
    for (widget, fill, text, outline) in [
        (&mut widgets.noninteractive, theme.panel, theme.text, theme.outline),
        (&mut widgets.inactive, theme.control, theme.text, Color32::TRANSPARENT),
        (&mut widgets.hovered, theme.control_hovered, theme.text_strong, theme.outline),
        (&mut widgets.active, theme.control_hovered, theme.text_strong, theme.accent),
        (&mut widgets.open, theme.control_hovered, theme.text_strong, theme.outline),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        (widget.bg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.0, outline), CornerRadius::same(4), 0.0);
    }
}
