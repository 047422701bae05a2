//! Breaks a text into pages. The runtime has no fonts, so a page is counted in characters.

pub(crate) mod dictionary;
mod words;

use std::ops::Range;

use crate::text::Pace;
use words::{Cut, Word, words};

/// A page of whole sentences is a scrap if it fills less than one part in this many.
const SHORTEST_SENTENCES: usize = 7;
/// The same, for what is left of a sentence that began on the page before.
const SHORTEST_REMAINDER: usize = 4;

/// A quick test that holds for most lines. Any two rows together are wider than one can be, and a
/// character has at least as many bytes as columns.
pub(super) fn surely_fits_a_page(text: &str, columns: usize, rows: usize) -> bool {
    line_fits_a_page(text, columns, rows) && !text.contains('\n')
}

/// The same for a text with no line break.
pub(super) fn line_fits_a_page(line: &str, columns: usize, rows: usize) -> bool {
    line.len() <= columns.saturating_mul(rows.div_ceil(2).max(1))
}

/// The byte at which each page ends. `written` are the ranges that no placeholder filled.
pub(crate) fn page_ends(
    text: &str,
    written: &[Range<usize>],
    locale: &str,
    pace: &Pace,
) -> Vec<usize> {
    let (columns, rows) = (pace.page_columns, pace.page_rows);
    if surely_fits_a_page(text, columns, rows) {
        return vec![text.len()];
    }
    let words =
        words(text, locale, &dictionary::word_breaks(text, written, &pace.word_breaks), columns);
    let (mut ends, mut left) = (Vec::new(), &words[..]);
    while let Some(fitting) = rows_of(left, columns).position(|row| row > rows) {
        let last = last_of_page(left, fitting.max(1), columns.saturating_mul(rows));
        ends.push(left[last].end);
        left = &left[last + 1..];
    }
    ends.extend((ends.last() != Some(&text.len())).then_some(text.len()));
    ends
}

/// How many pages a text takes that has no placeholder left in it.
#[cfg(feature = "internal-tooling")]
pub(crate) fn page_count(text: &str, locale: &str, pace: &Pace) -> usize {
    page_ends(text, std::slice::from_ref(&(0..text.len())), locale, pace).len()
}

/// How many rows of this width such a text takes.
#[cfg(any(test, feature = "internal-tooling"))]
pub(crate) fn row_count(text: &str, columns: usize, pace: &Pace) -> usize {
    let breaks =
        dictionary::word_breaks(text, std::slice::from_ref(&(0..text.len())), &pace.word_breaks);
    rows_of(&words(text, "", &breaks, columns), columns).last().unwrap_or(1)
}

/// The row, from 1, that each word is on.
fn rows_of(words: &[Word], columns: usize) -> impl Iterator<Item = usize> {
    let (mut row, mut used) = (1, 0);
    words.iter().map(move |word| {
        if used > 0 && used + word.width > columns {
            (row, used) = (row + 1, 0);
        }
        let own = row;
        used = if word.new_rows > 0 { 0 } else { used + word.width + word.spaces };
        row += word.new_rows;
        own
    })
}

/// The running width of some words, in columns, up to and including each.
fn reach(words: &[Word]) -> impl Iterator<Item = usize> {
    words.iter().scan(0, |before, word| {
        let reach = *before + word.width;
        *before = reach + word.spaces;
        Some(reach)
    })
}

/// Whether a page that reaches this word is no scrap. Rows that the writer broke are as short as
/// they were meant to be.
fn is_enough(word: &Word, reach: usize, capacity: usize) -> bool {
    reach.saturating_mul(SHORTEST_SENTENCES) >= capacity || word.new_rows > 0
}

