//! Changes whole words and brackets. Nearly any change of bytes breaks a file's syntax, and then
//! nothing behind the parser is tried.

use std::collections::BTreeSet;
use std::ops::Range;

const NUMBERS: &str = "0 1 2 3 7 -1 0.5 -0.5 1e-300 0.001 255 100000 1e12 -1e12 1e308 NaN inf \
    3600000000 3600000000000 1073741823 4294967295 1152921504606846975 2305843009213693951 \
    -2305843009213693951 9223372036854775807 -9223372036854775808 18446744073709551615";

pub struct Mutator {
    /// Of the seeds.
    words: Vec<String>,
}

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ (bits >> 31)) as usize % bound.max(1)
    }

    fn pick<'a, T>(&mut self, all: &'a [T]) -> Option<&'a T> {
        all.get(self.below(all.len()))
    }
}

fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let is_digit = |at: usize| text.as_bytes()[at].is_ascii_digit();
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric() || *c == '_') {
        match words.last_mut() {
            Some(last) if last.end == at && (is_digit(at) || !is_digit(last.start)) => {
                last.end += c.len_utf8();
            }
            _ => words.push(at..at + c.len_utf8()),
        }
    }
    words
}

/// What stands between two commas or brackets, at every depth.
fn items(text: &str) -> Vec<Range<usize>> {
    let (mut items, mut starts) = (Vec::new(), Vec::new());
    for (at, byte) in text.bytes().enumerate() {
        if b",)]}".contains(&byte) {
            items.extend(starts.pop().map(|start| start..at));
        }
        if b",([{".contains(&byte) {
            starts.push(at + 1);
        }
    }
    items
}

impl Mutator {
    pub fn new(seeds: &[String]) -> Self {
        let all = seeds.iter().flat_map(|seed| words(seed).into_iter().map(|word| &seed[word]));
        Self { words: all.collect::<BTreeSet<_>>().into_iter().map(Into::into).collect() }
    }

    pub fn mutate(&self, text: &str, seed: u64) -> String {
        let mut changed = text.to_owned();
        if let Some((range, new)) = self.change(text, &mut Dice(seed)) {
            changed.replace_range(range, &new);
        }
        changed
    }

    fn change(&self, text: &str, dice: &mut Dice) -> Option<(Range<usize>, String)> {
        let (numbers, words): (Vec<_>, Vec<_>) =
            words(text).into_iter().partition(|word| text.as_bytes()[word.start].is_ascii_digit());
        let items = items(text);
        let item = dice.pick(&items).cloned().unwrap_or_default();
        let at = |range: &Range<usize>| text[range.clone()].to_owned();
        Some(match dice.below(10) {
            0 | 1 => {
                let number =
                    dice.pick(&NUMBERS.split_whitespace().collect::<Vec<_>>())?.to_string();
                (dice.pick(&numbers)?.clone(), number)
            }
            2 => (dice.pick(&numbers)?.clone(), at(dice.pick(&numbers)?)),
            3 => (dice.pick(&words)?.clone(), dice.pick(&self.words)?.clone()),
            4 => (item.start..item.end + usize::from(text[item.end..].starts_with(',')), "".into()),
            5 => (item.start..item.start, at(&item) + ","),
            6 => (item.start..item.start, at(dice.pick(&items)?) + ","),
            7 => {
                let lines: Vec<_> = text.split_inclusive('\n').collect();
                let start = lines[..dice.below(lines.len())].iter().map(|line| line.len()).sum();
                (start..start, dice.pick(&lines)?.to_string())
            }
            // Another value of the same field.
            _ => {
                let field = text[item.clone()].trim_start().split_inclusive(':').next()?;
                let is_alike = |other: &&Range<usize>| {
                    text[other.start..other.end].trim_start().starts_with(field)
                };
                let alike: Vec<_> = items.iter().filter(is_alike).collect();
                (item, at(dice.pick(&alike)?))
            }
        })
    }
}
