//! Right-to-left text in egui, which shapes each word rightly but sets words left to right.

use unicode_bidi::ParagraphBidiInfo;

/// `text` with the words of its right-to-left runs swapped, so that a label reads correctly.
/// It is for showing only: a text field must keep the order that was typed.
pub fn in_reading_order(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.split('\n').map(reorder_line).collect::<Vec<_>>().join("\n")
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
