//! A paragraph as one letter for each character, in the order typed.
//!
//! egui shapes a text in one direction, and loses count of the characters of a right-to-left one.
//! So it is given a word or a sign at a time, and its glyphs are matched with the characters here.

use egui::epaint::text::{FontsView, Glyph};
use egui::epaint::{Vertex, WHITE_UV};
use egui::text::{ByteIndex, LayoutJob, TextFormat};
use egui::{Galley, pos2};
use unicode_bidi::{BidiClass, Level, bidi_class};

use super::levels::is_of_right_to_left_script;

#[derive(Clone)]
pub(super) struct Letter {
    /// Its character and its width, with the rest as for a space.
    pub glyph: Glyph,
    pub level: Level,
    /// Four corners for each of its glyphs, from the top left of its word.
    pub corners: Vec<Vertex>,
    /// From the left of its word to its own.
    pub left: f32,
    pub height: f32,
    /// From 0 for the top of a higher row to 1 for its bottom.
    pub valign: f32,
}

/// What a character may be shaped together with.
#[derive(Clone, Copy, PartialEq)]
enum Shaped {
    FromLeft,
    /// With whether some font has it: egui would set the parts of two fonts from the left.
    FromRight(bool),
    Alone,
}

/// The paragraph begins at the byte `start` of the job's text, and has these levels.
pub(super) fn of(
    fonts: &mut FontsView<'_>,
    job: &LayoutJob,
    start: usize,
    levels: &[Level],
) -> Vec<Letter> {
    let mut words = Vec::<(String, Level, &TextFormat, Shaped)>::new();
    for ((at, c), &level) in job.text[start..].char_indices().zip(levels) {
        let (format, class) = (job.format_at_byte(ByteIndex(start + at)), bidi_class(c));
        let shaped = match (level.is_rtl(), is_of_right_to_left_script(c)) {
            (true, true) if matches!(class, BidiClass::R | BidiClass::AL) => {
                Shaped::FromRight(fonts.has_glyph(&format.font_id, c))
            }
            (false, false) if !c.is_whitespace() => Shaped::FromLeft,
            _ => Shaped::Alone,
        };
        let clings = class == BidiClass::NSM || matches!(c, '\u{200c}' | '\u{200d}');
        match words.last_mut() {
            Some((word, own_level, own_format, own))
                if (*own_level, *own_format) == (level, format)
                    && (clings || (*own == shaped && shaped != Shaped::Alone)) =>
            {
                word.push(c);
            }
            _ => words.push((c.to_string(), level, format, shaped)),
        }
    }
    words
        .into_iter()
        .flat_map(|(word, level, format, _)| of_word(fonts, &word, level, format))
        .collect()
}

fn shape(fonts: &mut FontsView<'_>, text: String, format: &TextFormat) -> std::sync::Arc<Galley> {
    let job = LayoutJob::single_section(text, format.clone());
    fonts.layout_job(LayoutJob { break_on_newline: false, round_output_to_gui: false, ..job })
}

pub(super) fn of_word(
    fonts: &mut FontsView<'_>,
    word: &str,
    level: Level,
    format: &TextFormat,
) -> Vec<Letter> {
    let shown: Vec<_> =
        word.chars().map(|c| if level.is_rtl() { mirrored(c) } else { c }).collect();
    let (galley, space) =
        (shape(fonts, shown.iter().collect(), format), shape(fonts, " ".into(), format));
    let (Some(row), Some(space)) = (galley.rows.first(), space.rows.first()) else {
        return Vec::new();
    };
    let Some(mut glyph) = space.glyphs.first().copied() else { return Vec::new() };
    let letters = word.chars().map(|c| {
        (glyph.chr, glyph.advance_width) = (c, 0.0);
        let (height, valign) = (space.size.y, format.valign.to_factor());
        Letter { glyph, level, corners: Vec::new(), left: 0.0, height, valign }
    });
    let (mut letters, mut glyphs) = (Vec::from_iter(letters), Vec::from_iter(&row.glyphs));
    if level.is_rtl() {
        glyphs.reverse();
    }
    // A glyph with no width is a mark on the letter before it. A ligature goes to its first letter.
    let (mut owner, mut next) = (0, 0);
    for glyph in glyphs {
        if glyph.advance_width > 0.0
            && let Some(ahead) = shown[next..].iter().position(|c| *c == glyph.chr)
        {
            (owner, next) = (next + ahead, next + ahead + 1);
        }
        // Sums of these are exact, so a word's letters are all moved by the same whole pixels.
        letters[owner].glyph.advance_width += (glyph.advance_width * 64.0).round() / 64.0;
        if !glyph.uv_rect.is_nothing() {
            let corners = row.visuals.mesh.vertices.iter().skip(glyph.first_vertex as usize);
            letters[owner].corners.extend(corners.take(4));
        }
    }
    let (whole, mut before) = (letters.iter().map(Letter::width).sum::<f32>(), 0.0);
    for letter in &mut letters {
        letter.left = if level.is_rtl() { whole - before - letter.width() } else { before };
        before += letter.width();
        letter.strike(format.strikethrough);
    }
    letters
}

impl Letter {
    pub fn width(&self) -> f32 {
        self.glyph.advance_width
    }

    fn strike(&mut self, stroke: egui::Stroke) {
        if !stroke.is_empty() {
            let (left, top) = (self.left, (self.height / 2.0).floor());
            let (right, bottom) = (left + self.width(), top + stroke.width);
            let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
            let corner = |(x, y)| Vertex { pos: pos2(x, y), uv: WHITE_UV, color: stroke.color };
            self.corners.extend(corners.map(corner));
        }
    }
}

fn mirrored(c: char) -> char {
    const PAIRS: [[char; 2]; 7] =
        [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»'], ['‹', '›'], ['≤', '≥']];
    let pair = PAIRS.iter().find(|pair| pair.contains(&c));
    pair.map_or(c, |[open, close]| if c == *open { *close } else { *open })
}
