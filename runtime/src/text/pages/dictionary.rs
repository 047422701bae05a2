//! Thai, Lao, Khmer and Burmese have no spaces between words, so only a dictionary can part them.
//! It is heavy: the `folder` feature has it, and a bundle carries its answers for a game.

use std::ops::Range;

use unicode_linebreak::{BreakClass, break_property};

fn is_unspaced(c: char) -> bool {
    !c.is_ascii() && break_property(c.into()) == BreakClass::ComplexContext
}

/// The stretches of `text` that need a dictionary, each with its first byte.
pub(crate) fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let runs = text.split(|c| !is_unspaced(c)).filter(|run| !run.is_empty());
    runs.map(move |run| (run.as_ptr().addr() - text.as_ptr().addr(), run))
}

/// A run with a space between its words, as a bundle's `word_breaks` hold it.
pub(crate) fn spaced(run: &str, carried: &[String]) -> String {
    let found =
        carried.binary_search_by(|words| words.chars().filter(|c| *c != ' ').cmp(run.chars()));
    found.map_or_else(|_| look_up(run), |place| carried[place].clone())
}

#[cfg(feature = "folder")]
fn look_up(run: &str) -> String {
    let segmenter = icu_segmenter::LineSegmenter::new_dictionary(Default::default());
    let breaks: Vec<_> = segmenter.segment_str(run).collect();
    breaks.windows(2).map(|word| &run[word[0]..word[1]]).collect::<Vec<_>>().join(" ")
}

#[cfg(not(feature = "folder"))]
fn look_up(run: &str) -> String {
    run.to_owned()
}

/// The bytes at which such words begin or end, in order. Only the `written` ranges are looked up:
/// a placeholder's value is in no bundle, so it stays whole in the preview too.
pub(crate) fn word_breaks(text: &str, written: &[Range<usize>], carried: &[String]) -> Vec<usize> {
    let mut breaks = Vec::new();
    for range in written {
        for (start, run) in runs(&text[range.clone()]) {
            let mut at = range.start + start;
            breaks.push(at);
            breaks.extend(spaced(run, carried).split(' ').map(|word| {
                at += word.len();
                at
            }));
        }
    }
    // At a run's edge with another script or with punctuation, Unicode's rules decide.
    breaks.retain(|at| text[..*at].ends_with(is_unspaced) && text[*at..].starts_with(is_unspaced));
    breaks.dedup();
    breaks
}
