//! Decodes sounds. Lengths are counted from the samples, because headers lie: a VBR MP3 with
//! no Xing header can claim half as much again.

use std::path::Path;

use cuewire_shared::doc::Asset;
use cuewire_shared::{Code, Mistake, Time, limits};
use symphonia::core::audio::{AudioBufferRef, SampleBuffer};
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatOptions;
use symphonia::core::io::MediaSourceStream;
use symphonia::core::probe::Hint;

/// A decoded sound.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// Frames a second.
    pub rate: u32,
    /// Samples in a frame.
    pub channels: usize,
    /// Frame after frame.
    pub interleaved: Vec<f32>,
}

/// Hands each decoded block to `take`, which may refuse it. The error is the reason in words.
fn each_block(
    path: &Path,
    mut take: impl FnMut(AudioBufferRef<'_>) -> Result<(), String>,
) -> Result<(), String> {
    let file = std::fs::File::open(path).map_err(|error| error.to_string())?;
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    let options = FormatOptions { enable_gapless: true, ..FormatOptions::default() };
    let probed =
        symphonia::default::get_probe().format(&Hint::new(), stream, &options, &Default::default());
    let mut format = probed.map_err(|_| "it is not WAV, Ogg Vorbis, MP3 or FLAC")?.format;
    let track = format.default_track().ok_or("it holds no sound")?;
    let decoder = symphonia::default::get_codecs().make(&track.codec_params, &Default::default());
    let (track, mut decoder) =
        (track.id, decoder.map_err(|_| "its codec is not PCM, Vorbis, MP3 or FLAC")?);
    // Any failure to read on is the end: players, too, play a cut file as far as it goes.
    while let Ok(packet) = format.next_packet() {
        match (packet.track_id() == track).then(|| decoder.decode(&packet)) {
            Some(Ok(block)) => take(block)?,
            None | Some(Err(Error::DecodeError(_))) => {}
            Some(Err(_)) => break,
        }
    }
    Ok(())
}

/// The decoders assert on some damaged headers, and a damaged file is only a warning.
fn guarded<T>(decode: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err("it is damaged".into()))
}

/// The length of a sound file. Counting stops as soon as it is past the limit.
fn length(path: &Path) -> Result<Time, String> {
    let (mut frames, mut length) = (0_u64, Time::ZERO);
    let counted = guarded(|| {
        each_block(path, |block| {
            let rate = Some(block.spec().rate).filter(|rate| *rate > 0).ok_or("it is damaged")?;
            frames += block.frames() as u64;
            length = Time::from_secs_f64(frames as f64 / f64::from(rate));
            if length > limits::SOUND { Err(too_long()) } else { Ok(()) }
        })
    });
    match counted {
        Err(why) if length <= limits::SOUND => Err(why),
        _ if frames == 0 => Err("it holds no samples".into()),
        _ => Ok(length),
    }
}

fn too_long() -> String {
    format!("the sound lasts over {} hours", limits::SOUND.as_secs_f64() / 3600.0)
}

/// The length of a sound file, or why it has none.
#[cfg(feature = "internal-tooling")]
pub fn measure(path: &Path) -> Result<Time, String> {
    Some(length(path)?).filter(|length| *length <= limits::SOUND).ok_or_else(too_long)
}

pub(super) fn check(path: &Path) -> Result<Asset, String> {
    Ok(match length(path)? {
        length if length <= limits::SOUND => Asset::Clip(length),
        _ => Asset::refused(Code::Limit, Mistake::new(too_long(), "cut it, or loop a part of it")),
    })
}

/// Why [`decode`] refuses a sound that is otherwise whole.
pub const TOO_LONG_TO_DECODE: &str = "it is too long to preview";

/// A sound file's samples, or why it has none.
pub fn decode(path: &Path) -> Result<Samples, String> {
    let mut samples = Samples::default();
    guarded(|| {
        each_block(path, |block| {
            (samples.rate, samples.channels) = (block.spec().rate, block.spec().channels.count());
            let total = samples.interleaved.len() + block.frames() * samples.channels;
            if total > limits::DECODED_SAMPLES {
                return Err(TOO_LONG_TO_DECODE.into());
            } else if block.frames() > 0 {
                let mut buffer = SampleBuffer::new(block.frames() as u64, *block.spec());
                buffer.copy_interleaved_ref(block);
                samples.interleaved.extend(buffer.samples().iter().copied().map(audible));
            }
            Ok(())
        })
    })?;
    (samples.rate > 0 && samples.channels > 0)
        .then_some(samples)
        .ok_or("it holds no samples".into())
}

/// A file of floats may hold anything, and one NaN would silence all that is mixed with it.
fn audible(sample: f32) -> f32 {
    const LOUDEST: f32 = 16.0;
    if sample.is_finite() { sample.clamp(-LOUDEST, LOUDEST) } else { 0.0 }
}
