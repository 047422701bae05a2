//! Embedded fonts, so that a stage looks the same on every machine.
//!
//! Noto Sans is under the SIL Open Font License, and DejaVu under the Bitstream Vera licence.

pub const REGULAR: &[u8] = notosans::REGULAR_TTF;
pub const BOLD: &[u8] = notosans::BOLD_TTF;
pub const ITALIC: &[u8] = notosans::ITALIC_TTF;
pub const BOLD_ITALIC: &[u8] = notosans::BOLD_ITALIC_TTF;

/// Regular and bold faces for what the others lack: Arabic, Hebrew, arrows and symbols.
pub fn fallback() -> [&'static [u8]; 2] {
    [dejavu::sans::regular(), dejavu::sans::bold()]
}
