//! The open project and all that changes it. It knows nothing of egui: panels read it, and
//! send it commands.

mod ahead;
mod autosave;
mod combining;
mod command;
mod compiling;
mod edit;
mod exporting;
mod gesture;
pub mod ghosts;
mod history;
mod import;
mod intake;
mod live;
mod measuring;
mod preview;
mod problems;
mod recovery;
pub mod relations;
mod reloading;
mod repair;
mod saving;
pub mod search;
mod survey;
pub mod translation_table;
mod transport;
mod undo;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Folder, Source};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, Project, Scene, Take};
use cuewire_shared::{Mistake, Time};

use history::{AFTER, BEFORE, History};

pub use autosave::Autosave;
pub use command::*;
pub use cuewire_tools::files::documents::DocKey;
pub use edit::fresh_key;
pub use live::{Live, LiveInput};
pub use preview::{Preview, plan};
pub use recovery::Recovery;
pub use reloading::Side;
pub use repair::Repair;
pub use survey::Measuring;
pub use transport::Transport;

pub struct Workbench {
    /// The documents as they were last read or written.
    disk: Folder,
    stamps: reloading::Stamps,
    is_folder_gone: bool,
    /// The scene that was open when its file disappeared, and the selection counter just after.
    /// If the file comes back before the artist has moved on, so does the scene.
    vanished: Option<(Name, u64)>,
    /// The documents as they are now.
    bundle: Bundle,
    /// Documents whose unsaved edits clash with a change on disk, each with the version that both
    /// were made to.
    conflicts: BTreeMap<DocKey, Option<cuewire_tools::files::documents::Doc>>,
    assets: measuring::Assets,
    background: Background,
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
    ahead: ahead::Ahead,
    counters: Counters,
}

/// How the work that is done on other threads, measuring files and checking scenes, is waited for.
#[derive(Clone, Debug)]
pub struct Background {
    /// How long opening, an edit or a reload waits for files to be measured before it goes on.
    pub patience: Duration,
    /// A folder that keeps the clips' lengths from one run to the next.
    pub cache: Option<PathBuf>,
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
    /// The preview. Moving a node in the graph leaves it as it is.
    pub preview: u64,
    /// The documents on disk.
    pub disk: u64,
    /// Pictures and sounds on disk.
    pub files: u64,
    /// Another thing was selected. A rename of the selected thing does not count.
    pub selection: u64,
    /// The selection should be brought into view.
    pub reveal: u64,
}

impl Workbench {
    /// Opens a project, and will always wait for its files to be measured.
    pub fn open(path: &Path) -> Outcome<Self> {
        Self::open_with(path, Background { patience: Duration::MAX, cache: None })
    }

    /// Opens a project's folder, a scene file or a bundle. Files with mistakes become problems.
    pub fn open_with(path: &Path, background: Background) -> Outcome<Self> {
        let disk = Folder::open(path)?;
        // Without its project file, or with no scene at all, there is nothing to work on.
        let is_fatal = |file: &str| {
            disk.source != Source::Project || file == cuewire_shared::asset_path::PROJECT_FILE
        };
        if let Some(fatal) = disk.unreadable.iter().find(|diagnostic| is_fatal(&diagnostic.file)) {
            return Err(Box::new(fatal.clone()));
        }
        let story = tooling::compile(disk.bundle.clone(), None);
        let first =
            disk.focus.as_deref().into_iter().chain(story.first_scene()).chain(story.scenes());
        let first = first.map(Name::from).find(|name| disk.bundle.scenes.contains_key(name));
        let mut bench = Self {
            stamps: reloading::stamps(&disk),
            is_folder_gone: false,
            vanished: None,
            bundle: disk.bundle.clone(),
            assets: background.assets_of(&disk, &disk.bundle),
            background,
            disk,
            conflicts: BTreeMap::new(),
            problems: problems::Problems::new(&story),
            story,
            tabs: Vec::new(),
            current: Name::default(),
            views: BTreeMap::from([(Name::default(), View::default())]),
            locale: None,
            preview: None,
            live: None,
            take_strays: false,
            gesture: None,
            ahead: ahead::Ahead::default(),
            counters: Counters::default(),
        };
        bench.show(first.unwrap_or_default());
        bench.retime();
        bench.wait_for_measuring(bench.background.patience);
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
        self.gesture.is_some() || self.view().history.next(BEFORE).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.gesture.is_none() && self.view().history.next(AFTER).is_some()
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
        if !matches!(command, Command::EditSoon(_)) {
            self.stop_playing_ahead();
        }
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
            Command::EditSoon(edit) => self.edit_soon(edit)?,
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
            if self.measuring().is_some() {
                // A survey begins with the open scene.
                self.assets.survey_again();
                self.wait_for_measuring(self.background.patience);
            }
        }
        let Some(node) = node else { return };
        self.select(Selection::node(cuewire_tools::scene::diagram::node_of(&node)));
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
}

impl Background {
    fn assets_of(&self, disk: &Folder, bundle: &Bundle) -> measuring::Assets {
        let file = self
            .cache
            .as_ref()
            .map(|folder| cuewire_tools::files::overwrite::file_about(folder, &disk.root));
        measuring::Assets::new(&disk.source, bundle.assets.clone(), file)
    }
}
