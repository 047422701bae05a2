//! Keeps the speakers in step with a frame's sounds.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::Path;
use std::time::{Duration, Instant};

use cuewire_runtime::{Sound, SoundId, Story};
use rodio::buffer::SamplesBuffer;
use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink, Source};

/// A sound that is further than this many seconds from its offset is started again there.
const MOST_DRIFT: f64 = 0.2;
/// rodio has no decoder for Opus.
const EXTENSIONS: [&str; 8] = [".wav", ".aiff", ".aif", ".aifc", ".ogg", ".oga", ".mp3", ".flac"];

pub struct Audio {
    device: Option<MixerDeviceSink>,
    clips: HashMap<String, SamplesBuffer>,
    playing: HashMap<SoundId, Playing>,
}

struct Playing {
    /// It stops when this is dropped.
    channel: rodio::Player,
    clip: String,
    started: Instant,
    from: Duration,
}

impl Audio {
    /// Decodes every clip ahead, so that any offset is exact. With no device, the game is silent.
    pub fn load(story: &Story, root: &Path) -> Result<Self, String> {
        let clips = super::load_assets(story, root, &EXTENSIONS, |bytes| {
            Decoder::try_from(Cursor::new(bytes)).map(|decoder| {
                let (channels, rate) = (decoder.channels(), decoder.sample_rate());
                SamplesBuffer::new(channels, rate, decoder.collect::<Vec<_>>())
            })
        })?;
        let mut device = DeviceSinkBuilder::open_default_sink();
        match &mut device {
            Ok(device) => device.log_on_drop(false),
            Err(error) => eprintln!("Playing without sound: {error}"),
        }
        Ok(Self { device: device.ok(), clips, playing: HashMap::new() })
    }

    /// Starts what is new, stops what is gone, and moves what has drifted. That also covers a
    /// skip, a replay and a change of language.
    pub fn follow<'a>(&mut self, sounds: impl Iterator<Item = Sound<'a>>) {
        let Some(device) = &self.device else { return };
        let mut before = std::mem::take(&mut self.playing);
        for sound in sounds {
            let Some(clip) = self.clips.get(sound.clip) else { continue };
            let kept = before.remove(&sound.id).filter(|playing| playing.matches(&sound, clip));
            let playing = kept.unwrap_or_else(|| Playing::start(device, &sound, clip.clone()));
            playing.channel.set_volume(sound.volume as f32);
            self.playing.insert(sound.id, playing);
        }
    }
}

impl Playing {
    fn start(device: &MixerDeviceSink, sound: &Sound<'_>, clip: SamplesBuffer) -> Self {
        let channel = rodio::Player::connect_new(device.mixer());
        let from = Duration::from_secs_f64(sound.offset.as_secs_f64());
        channel.set_volume(sound.volume as f32);
        if sound.looped {
            channel.append(clip.repeat_infinite().skip_duration(from));
        } else {
            channel.append(clip.skip_duration(from));
        }
        Self { channel, clip: sound.clip.into(), started: Instant::now(), from }
    }

    fn matches(&self, sound: &Sound<'_>, clip: &SamplesBuffer) -> bool {
        let position = (self.from + self.started.elapsed()).as_secs_f64();
        let mut drift = position - sound.offset.as_secs_f64();
        if let Some(lap) = clip.total_duration().filter(|_| sound.looped) {
            drift -= (drift / lap.as_secs_f64()).round() * lap.as_secs_f64();
        }
        self.clip == sound.clip && drift.abs() < MOST_DRIFT
    }
}
