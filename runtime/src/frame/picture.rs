use cuewire_shared::doc::Sheet;

use super::*;
use crate::program::{Look, LookIx};

/// A picture to draw: a file, or one frame of an animation in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// From the project's folder; already the locale's own file if it has one.
    pub path: &'a str,
    /// The part of the file; all of it if `None`.
    pub region: Option<Region>,
}

/// One frame of a sprite sheet, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// x, y, width and height in the file.
    pub rect: [u32; 4],
    /// Where the rectangle's top left goes within `size`, for a frame whose margins were trimmed.
    pub offset: [u32; 2],
    /// The frame's full width and height, which a pivot is measured on.
    pub size: [u32; 2],
}

/// Which of some frames shows, given how long each lasts.
fn frame_index(lengths: impl Iterator<Item = Time> + Clone, elapsed: Time, looped: bool) -> usize {
    let total = lengths.clone().fold(Time::ZERO, |sum, length| sum + length).as_micros().max(1);
    let mut left =
        if looped { elapsed.as_micros() % total } else { elapsed.as_micros().min(total - 1) };
    let mut lengths = lengths;
    let shown = lengths.position(|length| {
        left = left.saturating_sub(length.as_micros());
        left < 0
    });
    shown.unwrap_or(0)
}

fn region(sheet: &Sheet, tag: Option<&str>, elapsed: Time, looped: bool) -> Option<Region> {
    let order = tag.or(sheet.first_tag.as_deref()).and_then(|tag| sheet.tags.get(tag));
    let nth =
        |n: usize| sheet.frames.get(order.map_or(Some(n), |order| Some(*order.get(n)? as usize))?);
    let lengths = (0..).map_while(nth).map(|frame| frame.micros);
    let frame = nth(frame_index(lengths, elapsed, looped))?;
    Some(Region { rect: frame.rect, offset: frame.offset, size: frame.size })
}

impl<'a> Frame<'a> {
    pub(super) fn picture(&self, look: LookIx, since: Time, looped: bool) -> Option<Picture<'a>> {
        let (media, elapsed) = (&self.script.text.media, self.time - since);
        let (asset, tag) = match &self.script.program.looks[look] {
            Look::File(asset, tag) => (*asset, tag.as_deref()),
            Look::Sequence { frames, each } => {
                (*frames.get(frame_index(frames.iter().map(|_| *each), elapsed, looped))?, None)
            }
        };
        Some(match &media[asset].sheet {
            Some(sheet) => {
                Picture { path: &sheet.image, region: region(sheet, tag, elapsed, looped) }
            }
            None => Picture { path: &media[asset].path, region: None },
        })
    }
}
