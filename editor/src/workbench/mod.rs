//! The open project and all that changes it. It knows nothing of egui: panels read it, and
//! send it commands.

mod command;
mod documents;
mod edit;
mod gesture;
mod history;
mod import;
mod live;
mod preview;
mod problems;
mod recovery;
mod repair;
mod storage;
mod transport;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, AssetCache, Folder, Source};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, Project, Scene, Take};
use cuewire_shared::{Mistake, Time};

pub use command::*;
pub use documents::DocKey;
pub use edit::fresh_key;
pub(crate) use edit::map_node_names;
use history::{AFTER, BEFORE, Change, History};
pub use live::{Live, LiveInput};
pub use preview::{Preview, plan};
pub use recovery::Recovery;
pub use repair::Repair;
pub use storage::Side;
pub use transport::Transport;

pub struct Workbench {
    /// The documents as they were last read or written.
    disk: Folder,
    stamps: storage::Stamps,
    /// The documents as they are now.
    bundle: Bundle,
    /// Documents that changed on disk while they had unsaved edits here.
    conflicts: BTreeSet<DocKey>,
    assets: AssetCache,
    /// The paths that `bundle.assets` was measured for.
    measured: BTreeSet<String>,
    /// Every picture, sheet and sound in the folder.
    files: Vec<String>,
    story: Story,
    tabs: Vec<Name>,
    /// Empty if the project has no scene.
    current: Name,
    views: BTreeMap<Name, View>,
    locale: Option<Name>,
    preview: Option<Preview>,
    live: Option<Live>,
    take_strays: bool,
    problems: problems::Problems,
    gesture: Option<gesture::Gesture>,
    counters: Counters,
}

/// What is remembered of one scene while the project is open.
#[derive(Clone, Debug, Default)]
struct View {
    selection: Selection,
    transport: Transport,
    take: Take,
    history: History,
    /// Nodes that are named from their content, having been neither saved nor named by hand.
    fresh: BTreeSet<Name>,
}

/// Each changes when something does, so that panels can tell when what they cached is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The documents, the open scene, or its preview.
    pub content: u64,
    /// Pictures and sounds on disk.
    pub files: u64,
    /// Another thing was selected. A rename of the selected thing does not count.
    pub selection: u64,
    /// The selection should be brought into view.
    pub reveal: u64,
}

impl Workbench {
    /// Opens a project's folder, a scene file or a bundle. Files with mistakes become problems.
    pub fn open(path: &Path) -> Outcome<Self> {
        let (mut disk, mut assets) = (Folder::open(path)?, AssetCache::default());
        // Without its project file, or with no scene at all, there is nothing to work on.
        let is_fatal = |file: &str| {
            disk.source != Source::Project || file == cuewire_shared::asset_path::PROJECT_FILE
        };
        if let Some(fatal) = disk.unreadable.iter().find(|diagnostic| is_fatal(&diagnostic.file)) {
            return Err(Box::new(fatal.clone()));
        }
        let story = disk.compile(&mut assets);
        let first =
            disk.focus.as_deref().into_iter().chain(story.first_scene()).chain(story.scenes());
        let first = first.map(Name::from).find(|name| disk.bundle.scenes.contains_key(name));
        let mut bench = Self {
            stamps: storage::Stamps::default(),
            bundle: disk.bundle.clone(),
            disk,
            conflicts: BTreeSet::new(),
            assets,
            measured: tooling::used_paths(&story),
            files: Vec::new(),
            story,
            tabs: Vec::new(),
            current: Name::default(),
            views: BTreeMap::from([(Name::default(), View::default())]),
            locale: None,
            preview: None,
            live: None,
            take_strays: false,
            problems: problems::Problems::default(),
            gesture: None,
            counters: Counters::default(),
        };
        bench.note_disk();
        bench.problems.story_changed(None, &bench.story);
        bench.show(first.unwrap_or_default());
        bench.retime();
        Ok(bench)
    }

    pub fn root(&self) -> &Path {
        &self.disk.root
    }

