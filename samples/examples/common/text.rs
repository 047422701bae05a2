//! Text with Cuewire's spans, letter by letter. It suits scripts that need no shaping.

use std::ops::Range;

use cuewire_runtime::{Text, Time};
use macroquad::prelude::*;

use super::screen::color;

/// Letters are drawn from one rasterised size, so that resizing the window makes no new ones.
const RASTER: u16 = 40;
const ROW_HEIGHT: f32 = 1.3;

pub struct Fonts {
    regular: Font,
    bold: Font,
    italic: Font,
}

/// Wrapped whole before it is typed, so that no word jumps to the next row.
pub struct Page<'a> {
    text: Text<'a>,
    font_size: f32,
    /// Each letter's bytes, face and top left.
    letters: Vec<(Range<usize>, &'a Font, Vec2)>,
    pub size: Vec2,
}

fn span_at<'a>(text: Text<'a>, tag: &str, byte: usize) -> Option<&'a cuewire_runtime::Span> {
    text.spans.iter().rfind(|span| span.tag == tag && span.bytes.contains(&byte))
}

fn write(text: &str, font: &Font, at: Vec2, size: f32, color: Color) {
    let font_scale = size / f32::from(RASTER);
    let params =
        TextParams { font: Some(font), font_size: RASTER, font_scale, color, ..Default::default() };
    draw_text_ex(text, at.x, at.y + size, params);
}

impl Fonts {
    pub fn load() -> Result<Self, macroquad::Error> {
        Ok(Self {
            regular: load_ttf_font_from_bytes(notosans::REGULAR_TTF)?,
            bold: load_ttf_font_from_bytes(notosans::BOLD_TTF)?,
            italic: load_ttf_font_from_bytes(notosans::ITALIC_TTF)?,
        })
    }

    /// One bold row, with its top left at `at`.
    pub fn label(&self, text: &str, at: Vec2, size: f32, color: Color) {
        write(text, &self.bold, at, size, color);
    }

    pub fn label_width(&self, text: &str, size: f32) -> f32 {
        measure_text(text, Some(&self.bold), RASTER, size / f32::from(RASTER)).width
    }

    pub fn wrap<'a>(
        &'a self,
        text: Text<'a>,
        page: Range<usize>,
        size: f32,
        width: f32,
    ) -> Page<'a> {
        let face = |byte| match (span_at(text, "b", byte), span_at(text, "i", byte)) {
            (Some(_), _) => &self.bold,
            (_, Some(_)) => &self.italic,
            _ => &self.regular,
        };
        let advance =
            |text, font| measure_text(text, Some(font), RASTER, size / f32::from(RASTER)).width;
        let (mut letters, mut pen, mut widest, mut byte) =
            (Vec::new(), Vec2::ZERO, 0.0_f32, page.start);
        let next_row = |pen: Vec2| vec2(0.0, pen.y + size * ROW_HEIGHT);
        for word in text.plain[page].split_inclusive([' ', '\n']) {
            if pen.x > 0.0 && pen.x + advance(word.trim_end(), face(byte)) > width {
                pen = next_row(pen);
            }
            for letter in word.split_inclusive(|_| true) {
                if letter == "\n" {
                    pen = next_row(pen);
                } else {
                    letters.push((byte..byte + letter.len(), face(byte), pen));
                    pen.x += advance(letter, face(byte));
                }
                (widest, byte) = (widest.max(pen.x), byte + letter.len());
            }
        }
        Page { text, font_size: size, letters, size: vec2(widest, next_row(pen).y) }
    }
}

impl Page<'_> {
    /// Draws the letters before the byte `typed`.
    pub fn draw(&self, origin: Vec2, typed: usize, ink: Color, time: Time) {
        let seconds = time.as_secs_f64() as f32;
        for (bytes, font, at) in self.letters.iter().take_while(|(bytes, ..)| bytes.start < typed) {
            let (span, place) = (|tag| span_at(self.text, tag, bytes.start), bytes.start as f32);
            let own = span("color")
                .and_then(|span| cuewire_runtime::Color::parse(span.value.as_deref()?));
            let wave = span("wave").map_or(0.0, |_| (seconds * 7.0 - place * 0.7).sin() * 2.5);
            let shake = span("shake")
                .map_or(Vec2::ZERO, |_| Vec2::from_angle(seconds * 60.0 + place * 2.4));
            let (at, ink) =
                (origin + *at + shake + vec2(0.0, wave), own.map_or(ink, color).with_alpha(ink.a));
            write(&self.text.plain[bytes.clone()], font, at, self.font_size, ink);
        }
    }
}
