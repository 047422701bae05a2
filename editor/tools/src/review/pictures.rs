//! A video's frames, drawn by the preview's renderer.

use cuewire_runtime::Time;
use cuewire_shared::limits;

use super::{Export, Format, Settings};
use crate::render::{BurnIn, Rendered, Renderer};

const MICROS: i128 = 1_000_000;

/// The width and height of a video of this stage.
pub fn picture_size(stage: (u32, u32), settings: &Settings) -> [u16; 2] {
    let [width, height] = [stage.0, stage.1].map(|side| f64::from(side.max(1)));
    let largest = f64::from(limits::PICTURE_SIDE) / width.max(height);
    let scale = settings.width.map_or(1.0, |wanted| f64::from(wanted) / width).min(largest);
    // Video codecs keep one colour for each two by two pixels.
    let multiple = if settings.format == Format::Gif { 1 } else { 2 };
    [width, height].map(|side| ((side * scale).round() as u16).max(1).next_multiple_of(multiple))
}

pub struct Pictures<'a> {
    export: &'a Export,
    renderer: Renderer,
    /// The first scene's stage, which gives the video its shape.
    stage: (u32, u32),
    pub size: [u16; 2],
    pub fps: u32,
}

impl<'a> Pictures<'a> {
    pub fn new(export: &'a Export) -> Self {
        let Export { root, recording, settings, .. } = export;
        let stage = recording.frame_at(Time::ZERO).camera().screen;
        let (size, fps) =
            (picture_size(stage, settings), settings.fps.clamp(1, settings.format.most_fps()));
        Self { export, renderer: Renderer::new(root), stage, size, fps }
    }

    /// Enough to cover the take, and at least one.
    pub fn count(&self) -> usize {
        let parts = i128::from(self.export.recording.length.as_micros()) * i128::from(self.fps);
        usize::try_from((parts + MICROS - 1) / MICROS).unwrap_or(usize::MAX).max(1)
    }

    pub fn time_of(&self, frame: usize) -> Time {
        Time::from_micros((frame as i128 * MICROS / i128::from(self.fps)) as i64)
    }

    /// As RGBA.
    pub fn draw(&mut self, index: usize) -> Vec<u8> {
        let (Export { recording, settings, .. }, time) = (self.export, self.time_of(index));
        let started = if settings.step_names {
            recording.cues.partition_point(|cue| cue.start <= time)
        } else {
            0
        };
        let playing = recording.cues[..started].iter().filter(|cue| time < cue.end);
        let burn_in = BurnIn {
            steps: playing.map(|cue| cue.step.to_string()).collect(),
            timecode: settings.timecode.then(|| timecode(index, self.fps as usize)),
        };
        let frame = recording.frame_at(time);
        let stage = frame.camera().screen;
        if stage == self.stage {
            return self.renderer.render_sized(&frame, self.size, &burn_in).rgba;
        }
        let sides =
            [0, 1].map(|i| (f64::from([stage.0, stage.1][i].max(1)), f64::from(self.size[i])));
        let scale = sides.iter().map(|(side, room)| room / side).fold(f64::INFINITY, f64::min);
        let size = sides.map(|(side, room)| (side * scale).round().clamp(1.0, room) as u16);
        centred(&self.renderer.render_sized(&frame, size, &burn_in), self.size)
    }
}

/// Hours, minutes, seconds and frames.
fn timecode(frame: usize, fps: usize) -> String {
    let seconds = frame / fps;
    format!("{:02}:{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60, frame % fps)
}

/// Puts a smaller picture in the middle of a black one.
fn centred(picture: &Rendered, size: [u16; 2]) -> Vec<u8> {
    let ([width, height], row) = (size.map(usize::from), picture.width as usize * 4);
    let (left, top) =
        ((width - picture.width as usize) / 2, (height - picture.height as usize) / 2);
    let mut whole = [0, 0, 0, 255].repeat(width * height);
    for (into, from) in whole.chunks_mut(width * 4).skip(top).zip(picture.rgba.chunks(row)) {
        into[left * 4..][..row].copy_from_slice(from);
    }
    whole
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_timecode_counts_frames_within_the_second() {
        assert_eq!(super::timecode(25 * 3723 + 24, 25), "01:02:03:24");
    }
}
