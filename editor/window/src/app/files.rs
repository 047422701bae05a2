//! New, Open and Save, none of which drops unsaved work unasked.

use std::path::{Path, PathBuf};

use cuewire_audio::SoundCard;
use cuewire_samples::{Sample, ShippedSkin};
use cuewire_shared::asset_path::{
    AssetKind, FONT_EXTENSIONS, PICTURE_EXTENSIONS, SHEET_EXTENSIONS, SOUND_EXTENSIONS,
};
use cuewire_shared::diagnostic::Outcome;
use cuewire_tools::audio::Speaker;
use cuewire_workbench::{Autosave, PreparedSave, Workbench};

use super::App;
use super::dialogs::Prompt;
use super::dialogs::closing::AfterClosing;
use super::dialogs::file_picker::AskKind;
use super::prefs::Desk;
use super::session::Session;
use crate::context::{UseAsset, UseAssets};
use crate::drawing::SharedView;

const NOT_SAVED: &str = "Not saved. Your edits are still here";

impl App {
    /// The value, or else `None` and a dialog that says what failed.
    pub(super) fn or_report<T>(&mut self, failed: &'static str, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|error| self.prompts.push_back(Prompt::Failure(failed, *error))).ok()
    }

    /// Closes the project, and gives up its unsaved work. [`Self::when_safe`] comes first.
    pub(super) fn close(&mut self) {
        self.store_prefs();
        self.jobs.clear();
        self.after_wide_edit.clear();
        self.merging = Default::default();
        if let Some(Session { autosave, bench, .. }) = self.session.take() {
            autosave.discard();
            cuewire_tools::jobs::drop_in_background(bench);
        }
        self.prompts.retain(|prompt| matches!(prompt, Prompt::Failure(..)));
        self.list_recoverable();
    }

    /// After the project has moved to another folder. The artist may be typing meanwhile.
    pub(super) fn follow_move(&mut self) {
        let Some(Session { bench, .. }) = &self.session else { return };
        let view = SharedView::new(&self.ctx, bench.root(), self.has_gl, self.patience);
        self.prefs.note_opened(bench.path());
        self.store_prefs();
        if let Some(session) = &mut self.session {
            session.follow_move(&self.ctx, view);
        }
    }

    /// With the open project's tabs and zooms.
    pub(super) fn store_prefs(&mut self) {
        if let Some(Session { bench, panels, .. }) = &self.session {
            let (tabs, open) = (bench.tabs().to_vec(), bench.scene_name().clone());
            let zooms = panels.zooms(&tabs);
            self.prefs.note_desk(bench.path(), Desk { tabs, open, zooms });
        }
        self.prefs.store(&self.home);
    }

    pub(super) fn begin_session(&mut self, mut bench: Workbench, autosave: Autosave) {
        let desk = self.prefs.desk(&bench.path()).cloned().unwrap_or_default();
        bench.reopen_tabs(&desk.tabs, &desk.open);
        self.prefs.note_opened(bench.path());
        self.prefs.store(&self.home);
        let speaker =
            if self.sound { Speaker::on(SoundCard::default()) } else { Speaker::silent() };
        let view = SharedView::new(&self.ctx, bench.root(), self.has_gl, self.patience);
        let session = Session::new(&self.ctx, bench, autosave, speaker, view);
        self.session.insert(session).panels.restore(desk.zooms);
    }

    /// Opens the artist's own copy of a sample, which is made the first time.
    pub(super) fn open_sample(&mut self, sample: Sample) {
        let folder = self.home.join("samples").join(sample.key);
        let mut files = sample.files();
        // The project file goes last, so that a copy that was cut short is made again.
        files.sort_by_key(|(path, _)| path.ends_with(cuewire_shared::asset_path::PROJECT_FILE));
        let is_there = folder.join(cuewire_shared::asset_path::PROJECT_FILE).exists();
        let copied = files.iter().filter(|_| !is_there).try_for_each(|(path, bytes)| {
            cuewire_tools::files::disk::write_atomically(&folder.join(path), bytes)
        });
        if self.or_report("The sample could not be copied", copied).is_some() {
            self.open(&folder);
        }
    }

    pub(super) fn new_project(&mut self) {
        self.ask(
            "Name the new project's folder",
            AskKind::NewName("My game".into()),
            |app, folder| {
                if app
                    .or_report(
                        "The project could not be made",
                        cuewire_tools::files::new_project::create_project(&folder),
                    )
                    .is_some()
                {
                    app.open(&folder);
                }
            },
        );
    }

    pub(super) fn ask_to_open(&mut self) {
        self.ask(
            "Open a project.ron, a scene or a bundle",
            AskKind::File(vec!["ron"]),
            |app, path| app.open(&path),
        );
    }