    pub fn source(&self) -> &Source {
        &self.disk.source
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn project(&self) -> &Project {
        &self.bundle.project
    }

    /// Compiled as far as its mistakes allow.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// Every picture, sheet and sound in the project's folder, localized ones too.
    pub fn asset_files(&self) -> &[String] {
        &self.files
    }

    pub fn tabs(&self) -> &[Name] {
        &self.tabs
    }

    pub fn scene_name(&self) -> &Name {
        &self.current
    }

    /// `None` only in a project with no scene.
    pub fn scene(&self) -> Option<&Arc<Scene>> {
        self.bundle.scenes.get(&self.current)
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    /// `None` is the source language.
    pub fn locale(&self) -> Option<&Name> {
        self.locale
            .as_ref()
            .filter(|locale| self.project().locales.iter().skip(1).any(|known| known == *locale))
    }

    /// What the preview plays in. Unlike [`Self::locale`], it may be the pseudo-locale, which
    /// has no texts of its own to edit.
    pub fn shown_locale(&self) -> Option<&Name> {
        self.locale().or(self.locale.as_ref().filter(|locale| locale.as_str() == tooling::PSEUDO))
    }

    pub fn selection(&self) -> &Selection {
        &self.view().selection
    }

    pub fn transport(&self) -> &Transport {
        &self.view().transport
    }

    pub fn take(&self) -> &Take {
        &self.view().take
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    pub fn can_undo(&self) -> bool {
        self.gesture.is_some() || self.view().history.can_go(BEFORE)
    }

    pub fn can_redo(&self) -> bool {
        self.gesture.is_none() && self.view().history.can_go(AFTER)
    }

    fn view(&self) -> &View {
        // `show` makes a view before its scene becomes the open one.
        &self.views[&self.current]
    }

    fn view_mut(&mut self) -> &mut View {
        self.views.entry(self.current.clone()).or_default()
    }

    fn length(&self) -> Time {
        self.preview.as_ref().map_or(Time::ZERO, |preview| preview.recording.length)
    }

    /// Carries a command out. One that is refused changes nothing.
    pub fn run(&mut self, command: impl Into<Command>) -> Result<(), Mistake> {
        let command = command.into();
        if command.stops_live_run() {
            self.stop_live();
        }
        let length = self.length();
        match command {
            Command::SetLive(true) => self.start_live()?,
            Command::SetLive(false) => self.stop_live(),
            Command::Live(input) => self.live_input(input)?,
            Command::SetPlaying(playing) if self.live.is_some() => {
                self.view_mut().transport.playing = playing;
            }
            Command::Edit(edit) => self.edit(edit)?,
            Command::Undo => self.travel(BEFORE)?,
            Command::Redo => self.travel(AFTER)?,
            Command::Select(selection) => self.select(selection),
            Command::Reveal { scene, node } => self.reveal(scene, node),
            Command::CloseTab(scene) => self.close_tab(&scene),
            Command::Seek(time) => self.view_mut().transport.playhead = time.max(Time::ZERO),
            Command::Scrub(time) => {
                let transport = &mut self.view_mut().transport;
                transport.scrubs += u64::from(transport.playhead != time);
                transport.playhead = time.max(Time::ZERO);
            }
            Command::SetPlaying(playing) => self.view_mut().transport.set_playing(playing, length),
            Command::SetSpeed(speed) => self.view_mut().transport.speed = speed.clamp(0.05, 16.0),
            Command::SetLoop(range) => self.view_mut().transport.loop_range = range,
            Command::SetLocale(locale) => {
                self.locale = locale;
                self.retime();
            }
            Command::SetTake(take) => {
                self.view_mut().take = take;
                self.retime();
            }
        }
        Ok(())
    }

    /// Lets time pass for the playhead.
    pub fn advance(&mut self, elapsed: Time) {
        if self.live.is_some() {
            return self.advance_live(elapsed);
        }
        let length = self.length();
        self.view_mut().transport.advance(elapsed, length);
    }

    fn select(&mut self, selection: Selection) {
        let selection = if self.scene().is_some_and(|scene| selection.is_in(scene)) {
            selection
        } else {
            Selection::Scene
        };
        self.counters.selection += u64::from(*self.selection() != selection);
        self.view_mut().selection = selection;
    }

    fn show(&mut self, scene: Name) {
        self.stop_live();
        self.view_mut().transport.playing = false;
        self.views.entry(scene.clone()).or_default();
        if !self.tabs.contains(&scene) && self.bundle.scenes.contains_key(&scene) {
            self.tabs.push(scene.clone());
        }
        self.current = scene;
        self.counters.selection += 1;
    }

    fn reveal(&mut self, scene: Name, node: Option<Name>) {
        if scene != self.current && self.bundle.scenes.contains_key(&scene) {
            self.end_gesture();
            self.show(scene);
            self.retime();
        }
        let Some(node) = node else { return };
        self.select(Selection::node(crate::diagram::node_of(&node)));
        self.counters.reveal += 1;
        let playhead = self.transport().playhead;
        let cue = self.preview.as_ref().and_then(|preview| preview.cue_near(&node, playhead));
        if let Some(start) =
            cue.filter(|cue| !(cue.start..cue.end).contains(&playhead)).map(|cue| cue.start)
        {
            self.view_mut().transport.playhead = start;
        }
    }

    fn close_tab(&mut self, scene: &Name) {
        let Some(place) =
            self.tabs.iter().position(|tab| tab == scene).filter(|_| self.tabs.len() > 1)
        else {
            return;
        };
        self.tabs.remove(place);
        if *scene == self.current {
            self.reveal(self.tabs[place.min(self.tabs.len() - 1)].clone(), None);
        }
    }

    /// Brings everything that follows from the documents up to date.
    fn recompile(&mut self) {
        self.stop_live();
        self.tabs.retain(|name| self.bundle.scenes.contains_key(name));
        if self.scene().is_none() {
            self.show(
                self.tabs.last().or(self.bundle.scenes.keys().next()).cloned().unwrap_or_default(),
            );
        }
        self.select(self.selection().clone());
        let mut story = tooling::compile(self.bundle.clone(), Some(&self.story));
        let known = self.measured.len();
        self.measured.extend(tooling::used_paths(&story));
        // A sheet's tags are poses, so a newly measured file can change what compiles.
        if self.measured.len() > known
            || self.bundle.project.locales != tooling::bundle(&self.story).project.locales
        {
            self.measure();
            story = tooling::compile(self.bundle.clone(), Some(&story));
        }
        self.problems.story_changed(Some(&self.story), &story);
        self.story = story;
        self.retime();
    }

    /// Returns whether any asset has changed.
    fn measure(&mut self) -> bool {
        if let Source::Bundle(_) = self.disk.source {
            return false;
        }
        let assets =
            self.assets.table(&self.disk.root, &self.bundle.project.locales, &self.measured);
        let has_changed = assets != *self.bundle.assets;
        if has_changed {
            self.bundle.assets = Arc::new(assets);
        }
        has_changed
    }

    fn retime(&mut self) {
        self.preview = Preview::new(
            &self.story,
            plan(&self.story, &self.current, self.shown_locale(), self.take()),
        );
        if let Some(preview) = &self.preview {
            self.problems.previewed(&self.story, preview);
        }
        self.counters.content += 1;
    }
}
