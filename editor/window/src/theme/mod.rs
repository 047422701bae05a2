//! Colours by purpose. The values are in dark.ron and light.ron.

use std::sync::LazyLock;

use egui::Color32;
use serde::{Deserialize, Deserializer, de};

fn hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Color32, D::Error> {
    let text = String::deserialize(deserializer)?;
    Color32::from_hex(&text).map_err(|_| de::Error::custom(format!("`{text}` is not a colour")))
}

macro_rules! tokens {
    ($name:ident { $($(#[$meta:meta])* $token:ident,)* } $($field:ident: $type:ty)?) => {
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* #[serde(deserialize_with = "hex")] pub $token: Color32,)*
            $(pub $field: $type,)?
        }
    };
}

tokens!(Theme {
    /// Bars, and the gaps between panels.
    chrome,
    panel,
    /// Behind the graph, the timeline and the stage; also a text field.
    canvas,
    /// Nodes, cards and menus.
    raised,
    control,
    control_hovered,
    outline,
    grid,
    text,
    text_strong,
    text_weak,
    /// On the accent, or on a step's colour.
    text_on_color,
    accent,
    /// The outline of what is selected.
    selected,
    /// Behind a selected row or selected text.
    selected_fill,
    playhead,
    /// Around the steps that are playing.
    playing,
    flow_wire,
    time_wire,
    gate,
    error,
    warning,
    good,
    shadow,
} kinds: KindColors);

tokens!(KindColors {
    say,
    choice,
    sound,
    moving,
    place,
    show,
    animate,
    camera,
    fade,
    letterbox,
    wait_for,
    set,
    branch,
    call,
    template,
    goto,
    wait,
    timing,
});

impl Theme {
    pub fn of(dark: bool) -> &'static Self {
        // A test reads both files, so the fallback is never seen.
        static THEMES: LazyLock<[Theme; 2]> =
            LazyLock::new(|| FILES.map(|file| ron::from_str(file).unwrap_or_default()));
        &THEMES[usize::from(dark)]
    }
}

const FILES: [&str; 2] = [include_str!("light.ron"), include_str!("dark.ron")];

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG defines it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b]
            .map(egui::Rgba::from)
            .map(|c| 0.2126 * c.r() + 0.7152 * c.g() + 0.0722 * c.b() + 0.05);
        (a / b).max(b / a)
    }

    #[test]
    fn text_is_legible_in_both_themes() {
        for file in FILES {
            let theme: Theme = ron::from_str(file).unwrap();
            for text in [theme.text, theme.text_weak, theme.error, theme.warning] {
                for ground in [theme.panel, theme.raised, theme.canvas] {
                    assert!(contrast(text, ground) >= 4.5, "{text:?} on {ground:?}");
                }
            }
            for ground in [
                theme.kinds.say,
                theme.kinds.wait,
                theme.kinds.fade,
                theme.kinds.timing,
                theme.accent,
            ] {
                assert!(contrast(theme.text_on_color, ground) >= 4.5, "on {ground:?}");
            }
        }
    }
}
