//! Which picture of an animation shows.

use cuewire_shared::doc::{Name, Sheet};
use cuewire_shared::{Point, Time};

use super::index::{AssetIx, LookIx};
use super::playable::{Media, Playable};

#[derive(Clone, Debug)]
pub(crate) enum Look {
    /// A picture, or a sheet with perhaps a tag.
    File(AssetIx, Option<Name>),
    Sequence {
        frames: Vec<AssetIx>,
        each: Time,
    },
}

/// A plain picture, or one frame of a sheet.
#[derive(Clone, Copy)]
pub(crate) struct Cel<'a> {
    pub media: &'a Media,
    /// Among the sheet's frames.
    pub place: usize,
}

impl Cel<'_> {
    /// In pixels, if it is known.
    pub fn size(self) -> Option<Point> {
        let [width, height] = match &self.media.sheet {
            Some(sheet) => sheet.frames.get(self.place)?.size,
            None => self.media.size?,
        };
        Some(Point::new(width.into(), height.into()))
    }

    /// Whether any frame of its sheet has this slice.
    pub fn has(self, slice: &str) -> bool {
        self.media.sheet.as_ref().is_some_and(|sheet| sheet.points.contains_key(slice))
    }

    /// Where a slice is, in pixels from the spot `pivot` of the picture.
    pub fn point(self, slice: &str, pivot: Point) -> Option<Point> {
        let (sheet, size) = (self.media.sheet.as_ref()?, self.size()?);
        let point = (*sheet.points.get(slice)?.get(self.place)?)?;
        Some(point - Point::new(pivot.x * size.x, pivot.y * size.y))
    }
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

/// The place in the sheet of the frame that shows. `None` if the tag has no frames.
fn shown(sheet: &Sheet, tag: Option<&str>, elapsed: Time, looped: bool) -> Option<usize> {
    let order = tag.or(sheet.first_tag.as_deref()).and_then(|tag| sheet.tags.get(tag));
    let nth = |n: usize| order.map_or(Some(n), |order| Some(*order.get(n)? as usize));
    let lengths = (0..).map_while(|n| Some(sheet.frames.get(nth(n)?)?.micros));
    // A ping-pong lists its way back without the first frame, which is where it comes to rest.
    if let Some([first, second, _, .., last]) = order.map(Vec::as_slice).filter(|_| !looped)
        && second == last
        && lengths.clone().fold(Time::ZERO, |sum, length| sum + length) <= elapsed
    {
        return Some(*first as usize);
    }
    nth(frame_index(lengths, elapsed, looped))
}

impl<'a> Playable<'a> {
    #[inline]
    pub fn cel(self, look: LookIx, elapsed: Time, looped: bool) -> Option<Cel<'a>> {
        let (asset, tag) = match &self.program.looks[look] {
            Look::File(asset, tag) => (*asset, tag.as_deref()),
            Look::Sequence { frames, each } => {
                (*frames.get(frame_index(frames.iter().map(|_| *each), elapsed, looped))?, None)
            }
        };
        let media = &self.text.media[asset];
        let place = media.sheet.as_ref().map_or(Some(0), |s| shown(s, tag, elapsed, looped))?;
        Some(Cel { media, place })
    }
}
