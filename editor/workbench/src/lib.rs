//! The open project and all that changes it. It knows nothing of egui: panels read it, and
//! send it commands.

mod assets;
mod command;
mod editing;
mod export;
mod files;
pub mod ghosts;
mod live;
mod navigation;
mod preview;
mod problems;
pub mod relations;
pub mod search;
pub mod staging;
pub mod translation_table;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Folder, Reading, Source};
use cuewire_shared::Time;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, Project, Scene, Take};
use cuewire_tools::files::lengths::Lengths;
use cuewire_tools::jobs::Progress;

use editing::background_edit::BackgroundEdits;
use editing::gesture::Gesture;
use editing::history::{AFTER, BEFORE, History};
use files::stamps::{Stamps, document_stamps};

pub use assets::scan::Measuring;
pub use command::{
    Alignment, Command, Edit, Guard, Link, NewNode, PlaytestInput, Selection, Snapshot, Spot,
};
pub use cuewire_tools::files::documents::DocKey;
pub use cuewire_tools::scene::renaming::Named;
pub use editing::draft::fresh_key;
pub use editing::script_import::{ImportBase, PlannedImport};
pub use editing::strings_import::PlannedStrings;
pub use editing::wide_edit::WideEdit;
pub use export::Export;
pub use files::autosave::Autosave;
pub use files::recovery::Recovery;
pub use files::reload::Side;
pub use files::reread::{Reload, Reloaded};
pub use files::save::PreparedSave;
pub use files::save_as::SavedAs;
pub use live::{Live, LiveCommand};
pub use preview::playtest::Playtest;
pub use preview::transport::Transport;
pub use preview::{Preview, plan};
pub use problems::repair::Repair;

pub struct Workbench {
    /// The documents as they were last read or written.
    disk: Folder,
    stamps: Stamps,
    is_folder_gone: bool,
    /// The scene that was open when its file disappeared, and the selection counter just after.
    /// If the file comes back before the artist has moved on, so does the scene.
    vanished: Option<(Name, u64)>,
    /// The documents as they are now.
    bundle: Bundle,
    /// Documents whose unsaved edits clash with a change on disk, each with the version that both
    /// were made to.
    conflicts: BTreeMap<DocKey, Option<cuewire_tools::files::documents::Doc>>,
    assets: assets::Assets,
    background: Background,
    story: Story,
    /// Nearer to the documents than `story` is. Another thread has compiled it, to be built on.
    compiled_ahead: Option<Story>,
    compiling: Option<preview::recompile::Compiling>,
    tabs: Vec<Name>,
    /// Empty if the project has no scene.
    current: Name,
    views: BTreeMap<Name, View>,
    locale: Option<Name>,
    preview: Option<Preview>,
    playtest: Option<Playtest>,
    take_strays: bool,
    live: Option<Live>,
    breakpoints: BTreeSet<cuewire_link::editor::StepId>,
    problems: problems::Problems,
    gesture: Option<Gesture>,
    background_edits: BackgroundEdits,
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
    aim: Aim,
    take: Take,
    history: History,
    /// Nodes that are named from their content, having been neither saved nor named by hand.
    fresh: BTreeSet<Name>,
}

/// Which of the two the artist has moved last, and so means by "here".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Aim {
    #[default]
    Playhead,
    Selection,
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
        Self::open_telling(path, background, &Progress::default())
    }

    /// If `progress` is cancelled, the result lacks documents, and must be dropped.
    pub fn open_telling(path: &Path, background: Background, progress: &Progress) -> Outcome<Self> {
        let (began, goes_on) =
            (SystemTime::now(), &|done, total| progress.report(done, total).is_ok());
        let disk = Folder::open_with(path, &Reading { goes_on, ..Reading::default() })?;
        // A file that was saved while they were being read may be known in its older form.
        let mut stamps = document_stamps(&disk);
        stamps.values_mut().for_each(|stamp| stamp.doubt_if_after(began));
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
            stamps,
            is_folder_gone: false,
            vanished: None,
            bundle: disk.bundle.clone(),
            assets: background.assets_of(&disk, &disk.bundle),
            background,
            disk,
            conflicts: BTreeMap::new(),
            problems: problems::Problems::new(&story),
            story,
            compiled_ahead: None,
            compiling: None,
            tabs: Vec::new(),
            current: Name::default(),
            views: BTreeMap::from([(Name::default(), View::default())]),
            locale: None,
            preview: None,
            playtest: None,
            take_strays: false,
            live: None,
            breakpoints: BTreeSet::new(),
            gesture: None,
            background_edits: BackgroundEdits::default(),
            counters: Counters::default(),
        };
        bench.show(first.unwrap_or_default());
        bench.refresh_preview();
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

    /// Lets time pass for the playhead.
    pub fn advance(&mut self, elapsed: Time) {
        if self.playtest.is_some() {
            return self.advance_playtest(elapsed);
        }
        let length = self.length();
        self.view_mut().transport.advance(elapsed, length);
    }
}

impl Background {
    fn assets_of(&self, disk: &Folder, bundle: &Bundle) -> assets::Assets {
        let lengths = Lengths::kept_in(self.cache.as_deref(), &disk.root);
        assets::Assets::new(&disk.source, bundle.assets.clone(), lengths)
    }
}
