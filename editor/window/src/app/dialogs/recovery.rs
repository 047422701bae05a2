//! The dialogs for when something has happened to the work: a crash, a clash, a folder gone.

use std::path::{Path, PathBuf};

use cuewire_shared::Mistake;
use cuewire_tools::system::shown;
use cuewire_workbench::{DocKey, Recovery, Side};
use egui::{RichText, Ui};

use super::Prompt;
use crate::app::{App, AskKind};
use crate::context::Verb;

const FIND: &str = "Find it…";
const SAVE_ELSEWHERE: &str = "Save it elsewhere…";
const WHERE_NOW: &str = "Pick the folder that the project is in now";

impl App {
    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.home.join("recovery")
    }

    pub(crate) fn list_recoverable(&mut self) {
        let found = Recovery::all(&self.recovery_folder()).into_iter();
        self.recoverable = found.map(|recovery| recovery.project).collect();
    }

    pub(crate) fn autosave(&mut self) {
        let kept = self.session.as_mut().map(|session| session.autosave.keep(&session.bench));
        if let Some(Err(error)) = kept {
            let cause = format!("no recovery file is kept, since {}", error.message);
            self.warn(&Mistake::new(cause, "save often"));
        }
    }

    /// Opens a project that a crash left work for.
    pub(crate) fn open_to_recover(&mut self, project: &Path) {
        if project.exists() {
            return self.open(project);
        }
        let mut found = Recovery::all(&self.recovery_folder()).into_iter();
        self.prompts.extend(found.find(|it| it.project == project).map(Prompt::RecoverMoved));
    }

    pub(crate) fn recover(&mut self, recovery: Recovery) {
        let files = self.files_of(recovery.keys());
        let body = |ui: &mut Ui| {
            ui.label(format!(
                "Cuewire stopped before your changes to {files} were saved. It kept a copy of them."
            ));
        };
        match self.dialog("Recover unsaved work?", &["Recover", "Discard it"], body) {
            Some("Recover") => {
                let Some(session) = &mut self.session else { return };
                let recovered = session.bench.recover(&recovery);
                // The old copy goes only once there is a new one.
                if recovered.is_ok() && session.autosave.keep_now(&session.bench).is_ok() {
                    recovery.discard();
                }
                self.or_report("It could not be recovered", recovered);
            }
            Some(_) => recovery.discard(),
            None => self.prompts.push_front(Prompt::Recover(recovery)),
        }
    }

    /// Work that a crash left, for a project that is no longer where it was.
    pub(crate) fn recover_moved(&mut self, recovery: Recovery) {
        let buttons = [FIND, SAVE_ELSEWHERE, "Discard it", "Cancel"];
        let pressed = self.dialog("The project's folder is gone", &buttons, |ui| {
            ui.label(RichText::new(shown(&recovery.project)).monospace());
            ui.label(
                "Cuewire kept unsaved work for it. If the folder was moved or renamed, find it.",
            );
        });
        match pressed {
            Some(FIND) => self.ask(WHERE_NOW, AskKind::Folder, |app, folder| {
                let lone_scene = recovery.project.file_name().map(|name| folder.join(name));
                let path = lone_scene.filter(|file| file.is_file()).unwrap_or(folder);
                app.open_then(&path, |app| app.prompts.push_back(Prompt::Recover(recovery)));
            }),
            Some(SAVE_ELSEWHERE) => {
                let name = AskKind::NewName("Recovered work".into());
                self.ask("Name a new folder for the project", name, |app, folder| {
                    if app.or_report("Not saved", recovery.save_as(&folder)).is_some() {
                        recovery.discard();
                        app.open(&folder);
                    }
                });
            }
            Some("Discard it") => {
                recovery.discard();
                self.list_recoverable();
            }
            Some(_) => {}
            None => self.prompts.push_front(Prompt::RecoverMoved(recovery)),
        }
    }

    /// It stays until the project has a folder again, so that nothing is written where it was.
    pub(crate) fn folder_gone(&mut self) {
        let Some(root) = self.bench().map(|bench| shown(bench.root()).into_owned()) else { return };
        let buttons = [FIND, SAVE_ELSEWHERE, "Close the project"];
        let pressed = self.dialog("The project's folder is gone", &buttons, |ui| {
            ui.label(RichText::new(root).monospace());
            ui.label("It was moved, renamed or deleted. Your edits are still here.");
            ui.weak("Saving elsewhere writes every scene and translation, but the pictures and sounds went with the folder.");
        });
        match pressed {
            Some(FIND) => self.ask(WHERE_NOW, AskKind::Folder, |app, folder| {
                let found = app.session.as_mut().map(|session| session.bench.relocate(&folder));
                if found.and_then(|found| app.or_report("That is not it", found)).is_some() {
                    app.follow_move();
                    app.tell(format!("The project is in {} now.", shown(&folder)));
                }
            }),
            Some(SAVE_ELSEWHERE) => self.invoke(Verb::SaveAs),
            Some(_) => self.invoke(Verb::CloseProject),
            None => {}
        }
    }

    pub(crate) fn conflict(&mut self, key: &DocKey) {
        let file = self.files_of([key].into_iter());
        let pressed = self.dialog("The file changed on disk", &["Keep mine", "Load the disk's"], |ui| {
            ui.label(format!("{file} was changed outside this window, in a place where you have unsaved edits."));
            ui.weak("If you keep yours, the disk's other changes are kept too. If you load the disk's, Undo brings yours back.");
        });
        if let Some((pressed, session)) = pressed.zip(self.session.as_mut()) {
            let side = if pressed == "Keep mine" { Side::Editor } else { Side::Disk };
            session.bench.resolve(key, side);
        }
    }
}
