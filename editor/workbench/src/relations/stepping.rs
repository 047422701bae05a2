//! Moving the playhead by frame and by cue.

use cuewire_shared::Time;

use crate::{Command, Workbench};

const FRAMES_A_SECOND: f64 = 30.0;

/// Frames fall on whole milliseconds, so that a dragged time is short in the file.
fn frame_time(frame: f64) -> Time {
    Time::from_millis((frame * 1000.0 / FRAMES_A_SECOND).round() as i64)
}

pub fn nearest_frame(time: Time) -> Time {
    frame_time((time.as_secs_f64() * FRAMES_A_SECOND).round())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    On,
}

pub fn end(bench: &Workbench) -> Time {
    bench.preview().map_or(Time::ZERO, |preview| preview.recording.length)
}

/// The nearest of `times` beyond the playhead, or else that end of the scene.
fn next_of(bench: &Workbench, way: Way, times: impl Iterator<Item = Time>) -> Time {
    let playhead = bench.transport().playhead;
    let next = match way {
        Way::Back => times.filter(|time| *time < playhead).max().unwrap_or_default(),
        Way::On => times.filter(|time| *time > playhead).min().unwrap_or(end(bench)),
    };
    next.min(end(bench)).max(Time::ZERO)
}

pub fn by_frame(bench: &Workbench, way: Way) -> Command {
    let frame = (bench.transport().playhead.as_secs_f64() * FRAMES_A_SECOND).round();
    let around = [frame - 1.0, frame, frame + 1.0].map(frame_time);
    Command::Scrub(next_of(bench, way, around.into_iter()))
}

pub fn by_cue(bench: &Workbench, way: Way) -> Command {
    let cues = bench.preview().into_iter().flat_map(|preview| &preview.recording.cues);
    Command::Seek(next_of(bench, way, cues.map(|cue| cue.start)))
}

/// Loops the selected cues, or with none the whole scene; or stops looping.
pub fn toggle_loop(bench: &Workbench) -> Command {
    let transport = bench.transport();
    let cues = bench.selection().nodes().iter();
    let selected = cues
        .filter_map(|name| bench.preview()?.cue_near(name, transport.playhead))
        .map(|cue| (cue.start, cue.end))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let range = selected.filter(|(from, to)| from < to).unwrap_or((Time::ZERO, end(bench)));
    Command::SetLoop(transport.loop_range.is_none().then_some(range))
}
