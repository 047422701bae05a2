//! Decodes sounds. Lengths are counted from the samples, because headers lie: a VBR MP3 with
//! no Xing header can claim half as much again.

use std::path::Path;

use cuewire_shared::{Time, limits};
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

/// The length of a sound file, or why it has none.
pub fn measure(path: &Path) -> Result<Time, String> {
    let (mut frames, mut rate) = (0_u64, 0);
    guarded(|| {
        each_block(path, |block| {
            (frames, rate) = (frames + block.frames() as u64, block.spec().rate);
            Ok(())
        })
    })?;
    if frames == 0 || rate == 0 {
        return Err("it holds no samples".into());
    }
    Ok(Time::from_secs_f64(frames as f64 / f64::from(rate)).min(limits::TIME))
}

/// A sound file's samples, or why it has none.
pub fn decode(path: &Path) -> Result<Samples, String> {
    const MOST_SAMPLES: usize = 1 << 27;
    let mut samples = Samples::default();
    guarded(|| {
        each_block(path, |block| {
            (samples.rate, samples.channels) = (block.spec().rate, block.spec().channels.count());
            if block.frames() > 0 {
                let mut buffer = SampleBuffer::new(block.frames() as u64, *block.spec());
                buffer.copy_interleaved_ref(block);
                samples.interleaved.extend(buffer.samples());
            }
            (samples.interleaved.len() <= MOST_SAMPLES)
                .then_some(())
                .ok_or("it is too long to preview".into())
        })
    })?;
    (samples.rate > 0 && samples.channels > 0)
        .then_some(samples)
        .ok_or("it holds no samples".into())
}
