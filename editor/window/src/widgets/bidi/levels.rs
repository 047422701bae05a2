//! Which way each character of a paragraph runs, by Unicode's bidirectional algorithm.

use std::ops::Range;

use unicode_bidi::format_chars::{FSI, LRI, PDI};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Whether a character is of a right-to-left script: a letter, a mark, a digit or a sign.
pub(super) fn is_of_right_to_left_script(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

pub fn has_right_to_left(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(is_of_right_to_left_script)
}

/// The bytes of each `[tag]` and `{placeholder}` that holds no right-to-left text.
fn markup(paragraph: &str) -> Vec<Range<usize>> {
    let (mut found, mut open) = (Vec::new(), None);
    for (at, c) in paragraph.char_indices() {
        match (c, open) {
            ('[' | '{', _) => open = Some((at, c)),
            (']', Some((start, '['))) | ('}', Some((start, '{'))) => {
                found.push(start..at + 1);
                open = None;
            }
            _ if is_of_right_to_left_script(c) => open = None,
            _ => {}
        }
    }
    found
}

/// A paragraph with each piece of markup set apart, so that it stays whole and sways nothing
/// around it. Each character comes with whether it is the paragraph's own.
fn isolated(paragraph: &str) -> Vec<(char, bool)> {
    let (mut all, mut markup) = (Vec::new(), markup(paragraph).into_iter().peekable());
    for (at, c) in paragraph.char_indices() {
        all.extend(markup.peek().filter(|next| next.start == at).map(|_| (LRI, false)));
        // An icon would count as a Latin letter.
        let is_icon = matches!(c, '\u{e000}'..='\u{f8ff}');
        all.push((if is_icon || bidi_class(c) == BidiClass::B { '*' } else { c }, true));
        all.extend(markup.next_if(|next| next.end == at + 1).map(|_| (PDI, false)));
    }
    all
}

/// Whether a paragraph's first word, or else most of its words, read from the right. Going by the
/// first alone would turn a line that opens with a Latin name.
pub fn reads_from_right(paragraph: &str) -> bool {
    let (mut words, mut last, mut is_markup) = (Vec::new(), None, false);
    for (c, is_own) in isolated(paragraph) {
        is_markup ^= !is_own;
        let from_right = match bidi_class(c) {
            _ if is_markup => None,
            BidiClass::L => Some(false),
            BidiClass::R | BidiClass::AL => Some(true),
            BidiClass::NSM | BidiClass::BN => last,
            _ => None,
        };
        words.extend(from_right.filter(|_| from_right != last));
        last = from_right;
    }
    let right = words.iter().filter(|from_right| **from_right).count();
    // An expression or a message keeps its direction, whatever it quotes.
    let outside_quotes = paragraph.split(QUOTES).step_by(2).any(has_right_to_left);
    words.first() == Some(&true) || (outside_quotes && right > 0 && right * 2 >= words.len())
}

/// The paragraph's own level, and that of each of its characters.
pub(super) fn of(paragraph: &str) -> (Level, Vec<Level>) {
    let base = if reads_from_right(paragraph) { Level::rtl() } else { Level::ltr() };
    let (mut all, mut is_quoting) = (Vec::new(), false);
    for (c, is_own) in isolated(paragraph) {
        // What it quotes has a direction of its own.
        let is_quote = base.is_ltr() && QUOTES.contains(&c);
        all.extend((is_quote && is_quoting).then_some((PDI, false)));
        all.push((c, is_own));
        all.extend((is_quote && !is_quoting).then_some((FSI, false)));
        is_quoting ^= is_quote;
    }
    let text: String = all.iter().map(|(c, _)| c).collect();
    let levels = ParagraphBidiInfo::new(&text, Some(base)).levels;
    let own = text.char_indices().zip(&all).filter(|(_, (_, is_own))| *is_own);
    (base, own.map(|((at, _), _)| levels[at]).collect())
}
