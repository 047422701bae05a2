use cuewire_shared::Time;
use cuewire_shared::doc::Bus;

use super::Frame;
use crate::program::Audio;

/// Tells one playing of a clip from another, for as long as it sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u64, u64);

/// A clip that should be sounding now.
///
/// Start the ones that are new, stop the ones that are gone, and seek any that has drifted from
/// its `offset`. That is right after a skip, a rewind or a restore too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound<'a> {
    /// The same in every frame of this playing.
    pub id: SoundId,
    /// The step that plays it.
    pub step: &'a str,
    /// From the project's folder; already the locale's own file if it has one.
    pub clip: &'a str,
    /// How far into the clip it is.
    pub offset: Time,
    /// Whether the clip starts over at its end.
    pub looped: bool,
    /// A factor on the samples, with the fades applied.
    pub volume: f64,
    /// The mixer channel.
    pub bus: Bus,
}

impl<'a> Frame<'a> {
    /// The clips that are sounding, oldest first.
    pub fn sounds(&self) -> impl Iterator<Item = Sound<'a>> + use<'a> {
        let frame = *self;
        self.stage.sounds.at(self.time).filter(move |_| !frame.is_over()).filter_map(move |life| {
            let step = frame.playable.step(life.step);
            let Audio { clip: asset, looped, volume, bus, fades } = step.act.facts().audio?;
            let volume = volume * fades.map_or(1.0, |fades| life.level(fades, frame.time));
            let ((clip, length), elapsed) = (frame.playable.clip(asset)?, frame.time - life.start);
            let offset = match looped {
                true => Time::from_micros(elapsed.as_micros().checked_rem(length.as_micros())?),
                false => Some(elapsed).filter(|elapsed| *elapsed < length)?,
            };
            Some(Sound {
                id: SoundId(frame.epoch.jumps, life.serial.0),
                step: step.name(),
                clip,
                offset,
                looped,
                volume,
                bus,
            })
        })
    }
}
