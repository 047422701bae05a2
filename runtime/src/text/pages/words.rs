//! Cuts a text wherever a row may end, and ranks each cut as a place to end a page.

use cuewire_shared::locale::is_abbreviation;
use unicode_segmentation::UnicodeSegmentation;

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cut {
    /// Inside a word that is longer than a row.
    Forced,
    /// Good for a row alone: after a hyphen, an abbreviation or a number, or between Korean syllables.
    Tied,
    Word,
    Clause,
    Sentence,
}

/// What stays on one row, and the spaces after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Word {
    pub end: usize,
    /// In columns.
    pub width: usize,
    pub spaces: usize,
    pub new_rows: usize,
    pub cut: Cut,
}

/// Marks that belong to the word after them, though a space may stand between, as in French.
const OPENING: &str = "«‹“‘„¿¡([{「『（［｛〔〈《【〖$£€#";
const DASHES: &str = "-–—―";
const STOPS: &str = ".!?…。！？؟।။។";
const PAUSES: &str = ",;:、，；：،؛–—…";
const CLOSING: &str = "\"'”’»›)]}」』）";

/// East Asian scripts and emoji take two columns.
fn columns_of(grapheme: &str) -> usize {
    match grapheme.chars().next() {
        Some('\u{ad}' | '\u{200b}' | '\u{2060}') | None => 0,
        Some(
            '\u{1100}'..='\u{115f}'
            | '\u{2e80}'..='\u{a4cf}'
            | '\u{ac00}'..='\u{d7a3}'
            | '\u{f900}'..='\u{faff}'
            | '\u{ff00}'..='\u{ff60}'
            | '\u{1f300}'..='\u{3fffd}',
        ) => 2,
        Some(_) => 1,
    }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\n' | '\r' | '\u{3000}')
}

fn is_hangul(c: char) -> bool {
    ('\u{ac00}'..='\u{d7a3}').contains(&c)
}

fn is_punctuation(word: &str) -> bool {
    word.chars().all(|c| {
        [OPENING, DASHES, STOPS, PAUSES, CLOSING, "%"].iter().any(|set| set.contains(c))
            || c.is_whitespace()
    })
}

fn ends_with_any(word: &str, marks: &str) -> bool {
    word.trim_end_matches(|c: char| c.is_whitespace() || CLOSING.contains(c))
        .ends_with(|c| marks.contains(c))
}

/// Where a row may end, by Unicode's rules, with lone punctuation kept beside its word.
fn row_ends(text: &str, word_breaks: &[usize]) -> Vec<usize> {
    let by_rule = unicode_linebreak::linebreaks(text).map(|(at, _)| at);
    let mut all: Vec<_> = by_rule.chain(word_breaks.iter().copied()).collect();
    all.sort_unstable();
    all.dedup();
    let (mut ends, mut start, mut before) = (Vec::new(), 0, "");
    for end in all {
        let word = &text[std::mem::replace(&mut start, end)..end];
        let is_lone = is_punctuation(word);
        let starts_row = before.is_empty() || before.ends_with('\n');
        let is_speech_dash =
            word.starts_with(|c| DASHES.contains(c)) && ends_with_any(before, STOPS);
        let opens = word.starts_with(|c| OPENING.contains(c)) || is_speech_dash;
        if word.trim().is_empty() || (is_lone && !opens && !starts_row) {
            ends.pop();
        }
        if !(is_lone && (opens || starts_row)) || word.ends_with('\n') || end == text.len() {
            ends.push(end);
        }
        before = word;
    }
    ends
}

fn rank(word: &str, following: &str, ends_sentence: bool, locale: &str) -> Cut {
    let ink = word.trim_end_matches(is_space);
    let last = ink.rsplit(char::is_whitespace).next().unwrap_or(ink);
    let is_spaced = ink.len() < word.len();
    if word.ends_with('\n') {
        Cut::Sentence
    } else if last.strip_suffix('.').is_some_and(|stem| is_abbreviation(stem, following, locale)) {
        Cut::Tied
    } else if ends_sentence {
        Cut::Sentence
    } else if ends_with_any(ink, PAUSES)
        || (is_spaced && super::dictionary::runs(last).next().is_some())
    {
        Cut::Clause
    } else if ink.ends_with(|c: char| c.is_ascii_digit())
        || (!is_spaced && ink.ends_with(|c| "-‐/\u{ad}".contains(c) || is_hangul(c)))
    {
        Cut::Tied
    } else {
        Cut::Word
    }
}

/// A word that is longer than a row comes in pieces of one grapheme, each with its punctuation.
fn push_word(words: &mut Vec<Word>, start: usize, word: &str, cut: Cut, columns: usize) {
    let ink = word.trim_end_matches(is_space);
    let new_rows = word[ink.len()..].matches('\n').count();
    let spaces = word[ink.len()..].graphemes(true).map(columns_of).sum();
    let width = ink.graphemes(true).map(columns_of).sum();
    let whole = Word { end: start + word.len(), width, spaces, new_rows, cut };
    if width <= columns {
        return words.push(whole);
    }
    let first = words.len();
    for (at, grapheme) in ink.grapheme_indices(true) {
        let (end, width) = (start + at + grapheme.len(), columns_of(grapheme));
        match words[first..].last_mut() {
            Some(last) if is_punctuation(grapheme) && last.width + width <= columns => {
                (last.end, last.width) = (end, last.width + width);
            }
            _ => words.push(Word { end, width, spaces: 0, new_rows: 0, cut: Cut::Forced }),
        }
    }
    if let Some(last) = words.last_mut() {
        *last = Word { width: last.width, ..whole };
    }
}

pub(super) fn words(text: &str, locale: &str, word_breaks: &[usize], columns: usize) -> Vec<Word> {
    let mut sentences = text.split_sentence_bound_indices().map(|(at, _)| at).peekable();
    let (mut words, mut start) = (Vec::new(), 0);
    for end in row_ends(text, word_breaks) {
        // A sentence may end inside the word, before a closing mark that stands alone.
        let mut ends_sentence = end == text.len();
        while let Some(at) = sentences.next_if(|at| *at <= end) {
            ends_sentence |= at == end || (at > start && is_punctuation(&text[at..end]));
        }
        let word = &text[start..end];
        push_word(
            &mut words,
            start,
            word,
            rank(word, &text[end..], ends_sentence, locale),
            columns,
        );
        start = end;
    }
    words
}
