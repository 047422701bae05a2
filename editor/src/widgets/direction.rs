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
    if text.is_ascii() || !ParagraphBidiInfo::new(text, None).has_rtl() {
        let wrap = TextWrapping {
            max_width: width,
            max_rows: rows,
            break_anywhere: rows == 1,
            overflow_character: Some('…'),
        };
        return painter.layout_job(LayoutJob {
            wrap,
            ..LayoutJob::simple(text.to_owned(), font, color, 0.0)
        });
    }
    // Rows are broken first, or the first words would end up on the last row.
    let measure =
        |line: &str| painter.layout_no_wrap(line.to_owned(), font.clone(), color).size().x;
    let lines = break_rows(text, rows, |line| measure(line) <= width);
    painter.layout_no_wrap(in_reading_order(&lines.join("\n")), font, color)
}

/// Breaks at words, and ends the last row that is allowed with an ellipsis if more would follow.
fn break_rows(text: &str, rows: usize, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        let longer = format!("{line} {word}").trim_start().to_owned();
        if line.is_empty() || fits(&longer) {
            line = longer;
        } else if lines.len() + 1 < rows {
            lines.push(std::mem::replace(&mut line, word.to_owned()));
        } else {
            line += " …";
            break;
        }
    }
    while !fits(&line) && line.chars().count() > 3 {
        let mut kept = line.trim_end_matches([' ', '…']).chars();
        kept.next_back();
        line = format!("{} …", kept.as_str().trim_end());
    }
    lines.push(line);
    lines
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
    fn no_row_is_wider_than_it_may_be() {
        let rows = |rows| break_rows("one two three four", rows, |line| line.chars().count() <= 7);
        assert_eq!(rows(3), ["one two", "three", "four"]);
        assert_eq!(rows(1), ["one t …"]);
    }

    #[test]
    fn only_right_to_left_words_are_swapped() {
        assert_eq!(in_reading_order("Voss: مرحبا بكم"), "Voss: بكم مرحبا");
        assert_eq!(in_reading_order("größer 来た now"), "größer 来た now");
    }
}
