//! Breaks a text into pages. The runtime has no fonts, so a page is counted in characters.

use std::cell::LazyCell;

use unicode_segmentation::UnicodeSegmentation;

/// East Asian scripts and emoji take two columns, and may break between any two characters.
fn is_wide(grapheme: &str) -> bool {
    grapheme.starts_with(|c| {
        matches!(c, '\u{1100}'..='\u{115f}' | '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}'
            | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff60}' | '\u{1f300}'..='\u{3fffd}')
    })
}

/// What may not begin a row: closing punctuation, small kana, and marks that lengthen or repeat.
const CLINGS_BACK: &str = "。、，．！？：；・…‥」』）］｝〕〉》】〗”’!?,.:;)]ー〜～々ゝゞヽヾ\
    ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ";
/// What may not end one.
const CLINGS_ON: &str = "「『（［｛〔〈《【〖“‘([";

fn is_in(set: &str, grapheme: &str) -> bool {
    grapheme.starts_with(|c| set.contains(c))
}

/// A quick test that holds for most lines. Any two rows together are wider than one can be, and a
/// character has at least as many bytes as columns.
pub(super) fn surely_fits_a_page(text: &str, columns: usize, rows: usize) -> bool {
    text.len() <= columns.saturating_mul(rows.div_ceil(2).max(1)) && !text.contains('\n')
}

/// The byte at which each page ends. A page ends at a sentence if it can, else at a word.
pub(crate) fn page_ends(text: &str, columns: usize, rows: usize) -> Vec<usize> {
    if surely_fits_a_page(text, columns, rows) {
        return vec![text.len()];
    }
    let sentences: LazyCell<Vec<usize>, _> =
        LazyCell::new(|| text.split_sentence_bound_indices().map(|(at, _)| at).collect());
    let (mut ends, mut start) = (Vec::new(), 0);
    while let Some(fits) = overflow(&text[start..], columns, rows).map(|fits| start + fits) {
        let sentence = sentences[..sentences.partition_point(|at| *at <= fits)].last();
        start = sentence.copied().filter(|at| *at > start).unwrap_or(fits);
        ends.push(start);
    }
    ends.push(text.len());
    ends
}

/// Wraps `text` at words, and returns where the first row that does not fit begins.
fn overflow(text: &str, columns: usize, rows: usize) -> Option<usize> {
    let (mut row, mut used) = (1, 0);
    // The start of the word being read, and the columns that it has taken.
    let mut word = (0, 0);
    let (mut after_space, mut must_break, mut before) = (false, 0, "");
    for (at, grapheme) in text.grapheme_indices(true) {
        if grapheme.starts_with([' ', '\t', '\n', '\r']) {
            must_break += usize::from(grapheme.ends_with('\n'));
            (used, after_space) = (used + 1, true);
            continue;
        }
        let wide = is_wide(grapheme);
        let clings = || is_in(CLINGS_BACK, grapheme) || is_in(CLINGS_ON, before);
        if after_space || ((wide || is_wide(before)) && !clings()) {
            word = (at, 0);
        }
        let width = 1 + usize::from(wide);
        if must_break > 0 || used + width > columns {
            if word.1 + width > columns {
                word = (at, 0);
            }
            (row, used) = (row + must_break.max(1), word.1);
        }
        if row > rows && word.0 > 0 {
            return Some(word.0);
        }
        (used, word.1) = (used + width, word.1 + width);
        (after_space, must_break, before) = (false, 0, grapheme);
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(text: &str, columns: usize, rows: usize) -> Vec<&str> {
        let ends = page_ends(text, columns, rows);
        [0].iter()
            .chain(&ends)
            .zip(&ends)
            .map(|(start, end)| text[*start..*end].trim_end())
            .collect()
    }

    #[test]
    fn breaks_at_sentences_then_words_then_anywhere() {
        assert_eq!(
            pages("One two. Three four five six.", 10, 2),
            ["One two.", "Three four five six."]
        );
        assert_eq!(pages("aaa bbb ccc ddd eee", 7, 2), ["aaa bbb ccc ddd", "eee"]);
        assert_eq!(pages("abcdefghij", 4, 1), ["abcd", "efgh", "ij"]);
        assert_eq!(pages("a\nb\nc", 9, 2), ["a\nb", "c"]);
    }

    #[test]
    fn punctuation_stays_on_the_page_of_its_word() {
        assert_eq!(pages("あいうえ、おか", 8, 1), ["あいう", "え、おか"]);
        assert_eq!(pages("あいう『えお』", 8, 1), ["あいう", "『えお』"]);
        assert_eq!(pages("あいうちょっと", 8, 1), ["あいう", "ちょっと"]);
    }

    #[test]
    fn what_surely_fits_does_not_overflow() {
        const PARTS: [&str; 4] = ["a", " ", "語", "。"];
        for number in 0..4_usize.pow(7) {
            let text: String = (0..7).map(|digit| PARTS[number >> (2 * digit) & 3]).collect();
            for (columns, rows) in [(2, 7), (3, 5), (4, 3), (4, 4), (5, 3), (7, 1), (7, 3)] {
                let overflows = overflow(&text, columns, rows).is_some();
                assert!(!(overflows && surely_fits_a_page(&text, columns, rows)), "{text:?}");
            }
        }
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(pages("来た。逃げろ今すぐ", 8, 1), ["来た。", "逃げろ今", "すぐ"]);
    }
}