/// Which of the first `fitting` words ends the page: the last that ends a sentence, or else the
/// last whole word, unless that leaves a scrap on either side.
fn last_of_page(words: &[Word], fitting: usize, capacity: usize) -> usize {
    let page: Vec<_> = words.iter().zip(reach(words)).take(fitting).enumerate().collect();
    let shortest = page.iter().position(|(_, (word, reach))| is_enough(word, *reach, capacity));
    let usable = || page.iter().skip(shortest.unwrap_or(fitting - 1)).rev();
    let leaves_enough = |at: usize| {
        let rest = &words[at + 1..];
        words[at].new_rows > 0
            || rest.iter().zip(reach(rest)).any(|(word, reach)| is_enough(word, reach, capacity))
    };
    let mut sentences =
        usable().filter(|(_, (word, _))| shortest.is_some() && word.cut == Cut::Sentence);
    if let Some((at, _)) = sentences.find(|(at, _)| leaves_enough(*at)) {
        return *at;
    }
    let lowest =
        usable().map(|(_, (word, _))| word.cut).max().unwrap_or(Cut::Forced).min(Cut::Word);
    let usable = || usable().filter(|(_, (word, _))| word.cut >= lowest);
    let Some(&(last, (_, filled))) = usable().next() else { return fitting - 1 };
    let rest = &words[last + 1..];
    let sentence_end = rest.iter().take(capacity).position(|word| word.cut == Cut::Sentence);
    let remainder = sentence_end.and_then(|end| reach(&rest[..=end]).last());
    let Some(remainder) =
        remainder.filter(|width| width.saturating_mul(SHORTEST_REMAINDER) < capacity)
    else {
        return last;
    };
    // The two pages share the words evenly, at a comma if there is one near the middle.
    let middle = (filled + remainder).div_ceil(2);
    let evenest = usable().min_by_key(|(_, (word, reach))| {
        let distance = reach.abs_diff(middle);
        (!(word.cut >= Cut::Clause && distance <= middle / 2), distance)
    });
    evenest.map_or(last, |(at, _)| *at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pages(text: &str, page_columns: usize, page_rows: usize) -> Vec<&str> {
        let pace = Pace { page_columns, page_rows, ..Pace::default() };
        let ends = page_ends(text, std::slice::from_ref(&(0..text.len())), "en", &pace);
        let starts = [0].iter().chain(&ends);
        starts.zip(&ends).map(|(start, end)| text[*start..*end].trim_end()).collect()
    }

    #[test]
    fn breaks_at_sentences_then_words_then_anywhere() {
        assert_eq!(
            pages("One two. Three four five six.", 10, 2),
            ["One two.", "Three four five six."]
        );
        assert_eq!(pages("aaa bbb ccc ddd eee fff", 7, 2), ["aaa bbb ccc ddd", "eee fff"]);
        assert_eq!(pages("abcdefghij", 4, 1), ["abcd", "efgh", "ij"]);
        assert_eq!(pages("a\nb\nc", 9, 2), ["a\nb", "c"]);
    }

    #[test]
    fn punctuation_stays_on_the_page_of_its_word() {
        assert_eq!(pages("あいうえ、おか", 8, 1), ["あいう", "え、おか"]);
        assert_eq!(pages("あいう『えお』", 8, 1), ["あいう", "『えお』"]);
        assert_eq!(pages("あいうちょっと", 8, 1), ["あいう", "ちょっと"]);
        assert_eq!(
            pages("Il dit « viens ici » et part", 18, 1),
            ["Il dit « viens", "ici » et part"]
        );
        assert_eq!(pages("Alors il dit « viens »", 14, 1), ["Alors il dit", "« viens »"]);
        assert_eq!(
            pages("« Tu viens ? » Il est déjà parti.", 22, 1),
            ["« Tu viens ? »", "Il est déjà parti."]
        );
    }

    #[test]
    fn no_page_ends_at_an_abbreviation_a_hyphen_or_inside_a_korean_word() {
        assert_eq!(pages("Go and ask Dr. Vanessa now", 16, 1), ["Go and ask", "Dr. Vanessa now"]);
        assert_eq!(pages("It is a well-known tale", 15, 1), ["It is a", "well-known tale"]);
        assert_eq!(pages("우리는 내일 아침에 떠납니다", 16, 1), ["우리는 내일", "아침에 떠납니다"]);
    }

    #[test]
    fn no_page_is_a_scrap() {
        assert_eq!(pages("aaaa bbbb cccc dddd ee", 20, 1), ["aaaa bbbb", "cccc dddd ee"]);
        assert_eq!(pages("aa bbbb, cc dd eeee ff", 20, 1), ["aa bbbb,", "cc dd eeee ff"]);
        assert_eq!(
            pages("Oh. Aaaa bbbb cccc dddd eeee ffff gggg hhhh", 30, 1)[0],
            "Oh. Aaaa bbbb cccc dddd eeee"
        );
        assert_eq!(
            pages("Aaaa bbbb cccc dddd eeee fafa. Go!", 30, 1),
            ["Aaaa bbbb cccc dddd", "eeee fafa. Go!"]
        );
    }

    #[test]
    fn pages_cover_any_text_and_what_surely_fits_does() {
        const PARTS: [&str; 8] = ["a", " ", "語", "。", "«", "\n", "-", "ก"];
        for number in 0..8_usize.pow(5) {
            let text: String = (0..5).map(|digit| PARTS[number >> (3 * digit) & 7]).collect();
            let (columns, rows) =
                [(2, 7), (3, 5), (4, 3), (2, 1), (5, 3), (7, 1), (3, 2)][number % 7];
            let pace = Pace { page_columns: columns, page_rows: rows, ..Pace::default() };
            let ends = page_ends(&text, &[], "en", &pace);
            assert!(
                ends.is_sorted_by(|a, b| a < b) && ends.last() == Some(&text.len()),
                "{text:?}"
            );
            let overflows = row_count(&text, columns, &pace) > rows;
            assert!(!(overflows && surely_fits_a_page(&text, columns, rows)), "{text:?}");
        }
    }

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(pages("来た。逃げろ今すぐ", 8, 1), ["来た。", "逃げろ今", "すぐ"]);
    }

    #[test]
    fn a_bundle_s_breaks_serve_in_place_of_the_dictionary() {
        let carried = ["กข คง".to_owned(), "กขคงจ ฉ".to_owned()];
        let breaks = |text: &str| {
            dictionary::word_breaks(text, std::slice::from_ref(&(0..text.len())), &carried)
        };
        assert_eq!((breaks("กขคง"), breaks("a กขคงจฉ!")), (vec![6], vec![17]));
    }
}
