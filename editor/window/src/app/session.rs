//! An open project in the window: what must happen around its panels in each frame.

use std::time::Duration;

use cuewire_shared::Time;
use cuewire_shared::doc::Take;
use cuewire_tools::audio::{Clips, Speaker};
use cuewire_workbench::{Autosave, Command, Workbench};
use egui::{Context, Id, Key};

use super::Options;
use super::file_watcher::{FileWatcher, Reloading};
use crate::context::{Media, ProblemIndex, Thumbnails};
use crate::drawing::SharedView;
use crate::panels::Panels;
use crate::panels::memo::is_large;

/// How often the window looks in on measuring and checking.
const CATCH_UP_EVERY: Duration = Duration::from_millis(150);

pub(super) struct Session {
    pub bench: Workbench,
    pub autosave: Autosave,
    pub panels: Panels,
    pub media: Media,
    pub problems: ProblemIndex,
    pub drag_cancelled: bool,
    /// The take before the present drag, which Escape brings back too.
    take_at_press: Option<Take>,
    typing_in: Option<Id>,
    /// egui's clock when the playhead last moved.
    played_to: Option<f64>,
    was_playing: bool,
    heard_scrubs: u64,
    seen_files: u64,
    pub watcher: FileWatcher,
}

fn clips_of(ctx: &Context, bench: &Workbench) -> Clips {
    let waker = ctx.clone();
    Clips::new(bench.root(), move || waker.request_repaint())
}

impl Session {
    pub fn new(
        ctx: &Context,
        bench: Workbench,
        autosave: Autosave,
        speaker: Speaker,
        view: SharedView,
    ) -> Self {
        let clips = clips_of(ctx, &bench);
        Self {
            panels: Panels::default(),
            media: Media {
                view,
                clips,
                thumbnails: Thumbnails::new(ctx, bench.root()),
                speaker,
                silenced: Default::default(),
                set_aside: Default::default(),
            },
            problems: ProblemIndex::default(),
            drag_cancelled: false,
            take_at_press: None,
            typing_in: None,
            played_to: None,
            was_playing: false,
            heard_scrubs: 0,
            seen_files: bench.counters().files,
            watcher: FileWatcher::new(ctx, &bench),
            autosave,
            bench,
        }
    }

    /// Reads and watches the project's new folder. The panels stay as they are.
    pub fn follow_move(&mut self, ctx: &Context, view: SharedView) {
        self.media.speaker.stop();
        (self.media.view, self.media.clips) = (view, clips_of(ctx, &self.bench));
        self.media.thumbnails = Thumbnails::new(ctx, self.bench.root());
        self.watcher = FileWatcher::new(ctx, &self.bench);
        self.update_recovery_file();
    }

    /// At once, unless the project is large. That is left to the end of the frame, and another thread.
    pub fn update_recovery_file(&mut self) {
        if !is_large(self.bench.bundle()) {
            // A failure is told of at the next edit.
            drop(self.autosave.keep_now(&self.bench));
        }
    }

    pub fn begin_frame(&mut self, ctx: &Context, patience: Duration) -> Reloading {
        // Escape in a text field or a menu only leaves that.
        let is_free = self.typing_in.is_none() && !egui::Popup::is_any_open(ctx);
        if is_free && ctx.input(|input| input.key_pressed(Key::Escape)) {
            drop(self.bench.run(Command::SetPlaytest(false)));
        }
        self.track_gestures(ctx);
        self.bench.poll_background_edit();
        // From the clock, not from the frame's length: egui may run the UI twice for one frame.
        let now = ctx.input(|input| input.time);
        self.bench.advance(Time::from_secs_f64(now - self.played_to.unwrap_or(now)));
        self.played_to = self.bench.transport().playing.then_some(now);
        let is_dragging = ctx.input(|input| input.pointer.any_down()) && self.bench.is_in_gesture();
        let reloaded = if is_dragging {
            Reloading::Nothing
        } else {
            self.watcher.reload(ctx, &mut self.bench, patience)
        };
        if std::mem::replace(&mut self.seen_files, self.bench.counters().files) != self.seen_files {
            self.media.view.forget_files();
            self.media.clips.forget();
            self.media.thumbnails = Thumbnails::new(ctx, self.bench.root());
        }
        reloaded
    }

    /// A gesture is one press of the pointer, or one stay in a text field.
    fn track_gestures(&mut self, ctx: &Context) {
        let typing_in = ctx.memory(|memory| memory.focused()).filter(|_| ctx.text_edit_focused());
        let (pressed, held) = ctx.input(|input| {
            (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released())
        });
        if pressed || (!held && std::mem::replace(&mut self.typing_in, typing_in) != typing_in) {
            self.bench.end_gesture();
        }
        if pressed {
            self.take_at_press = Some(self.bench.take().clone());
        }
        self.drag_cancelled &= held && !pressed;
        if held && ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.drag_cancelled = true;
            self.bench.cancel_gesture();
            self.take_at_press
                .take()
                .into_iter()
                .for_each(|take| drop(self.bench.run(Command::SetTake(take))));
            ctx.stop_dragging();
        }
    }

    pub fn end_frame(&mut self, ctx: &Context, patience: Duration) {
        let is_held = ctx.input(|input| input.pointer.any_down());
        if !is_held && !ctx.text_edit_focused() && self.bench.is_in_gesture() {
            self.bench.end_gesture();
            ctx.request_repaint();
        }
        if self.bench.is_checking() && !is_held {
            // A large project's checks are never done within a frame.
            let in_vain =
                if is_large(self.bench.bundle()) { Options::PATIENCE } else { Duration::ZERO };
            self.bench.wait_for_checks(patience.saturating_sub(in_vain));
            let is_busy = self.bench.is_checking();
            ctx.request_repaint_after(if is_busy { CATCH_UP_EVERY } else { Duration::ZERO });
        }
        self.sound();
        self.bench.tell_game();
        if self.bench.transport().playing || self.bench.has_background_edit() {
            ctx.request_repaint();
        }
    }

    fn sound(&mut self) {
        self.media.clips.trim();
        // The game sounds the scene that it shows.
        if self.bench.game().is_some_and(|game| game.status.follows) {
            self.heard_scrubs = self.bench.transport().scrubs;
            return self.media.speaker.stop();
        }
        let (transport, Media { speaker, clips, silenced, .. }) =
            (self.bench.transport(), &mut self.media);
        let sounds = self.bench.frame().into_iter().flat_map(|frame| frame.sounds());
        let mut sounds = sounds.filter(|sound| !silenced.contains(sound.step));
        let is_scrubbed =
            std::mem::replace(&mut self.heard_scrubs, transport.scrubs) < transport.scrubs;
        let was_playing = std::mem::replace(&mut self.was_playing, transport.playing);
        // What sounded last of all is heard to its end.
        if transport.playing || (was_playing && !is_scrubbed && sounds.next().is_none()) {
            let recent = self.bench.recent_sounds();
            let recent = recent.filter(|recent| !silenced.contains(recent.sound.step));
            speaker.follow(clips, recent, transport.speed);
        } else if is_scrubbed {
            speaker.scrub(clips, sounds);
        } else if was_playing {
            speaker.stop();
        }
    }
}