    pub(super) fn save(&mut self, then: AfterClosing) {
        if self.awaits_wide_edit() {
            return self.after_wide_edit.push(Box::new(|app| app.save(then)));
        }
        let Some(Session { bench, .. }) = &mut self.session else { return };
        if bench.needs_a_folder() || bench.is_folder_gone() {
            return self.save_as(then);
        }
        let (project, prepare) = (bench.path(), bench.prepare_save());
        self.start_task(("Saving", NOT_SAVED), prepare, move |app, prepared| {
            if app.bench().is_some_and(|bench| bench.path() == project) {
                app.finish_saving(prepared, then);
            }
        });
    }

    fn finish_saving(&mut self, prepared: PreparedSave, then: AfterClosing) {
        let Some(session) = &mut self.session else { return };
        let saved = session.bench.save_prepared(prepared);
        session.update_recovery_file();
        let bench = &session.bench;
        let has_own_dialog = bench.conflict().is_some() || bench.is_folder_gone();
        if !has_own_dialog && self.or_report(NOT_SAVED, saved).is_some() {
            self.tell("Saved.");
            then(self);
        }
    }

    pub(super) fn save_as(&mut self, then: AfterClosing) {
        let name = self.bench().and_then(|bench| match bench.is_export() {
            true => Some(bench.project().name.to_string()),
            false => Some(bench.path().file_stem()?.to_string_lossy().into_owned()),
        });
        self.ask(
            "Name a new folder for the project",
            AskKind::NewName(format!("{} copy", name.unwrap_or_default())),
            |app, folder| app.save_in(folder, then),
        );
    }

    fn save_in(&mut self, folder: PathBuf, then: AfterClosing) {
        let Some(Session { bench, .. }) = &mut self.session else { return };
        if bench.is_at(&folder) {
            return self.save(then);
        }
        let work = bench.begin_save_as(&folder);
        let Some(work) = self.or_report(NOT_SAVED, work) else { return };
        self.start_task(("Saving", NOT_SAVED), work, move |app, saved| {
            let moved = app.session.as_mut().map(|session| session.bench.finish_save_as(saved));
            if moved.and_then(|moved| app.or_report(NOT_SAVED, moved)).is_none() {
                return;
            }
            app.follow_move();
            app.tell(format!("Saved to {}.", folder.display()));
            // The artist may have gone on meanwhile.
            if app.has_unsaved() { app.save(then) } else { then(app) }
        });
    }

    pub(super) fn browse(&mut self, kind: AssetKind, then: UseAsset) {
        let (title, extensions) = match kind {
            AssetKind::Sound => ("Pick a sound", SOUND_EXTENSIONS.to_vec()),
            AssetKind::Font => ("Pick a font", FONT_EXTENSIONS.to_vec()),
            _ => {
                ("Pick a picture", PICTURE_EXTENSIONS.into_iter().chain(SHEET_EXTENSIONS).collect())
            }
        };
        self.ask(title, AskKind::File(extensions), |app, source| app.import_asset(&source, then));
    }

    pub(super) fn add_files(&mut self) {
        let extensions =
            PICTURE_EXTENSIONS.into_iter().chain(SHEET_EXTENSIONS).chain(SOUND_EXTENSIONS);
        self.ask_many(
            "Pick pictures and sounds",
            AskKind::Files(extensions.collect()),
            |app, sources| {
                for source in sources {
                    // The window's own picker lets a folder be picked too.
                    let inside = cuewire_runtime::tooling::files_under(&source).into_iter();
                    let inside = inside
                        .filter(|file| AssetKind::of(file).is_some())
                        .map(|file| source.join(file));
                    for file in inside.chain(source.is_file().then(|| source.clone())) {
                        app.import_asset(&file, Box::new(drop));
                    }
                }
                app.prefs.layout.bring_forward(crate::context::Pane::Assets);
            },
        );
    }

    pub(super) fn browse_pictures(&mut self, then: UseAssets) {
        let kind = AskKind::Files(PICTURE_EXTENSIONS.to_vec());
        self.ask_many("Pick the pictures", kind, |app, sources| {
            let Some(Session { bench, .. }) = &mut app.session else { return };
            let copy = |source: &_| bench.import_asset(source).map(Into::into);
            let copies = sources.iter().map(PathBuf::as_path).map(copy).collect();
            if let Some(copies) = app.or_report("They could not be added to the project", copies) {
                then(copies);
            }
        });
    }

    /// Copies a shipped skin's files into the project, and adds the skin.
    pub(super) fn add_skin(&mut self, shipped: ShippedSkin) {
        let Some(Session { bench, .. }) = &mut self.session else { return };
        let copies = bench.import_files(&shipped.files());
        let edit = copies
            .map(|copies| crate::panels::skins::add_shipped(bench.project(), shipped, &copies));
        if let Some(edit) = self.or_report("The skin could not be added", edit) {
            self.run(edit);
        }
    }

    pub(super) fn import_asset(&mut self, source: &Path, then: UseAsset) {
        let imported = self.session.as_mut().map(|session| session.bench.import_asset(source));
        let path = imported
            .and_then(|imported| self.or_report("It could not be added to the project", imported));
        if let Some(path) = path {
            then(path.into());
        }
    }
}
