//! Right-to-left text in egui, which shapes each word rightly but sets words left to right.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Galley, Painter};
use unicode_bidi::ParagraphBidiInfo;

/// `text` with the words of its right-to-left runs swapped, so that a label reads correctly.
/// It is for showing only: a text field must keep the order that was typed.
pub fn in_reading_order(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.split('\n').map(reorder_line).collect::<Vec<_>>().join("\n")
}

/// `text` in at most `rows` rows of `width`, cut with an ellipsis, and in reading order.
pub fn fitted(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
    rows: usize,
) -> Arc<Galley> {
    let wrap = TextWrapping {
        max_width: width,
        max_rows: rows,
        break_anywhere: rows == 1,
        overflow_character: Some('…'),
    };
    let galley = painter.layout_job(LayoutJob {
        wrap,
        ..LayoutJob::simple(text.to_owned(), font.clone(), color, 0.0)
    });
    if text.is_ascii() || !ParagraphBidiInfo::new(text, None).has_rtl() {
        return galley;
    }
    // Rows are broken first, or the first words would end up on the last row.
    let mut chars = text.chars().filter(|c| *c != '\n');
    let mut lines: Vec<String> =
        galley.rows.iter().map(|row| chars.by_ref().take(row.glyphs.len()).collect()).collect();
    if let Some(last) = lines.last_mut().filter(|_| galley.elided) {
        last.truncate(last.rfind(' ').unwrap_or(last.len()));
        *last += " …";
    }
    painter.layout_no_wrap(in_reading_order(&lines.join("\n")), font, color)
}

fn reorder_line(line: &str) -> String {
    let info = ParagraphBidiInfo::new(line, None);
    if !info.has_rtl() {
        return line.to_owned();
    }
    let (levels, runs) = info.visual_runs(0..line.len());
    let runs = runs.into_iter().map(|run| match levels[run.start].is_rtl() {
        true => line[run].split(' ').rev().collect::<Vec<_>>().join(" "),
        false => line[run].to_owned(),
    });
    runs.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_right_to_left_words_are_swapped() {
        assert_eq!(in_reading_order("Voss: مرحبا بكم"), "Voss: بكم مرحبا");
        assert_eq!(in_reading_order("größer 来た now"), "größer 来た now");
    }
}
