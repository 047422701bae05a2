use cuewire_shared::Time;
use cuewire_shared::doc::{Bus, Name};

use super::Frame;
use crate::program::{Audio, Channels, Clip};
use crate::stage::{Age, Life};

/// Tells one playing of a clip from another, for as long as it sounds. A rewind keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u64, u64, u32);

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
    /// How far it is from the clip's own start.
    pub offset: Time,
    /// Whether the clip starts over at its end.
    pub looped: bool,
    /// A factor on the samples, with the fades, the keys and the ducking applied.
    pub volume: f64,
    /// The mixer channel.
    pub bus: Bus,
}

/// A clip that is sounding, or has just ended. With these, a sound that begins and ends between
/// two frames is still heard. `cuewire_view::SoundFollower` turns them into commands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecentSound<'a> {
    /// As it sounds now. One that has ended has the offset 0, and the volume of its middle.
    pub sound: Sound<'a>,
    /// The length of its file.
    pub clip_length: Time,
    /// Where in its file it began.
    pub from: Time,
    /// The time since it began.
    pub age: Time,
    /// How long it sounded, if it has ended.
    pub lasted: Option<Time>,
    /// How long the scene has played with no jump, such as a skip, a rewind or a restore. If that
    /// is less than `age`, the sound's start was jumped over.
    pub played_for: Time,
    /// It changes with each such jump.
    pub stretch: u64,
}

/// How long after its end a sound is still recent.
pub(crate) const RECENT: Time = Time::from_secs(2);

/// Playing with no jump.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub number: u64,
    pub since: Time,
}

/// A sound that has left the stage. It owns its names, since the scene may be gone too.
#[derive(Clone, Debug)]
pub(crate) struct EndedSound {
    id: SoundId,
    step: Name,
    clip: Name,
    clip_length: Time,
    from: Time,
    audio: (bool, f64, Bus),
    pub start: Time,
    /// Of its cue, which may outlast the clip.
    pub end: Time,
}

impl EndedSound {
    pub fn is_recent(&self, now: Time) -> bool {
        now - self.end <= RECENT
    }

    pub fn at(&self, now: Time, stretch: Stretch) -> RecentSound<'_> {
        let Self { id, clip_length, from, audio: (looped, volume, bus), start, end, .. } = *self;
        let (step, clip) = (self.step.as_str(), self.clip.as_str());
        RecentSound {
            sound: Sound { id, step, clip, offset: Time::ZERO, looped, volume, bus },
            clip_length,
            from,
            age: now - start,
            lasted: Some(if looped { end - start } else { (clip_length - from).min(end - start) }),
            played_for: now - stretch.since,
            stretch: stretch.number,
        }
    }
}

impl<'a> Frame<'a> {
    /// The clips that are sounding, oldest first.
    pub fn sounds(&self) -> impl Iterator<Item = Sound<'a>> + use<'a> {
        let all = self.recent_sounds(Stretch { number: 0, since: Time::ZERO });
        all.filter(|recent| recent.lasted.is_none()).map(|recent| recent.sound)
    }

    /// Those whose cues go on: sounding, or with a clip that has just run out.
    pub(crate) fn recent_sounds(
        &self,
        stretch: Stretch,
    ) -> impl Iterator<Item = RecentSound<'a>> + use<'a> {
        let frame = *self;
        self.stage.sounds.at(self.time).filter(move |_| !frame.is_over()).filter_map(move |life| {
            let step = frame.playable.step(life.step);
            let audio @ Audio { looped, bus, .. } = step.act.facts().audio?;
            let (whole, age) = (frame.playable.clip(audio.clip)?, frame.time - life.start);
            let (Clip { path: clip, file_length, from, .. }, length) = (whole, whole.length());
            let within = || (from + age).as_micros().checked_rem(file_length.as_micros());
            let (offset, lasted) = match looped {
                true => (Time::from_micros(within()?), None),
                false if age < length => (from + age, None),
                false => (Time::ZERO, Some(Some(length).filter(|_| age - length <= RECENT)?)),
            };
            let volume = frame.volume(audio, life, lasted.map_or(age, |lasted| lasted.scaled(0.5)));
            let id = frame.sound_id(life);
            Some(RecentSound {
                sound: Sound { id, step: step.name(), clip, offset, looped, volume, bus },
                clip_length: file_length,
                from,
                age,
                lasted,
                played_for: frame.time() - stretch.since,
                stretch: stretch.number,
            })
        })
    }

    /// A rewind keeps it. Another branch may then use the serial again, but not with the same step.
    fn sound_id(&self, life: &Life) -> SoundId {
        SoundId(self.epoch.playing, life.serial.0, life.step.0)
    }

    /// For a cue that ends now.
    pub(crate) fn ended_sound(&self, cue: Age) -> Option<EndedSound> {
        let life = self.stage.sounds.present.get(&cue).filter(|life| life.start < self.time)?;
        let step = self.playable.step(life.step);
        let audio = step.act.facts().audio?;
        let (clip, age) = (self.playable.clip(audio.clip)?, self.time - life.start);
        if !audio.looped && age - clip.length() > RECENT {
            return None;
        }
        let middle = if audio.looped { age } else { age.min(clip.length()) }.scaled(0.5);
        Some(EndedSound {
            id: self.sound_id(life),
            step: step.name().clone(),
            clip: clip.path.clone(),
            clip_length: clip.file_length,
            from: clip.from,
            audio: (audio.looped, self.volume(audio, life, middle), audio.bus),
            start: self.origin + life.start,
            end: self.time(),
        })
    }

    fn volume(&self, audio: Audio, life: &Life, age: Time) -> f64 {
        let (program, time) = (self.playable.program, life.start + age);
        let keyed = program.step_channels.get(&life.step).and_then(|c| c.get(Channels::VOLUME));
        let own =
            keyed.map_or(audio.volume, |keys| self.stage.value(keys, time).x.clamp(0.0, 10.0));
        let ducked = match program.ducking.filter(|_| audio.bus == Bus::Music) {
            Some(ducking) => 1.0 - (1.0 - ducking.music) * self.duck_depth(),
            None => 1.0,
        };
        own * ducked * audio.fades.map_or(1.0, |fades| self.stage.level(life, fades, time))
    }

    /// How far music has made way for voices, from 0 to 1.
    pub(crate) fn duck_depth(&self) -> f64 {
        self.stage.duck_depth(self.playable, self.time).max(self.ducked_by_others)
    }

    /// Beside plays whose voices have ducked the music so far.
    pub(crate) fn ducked(self, depth: f64) -> Self {
        Self { ducked_by_others: depth, ..self }
    }
}
