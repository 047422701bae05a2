//! Asks for a file or a folder: with the system's dialog, or else with one in the window.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui_file_dialog::{DialogState, FileDialog};

use super::App;

#[derive(Clone, Debug)]
pub struct Ask {
    pub title: &'static str,
    pub kind: AskKind,
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum AskKind {
    /// An existing file with one of these extensions.
    File(Vec<&'static str>),
    /// Any number of such files.
    Files(Vec<&'static str>),
    /// An existing folder.
    Folder,
    /// The name of a file or folder to make, with a suggestion.
    NewName(String),
}

pub enum Answer {
    Picked(Vec<PathBuf>),
    Cancelled,
    /// The system has no dialog to show.
    Unavailable,
}

pub type SystemDialog = Box<dyn FnMut(&Ask) -> Answer>;
pub(super) type Then = Box<dyn FnOnce(&mut App, Vec<PathBuf>)>;

pub fn system_dialog(ask: &Ask) -> Answer {
    /// With neither a portal nor zenity, rfd returns nothing at once, just as for Cancel.
    const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(400);
    let dialog = ask
        .folder
        .as_deref()
        .map(dunce::simplified)
        .into_iter()
        .fold(rfd::FileDialog::new().set_title(ask.title), rfd::FileDialog::set_directory);
    let asked = Instant::now();
    let picked = match &ask.kind {
        AskKind::File(extensions) => {
            dialog.add_filter(extensions.join(", "), extensions).pick_file().map(|file| vec![file])
        }
        AskKind::Files(extensions) => {
            dialog.add_filter(extensions.join(", "), extensions).pick_files()
        }
        AskKind::Folder => dialog.pick_folder().map(|folder| vec![folder]),
        AskKind::NewName(name) => dialog.set_file_name(name).save_file().map(|file| vec![file]),
    };
    match picked {
        Some(paths) => Answer::Picked(paths),
        None if asked.elapsed() < TOO_QUICK_FOR_A_PERSON => Answer::Unavailable,
        None => Answer::Cancelled,
    }
}

impl App {
    pub(super) fn ask(
        &mut self,
        title: &'static str,
        kind: AskKind,
        then: impl FnOnce(&mut Self, PathBuf) + 'static,
    ) {
        self.ask_many(title, kind, |app, paths| {
            if let Some(path) = paths.into_iter().next() {
                then(app, path);
            }
        });
    }

    pub(super) fn ask_many(
        &mut self,
        title: &'static str,
        kind: AskKind,
        then: impl FnOnce(&mut Self, Vec<PathBuf>) + 'static,
    ) {
        let beside = self.bench().and_then(|bench| bench.root().parent().map(PathBuf::from));
        let is_new = matches!(kind, AskKind::NewName(_));
        let latest = self.prefs.picked_in.clone().filter(|folder| !is_new && folder.is_dir());
        let ask = Ask { title, kind, folder: latest.or(beside).or_else(std::env::home_dir) };
        let then = move |app: &mut Self, paths: Vec<PathBuf>| {
            if !is_new {
                app.prefs.picked_in =
                    paths.first().and_then(|path| path.parent()).map(PathBuf::from);
            }
            then(app, paths);
        };
        match (self.system_dialog)(&ask) {
            Answer::Picked(paths) => then(self, paths),
            Answer::Cancelled => {}
            Answer::Unavailable => self.picker = Some((window_dialog(ask), Box::new(then))),
        }
    }

    pub(super) fn show_picker(&mut self) {
        let Some((mut dialog, then)) = self.picker.take() else { return };
        // The dialog writes the chosen file's name in the selection's fill colour.
        let style = self.ctx.global_style();
        self.ctx.global_style_mut(|style| {
            style.visuals.selection.bg_fill =
                style.visuals.selection.bg_fill.lerp_to_gamma(self.theme().accent, 0.5)
        });
        dialog.update(&self.ctx);
        self.ctx.set_global_style(style);
        if let Some(paths) =
            dialog.take_picked().map(|path| vec![path]).or_else(|| dialog.take_picked_multiple())
        {
            then(self, paths);
        } else if *dialog.state() == DialogState::Open {
            self.picker = Some((dialog, then));
        }
    }
}

fn window_dialog(ask: Ask) -> FileDialog {
    use cuewire_assets::icons;
    let dialog = FileDialog::new()
        .title(ask.title)
        .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0])
        .default_size([720.0, 440.0]);
    let dialog = dialog
        .default_folder_icon(icons::FOLDER)
        .default_file_icon(icons::FILE)
        .device_icon(icons::HARD_DRIVE);
    let dialog = dialog
        .parent_directory_icon(icons::ARROW_UP)
        .back_icon(icons::ARROW_LEFT)
        .forward_icon(icons::ARROW_RIGHT);
    let dialog = dialog
        .new_folder_icon(icons::FOLDER_PLUS)
        .menu_icon(icons::LIST)
        .search_icon(icons::MAGNIFYING_GLASS);
    let mut dialog = ask
        .folder
        .into_iter()
        .fold(dialog.path_edit_icon(icons::PENCIL_SIMPLE), FileDialog::initial_directory);
    if let AskKind::File(extensions) | AskKind::Files(extensions) = &ask.kind {
        let name = extensions.join(", ");
        dialog =
            dialog.add_file_filter_extensions(&name, extensions.clone()).default_file_filter(&name);
    }
    match ask.kind {
        AskKind::File(_) => dialog.pick_file(),
        AskKind::Folder => dialog.pick_directory(),
        AskKind::Files(_) => dialog.pick_multiple(),
        AskKind::NewName(name) => {
            dialog = dialog.default_file_name(&name);
            dialog.save_file();
        }
    }
    dialog
}
