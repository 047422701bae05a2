//! The stage's own colours. They belong to the picture, so the editor's theme leaves them alone.

pub use vello_cpu::peniko::Color;

pub const BLACK: Color = Color::BLACK;
pub const SHADOW: Color = Color::from_rgba8(0, 0, 0, 70);
pub const PANEL: Color = Color::from_rgba8(0x12, 0x15, 0x26, 238);
pub const PANEL_EDGE: Color = Color::from_rgb8(0x8d, 0x98, 0xc4);
pub const TEXT: Color = Color::from_rgb8(0xf6, 0xf4, 0xee);
pub const DARK_TEXT: Color = Color::from_rgb8(0x1d, 0x1b, 0x2b);
pub const CLOSED_TEXT: Color = Color::from_rgb8(0x7c, 0x81, 0x99);
pub const OPTION: Color = Color::from_rgb8(0x2c, 0x33, 0x57);
pub const CLOSED_OPTION: Color = Color::from_rgb8(0x1b, 0x1e, 0x31);
pub const COUNTDOWN: Color = Color::from_rgb8(0xff, 0xc8, 0x57);
pub const COUNTDOWN_LOW: Color = Color::from_rgb8(0xf2, 0x64, 0x5a);
pub const BUBBLE: Color = Color::from_rgb8(0xff, 0xfc, 0xf2);
pub const SUBTITLE_BACK: Color = Color::from_rgba8(0, 0, 0, 175);
pub const SPEAKER_RIM: Color = Color::from_rgba8(0xff, 0xf4, 0xc9, 225);
pub const UNLIT: Color = Color::from_rgb8(0x8e, 0x90, 0xa8);
pub const MISSING: Color = Color::from_rgb8(0xf2, 0x64, 0x5a);

pub fn of(color: cuewire_runtime::Color) -> Color {
    Color::from_rgba8(color.r, color.g, color.b, color.a)
}

/// Whichever of the light and the dark text colour stands out against `other`.
pub fn against(other: Color) -> Color {
    let [r, g, b, _] = other.components;
    if 0.3 * r + 0.59 * g + 0.11 * b > 0.45 { DARK_TEXT } else { TEXT }
}

/// A colour for someone who has none; a name always gets the same.
pub fn for_name(name: &str) -> Color {
    const COLORS: [(u8, u8, u8); 6] = [
        (0x6f, 0x9b, 0xff),
        (0xff, 0x9a, 0x52),
        (0x8f, 0xd6, 0x6a),
        (0xb4, 0x9a, 0xff),
        (0x4f, 0xd6, 0xd2),
        (0xff, 0xc8, 0x57),
    ];
    let hash =
        name.bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let (r, g, b) = COLORS[hash as usize % COLORS.len()];
    Color::from_rgb8(r, g, b)
}
