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
    /// The name of a file or folder to make, with a suggestion.
    NewName(String),
}

pub enum Answer {
    Picked(PathBuf),
    Cancelled,
    /// The system has no dialog to show.
    Unavailable,
}

pub type SystemDialog = Box<dyn FnMut(&Ask) -> Answer>;
pub(super) type Then = Box<dyn FnOnce(&mut App, PathBuf)>;

pub fn system_dialog(ask: &Ask) -> Answer {
    /// With neither a portal nor zenity, rfd returns nothing at once, just as for Cancel.
    const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(400);
    let dialog = ask
        .folder
        .iter()
        .fold(rfd::FileDialog::new().set_title(ask.title), rfd::FileDialog::set_directory);
    let asked = Instant::now();
    let picked = match &ask.kind {
        AskKind::File(extensions) => {
            dialog.add_filter(extensions.join(", "), extensions).pick_file()
        }
        AskKind::NewName(name) => dialog.set_file_name(name).save_file(),
    };
    match picked {
        Some(path) => Answer::Picked(path),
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
        let beside = self.bench().and_then(|bench| bench.root().parent().map(PathBuf::from));
        let ask = Ask { title, kind, folder: beside.or_else(std::env::home_dir) };
        match (self.system_dialog)(&ask) {
            Answer::Picked(path) => then(self, path),
            Answer::Cancelled => {}
            Answer::Unavailable => self.picker = Some((window_dialog(ask), Box::new(then))),
        }
    }

    pub(super) fn show_picker(&mut self) {
        let Some((mut dialog, then)) = self.picker.take() else { return };
        dialog.update(&self.ctx);
        if let Some(path) = dialog.take_picked() {
            then(self, path);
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
    match ask.kind {
        AskKind::File(extensions) => {
            let name = extensions.join(", ");
            dialog =
                dialog.add_file_filter_extensions(&name, extensions).default_file_filter(&name);
            dialog.pick_file();
        }
        AskKind::NewName(name) => {
            dialog = dialog.default_file_name(&name);
            dialog.save_file();
        }
    }
    dialog
}
