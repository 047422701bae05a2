//! The order in which Aseprite plays a tag's frames.

use std::collections::BTreeMap;
use std::ops::Range;

use cuewire_shared::limits;

use super::export::Tag;

/// Repeats that come to more frames than this stand for "for ever".
const LONGEST_RUN: usize = 10_000;

#[derive(Clone, Default)]
pub(super) struct Playback {
    /// The sprite's frames, in playing order.
    pub frames: Vec<usize>,
    /// Whether it stays on the last, rather than starting over.
    pub ends: bool,
}

/// One for each of `tags`, which come with their frames. `None` past the limit.
pub(super) fn of(tags: &[(&Tag, Range<usize>)]) -> Option<Vec<Playback>> {
    let mut played = vec![Playback::default(); tags.len()];
    let mut shortest_first: Vec<_> = (0..tags.len()).collect();
    shortest_first.sort_by_key(|index| tags[*index].1.len());
    // By first frame and then by end, the tags that a longer one plays in full on its way.
    let (mut counted, mut total) = (BTreeMap::<(usize, usize), usize>::new(), 0);
    for index in shortest_first {
        let (tag, frames) = &tags[index];
        let (mut pass, mut at) = (Vec::new(), frames.start);
        while at < frames.end && pass.len() <= limits::TAGGED_FRAMES {
            let furthest = if at == frames.start { frames.end - 1 } else { frames.end };
            at = match counted.range((at, 0)..=(at, furthest)).next_back() {
                Some((&(_, end), &inner)) => {
                    pass.extend(&played[inner].frames);
                    end
                }
                None => {
                    pass.push(at);
                    at + 1
                }
            };
        }
        played[index] = repeated(tag, pass);
        total += played[index].frames.len();
        if total > limits::TAGGED_FRAMES * 2 {
            return None;
        } else if played[index].ends {
            counted.entry((frames.start, frames.end)).or_insert(index);
        }
    }
    Some(played)
}

/// Each way of a ping-pong counts as one repeat, and the frame at a turn shows once.
fn repeated(tag: &Tag, mut pass: Vec<usize>) -> Playback {
    let turns = tag.direction.starts_with("pingpong") && pass.len() > 1;
    let repeats = tag.repeats().filter(|n| *n == 1 || n.saturating_mul(pass.len()) <= LONGEST_RUN);
    if tag.direction.ends_with("reverse") {
        pass.reverse();
    }
    let mut frames = pass.clone();
    for _ in 1..repeats.unwrap_or(1 + usize::from(turns)) {
        if turns {
            pass.reverse();
        }
        frames.extend(&pass[usize::from(turns)..]);
    }
    if turns && repeats.is_none() {
        frames.pop();
    }
    Playback { frames, ends: repeats.is_some() }
}
