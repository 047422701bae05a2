//! An open project in the window: what must happen around its panels in each frame.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use cuewire_runtime::tooling::Source;
use cuewire_shared::Time;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Take;
use egui::{Context, Id, Key};
use notify::Watcher;

use crate::audio::{Clips, Speaker};
use crate::panels::derived::is_large;
use crate::panels::findings::Findings;
use crate::panels::{Media, Panels};
use crate::render::Renderer;
use crate::thumbnails::Thumbnails;
use crate::workbench::{Command, DocKey, Workbench};

/// In a large project the recovery file waits for this long a pause, since writing it takes a while.
const PAUSE: f64 = 0.5;
/// It waits no longer than this for a pause.
const MOST_PUT_OFF: f64 = 10.0;
/// Unsaved work reaches the recovery file this long after it is made.
const RECOVERY_DELAY: f64 = 1.0;
/// How often the window looks in on measuring and checking.
const CATCH_UP_EVERY: Duration = Duration::from_millis(150);

pub(super) struct Session {
    pub bench: Workbench,
    pub panels: Panels,
    pub media: Media,
    pub findings: Findings,
    pub drag_cancelled: bool,
    /// The take before the present drag, which Escape brings back too.
    take_at_press: Option<Take>,
    typing_in: Option<Id>,
    /// egui's clock when the playhead last moved.
    played_to: Option<f64>,
    was_playing: bool,
    heard_scrubs: u64,
    seen_files: u64,
    seen_content: u64,
    /// egui's clock when the editing will have paused.
    calm_at: f64,
    recovery_due: Option<f64>,
    disk_changed: Arc<AtomicBool>,
    /// A checkout changes files for seconds on end, and looking at a large folder takes a while.
    next_look: Instant,
    /// Watches for as long as it is held.
    _watcher: Option<notify::RecommendedWatcher>,
}

fn watch(
    ctx: &Context,
    bench: &Workbench,
    changed: &Arc<AtomicBool>,
) -> notify::Result<notify::RecommendedWatcher> {
    let (ctx, changed, git) = (ctx.clone(), changed.clone(), bench.root().join(".git"));
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Our own reading must not wake us again.
        let is_gits = |paths: &[PathBuf]| paths.first().is_some_and(|path| path.starts_with(&git));
        if !event.is_ok_and(|event| event.kind.is_access() || is_gits(&event.paths)) {
            changed.store(true, Ordering::Relaxed);
            ctx.request_repaint_after(Duration::from_millis(100));
        }
    })?;
    let is_project = *bench.source() == Source::Project;
    watcher.watch(
        bench.root(),
        if is_project {
            notify::RecursiveMode::Recursive
        } else {
            notify::RecursiveMode::NonRecursive
        },
    )?;
    Ok(watcher)
}

impl Session {
    pub fn new(ctx: &Context, bench: Workbench, speaker: Speaker) -> Self {
        let (waker, disk_changed) = (ctx.clone(), Arc::default());
        let clips = Clips::new(bench.root(), move || waker.request_repaint());
        Self {
            panels: Panels::default(),
            media: Media {
                renderer: Renderer::new(bench.root()),
                clips,
                thumbnails: Thumbnails::new(ctx, bench.root()),
                speaker,
                silenced: Default::default(),
            },
            findings: Findings::default(),
            drag_cancelled: false,
            take_at_press: None,
            typing_in: None,
            played_to: None,
            was_playing: false,
            heard_scrubs: 0,
            seen_files: bench.counters().files,
            seen_content: bench.counters().content,
            calm_at: 0.0,
            next_look: Instant::now(),
            recovery_due: None,
            _watcher: watch(ctx, &bench, &disk_changed).ok(),
            disk_changed,
            bench,
        }
    }

    /// Returns the documents that were reloaded from disk.
    pub fn begin_frame(&mut self, ctx: &Context) -> Vec<DocKey> {
        // Escape in a text field or a menu only leaves that.
        let is_free = self.typing_in.is_none() && !egui::Popup::is_any_open(ctx);
        if is_free && ctx.input(|input| input.key_pressed(Key::Escape)) {
            drop(self.bench.run(Command::SetLive(false)));
        }
        self.bound_gestures(ctx);
        self.bench.keep_up();
        // From the clock, not from the frame's length: egui may run the UI twice for one frame.
        let now = ctx.input(|input| input.time);
        self.bench.advance(Time::from_secs_f64(now - self.played_to.unwrap_or(now)));
        self.played_to = self.bench.transport().playing.then_some(now);
        // Some file systems cannot be watched, so coming back to the window looks too.
        let regained = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        let is_dragging = ctx.input(|input| input.pointer.any_down()) && self.bench.is_in_gesture();
        let mut reloaded = Vec::new();
        let has_changed = self.disk_changed.load(Ordering::Relaxed);
        if !is_dragging && (regained || (has_changed && self.next_look <= Instant::now())) {
            self.disk_changed.store(false, Ordering::Relaxed);
            let began = Instant::now();
            reloaded = self.bench.reload();
            if is_large(self.bench.bundle()) {
                self.next_look = Instant::now() + began.elapsed() * 4;
            }
        } else if has_changed && !is_dragging {
            ctx.request_repaint_after(self.next_look.saturating_duration_since(Instant::now()));
        }
        if std::mem::replace(&mut self.seen_files, self.bench.counters().files) != self.seen_files {
            self.media.renderer.forget_files();
            self.media.clips.forget();
            self.media.thumbnails = Thumbnails::new(ctx, self.bench.root());
        }
        reloaded
    }

    /// A gesture is one press of the pointer, or one stay in a text field.
    fn bound_gestures(&mut self, ctx: &Context) {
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
            self.bench.catch_up(patience);
            let is_busy = self.bench.is_checking();
            ctx.request_repaint_after(if is_busy { CATCH_UP_EVERY } else { Duration::ZERO });
        }
        self.sound();
        if self.bench.transport().playing || self.bench.is_behind() {
            ctx.request_repaint();
        }
    }

    fn sound(&mut self) {
        self.media.clips.trim();
        let (transport, Media { speaker, clips, silenced, .. }) =
            (self.bench.transport(), &mut self.media);
        let sounds = self
            .bench
            .frame()
            .into_iter()
            .flat_map(|frame| frame.sounds())
            .filter(|sound| !silenced.contains(sound.step));
        let is_scrubbed =
            std::mem::replace(&mut self.heard_scrubs, transport.scrubs) < transport.scrubs;
        let was_playing = std::mem::replace(&mut self.was_playing, transport.playing);
        if transport.playing {
            speaker.follow(clips, sounds, transport.speed);
        } else if is_scrubbed {
            speaker.scrub(clips, sounds);
        } else if was_playing {
            speaker.stop();
        }
    }

    pub fn keep_recovery(&mut self, ctx: &Context, folder: &Path) -> Outcome<()> {
        let (now, content) = (ctx.input(|input| input.time), self.bench.counters().content);
        if std::mem::replace(&mut self.seen_content, content) != content {
            self.recovery_due.get_or_insert(now + RECOVERY_DELAY);
            if is_large(self.bench.bundle()) {
                self.calm_at = now + PAUSE;
            }
        }
        let Some(due) = self.recovery_due else { return Ok(()) };
        let due = self.calm_at.clamp(due, due + MOST_PUT_OFF);
        if now < due {
            ctx.request_repaint_after_secs((due - now) as f32);
            return Ok(());
        }
        self.recovery_due = None;
        self.bench.keep_recovery(folder)
    }
}
