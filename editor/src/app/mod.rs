//! The window: menus, dialogs and the dock around one workbench.

mod bars;
mod dock;
mod drop;
mod files;
mod import;
mod invoke;
mod jobs;
mod merging;
mod palette;
mod picker;
mod prefs;
mod prompts;
mod session;
mod strings;
mod style;
mod verbs;
mod video;
mod voice;
mod welcome;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use cuewire_assets::Theme;
use cuewire_shared::doc::Scene;
use egui::{CentralPanel, Context, Ui, ViewportCommand};

pub use picker::{Answer, Ask, AskKind, SystemDialog};
pub use verbs::Verb;

use crate::panels::{Cx, Panels, Request};
use crate::workbench::{Command, Recovery, Workbench};
use prompts::Prompt;
use session::Session;

/// What the editor takes from the machine that it runs on.
pub struct Options {
    /// For preferences, recovery files and copies of the samples.
    pub home: PathBuf,
    pub open: Option<PathBuf>,
    pub system_dialog: SystemDialog,
    pub sound: bool,
    /// How long a frame may wait for files to be measured and scenes to be checked.
    pub patience: Duration,
}

impl Options {
    /// Enough for a small project to show its results in the frame of the edit.
    pub const PATIENCE: Duration = Duration::from_millis(4);
}

pub struct App {
    ctx: Context,
    home: PathBuf,
    sound: bool,
    patience: Duration,
    system_dialog: SystemDialog,
    prefs: prefs::Prefs,
    session: Option<Session>,
    /// What crashes left, for the welcome screen.
    recoverable: Vec<Recovery>,
    /// The first is showing.
    prompts: VecDeque<Prompt>,
    picker: Option<(egui_file_dialog::FileDialog, picker::Then)>,
    /// Verbs for the panels to carry out in the next frame.
    invoked: Vec<Verb>,
    notice: Option<bars::Notice>,
    /// The last nodes copied, for Paste in a menu, which cannot read the system's clipboard.
    copied: Option<Scene>,
    dropped: drop::Dropped,
    jobs: Vec<jobs::Running>,
    /// What the last video was exported with.
    video: crate::review::Settings,
    merging: merging::Merging,
    launcher: Option<crate::system::Launcher>,
    title: String,
    may_quit: bool,
}

/// Opens the editor's window, and returns when it is closed.
pub fn run(open: Option<PathBuf>) -> Result<(), String> {
    let home = std::env::var_os("CUEWIRE_HOME")
        .map(PathBuf::from)
        .or_else(|| eframe::storage_dir("cuewire"));
    let home = home.unwrap_or_else(|| std::env::temp_dir().join("cuewire"));
    let viewport = egui::ViewportBuilder::default().with_app_id("cuewire").with_title("Cuewire");
    let place = home.join("window.ron");
    let is_first_start = !place.exists();
    let native = eframe::NativeOptions {
        viewport: viewport.with_inner_size([1600.0, 900.0]).with_min_inner_size([960.0, 540.0]),
        persistence_path: Some(place),
        ..Default::default()
    };
    let options = Options {
        home,
        open,
        system_dialog: Box::new(picker::system_dialog),
        sound: true,
        patience: Options::PATIENCE,
    };
    let create = |creation: &eframe::CreationContext<'_>| {
        let (mut app, ctx) = (App::new(&creation.egui_ctx, options), creation.egui_ctx.clone());
        app.offer_launcher(crate::system::Launcher::of_this_program());
        // On a laptop the usual size hides the status bar. X11 maximises only a window that shows.
        if is_first_start {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
        std::thread::spawn(move || style::add_system_fonts(&ctx));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Cuewire", crate::system::fit_in(native), Box::new(create))
        .map_err(|error| error.to_string())
        .inspect_err(|cause| crate::system::announce_failure(cause))
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.prefs.store(&self.home);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

impl App {
    pub fn new(ctx: &Context, options: Options) -> Self {
        let Options { home, open, system_dialog, sound, patience } = options;
        style::install(ctx);
        let mut app = Self {
            ctx: ctx.clone(),
            prefs: prefs::Prefs::load(&home),
            home,
            sound,
            patience,
            system_dialog,
            session: None,
            recoverable: Vec::new(),
            prompts: VecDeque::new(),
            picker: None,
            invoked: Vec::new(),
            notice: None,
            copied: None,
            dropped: drop::Dropped::default(),
            jobs: Vec::new(),
            video: Default::default(),
            merging: merging::Merging::default(),
            launcher: None,
            title: String::new(),
            may_quit: false,
        };
        app.set_dark(app.prefs.dark);
        app.recoverable = Recovery::all(&app.recovery_folder());
        open.into_iter().for_each(|path| app.open(&path));
        app
    }

    pub fn bench(&self) -> Option<&Workbench> {
        self.session.as_ref().map(|session| &session.bench)
    }

    pub fn panels(&self) -> Option<&Panels> {
        self.session.as_ref().map(|session| &session.panels)
    }

    pub fn media(&self) -> Option<&crate::panels::Media> {
        self.session.as_ref().map(|session| &session.media)
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    fn theme(&self) -> &'static Theme {
        Theme::of(self.prefs.dark)
    }

    fn set_dark(&mut self, dark: bool) {
        self.prefs.dark = dark;
        self.ctx.set_theme(if dark { egui::Theme::Dark } else { egui::Theme::Light });
    }

    /// One frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = self.ctx.clone();
        let reloaded =
            self.session.as_mut().map(|session| session.begin_frame(&ctx)).unwrap_or_default();
        self.tell_reloaded(&reloaded);
        if let Some(warning) = self.session.as_mut().and_then(|s| s.media.clips.take_warning()) {
            self.warn(&warning);
        }
        self.finish_jobs();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_quit {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.invoke(Verb::Quit);
        }
        if !self.is_prompting() && !egui::Popup::is_any_open(&ctx) {
            Verb::pressed(&ctx).into_iter().for_each(|verb| self.invoke(verb));
            self.take_paste();
        }
        self.session.iter_mut().for_each(|session| session.findings.refresh(&ctx, &session.bench));
        let mut requests = Vec::new();
        self.menu_bar(ui, &mut requests);
        self.status_bar(ui, &mut requests);
        CentralPanel::no_frame().show(ui, |ui| self.body(ui, &mut requests));
        self.carry_out(requests);
        self.take_drops(ui);
        self.show_merge();
        self.show_prompt();
        self.show_picker();
        self.end_frame(&ctx);
    }

    fn body(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (theme, invoked, no_scene) =
            (self.theme(), std::mem::take(&mut self.invoked), Scene::default());
        let Some(Session { bench, panels, media, findings, drag_cancelled, .. }) =
            &mut self.session
        else {
            return self.welcome(ui);
        };
        let scene = bench.scene().map_or(&no_scene, |scene| scene);
        let mut cx = Cx {
            bench,
            scene,
            findings,
            theme,
            media,
            drag_cancelled: *drag_cancelled,
            invoked: &invoked,
            requests,
        };
        ui.painter().rect_filled(ui.max_rect(), 0, theme.chrome);
        dock::show(ui, &mut self.prefs.dock, panels, &mut cx);
    }

    fn carry_out(&mut self, requests: Vec<Request>) {
        let is_cancelled = self.session.as_ref().is_some_and(|session| session.drag_cancelled);
        for request in requests {
            self.ctx.request_repaint();
            match request {
                Request::Run(Command::Edit(_) | Command::EditSoon(_) | Command::SetTake(_))
                    if is_cancelled => {}
                Request::Run(command) => self.run(command),
                Request::Invoke(verb) => self.invoke(verb),
                Request::ShowPane(pane) => dock::bring_forward(&mut self.prefs.dock, pane),
                Request::Tell(text) => self.tell(text),
                Request::Browse(kind, then) => self.browse(kind, then),
                Request::AskToRename(named, old) => self.ask_to_rename(named, old),
            }
        }
    }

    /// Runs a command, and says why if it is refused.
    pub fn run(&mut self, command: impl Into<Command>) {
        if let Some(Err(mistake)) = self.session.as_mut().map(|session| session.bench.run(command))
        {
            self.warn(&mistake);
        }
    }

    fn end_frame(&mut self, ctx: &Context) {
        // Work that a crash left is not written over while the artist decides about it.
        let (folder, is_deciding) = (
            self.recovery_folder(),
            self.prompts.iter().any(|prompt| matches!(prompt, Prompt::Recover(_))),
        );
        if let Some(session) = &mut self.session {
            session.end_frame(ctx, self.patience);
            if !is_deciding && let Err(error) = session.keep_recovery(ctx, &folder) {
                self.warn(&cuewire_shared::Mistake::new(
                    format!("no recovery file is kept, since {}", error.message),
                    "save often",
                ));
            }
        }
        let title = self.bench().map_or("Cuewire".to_owned(), |bench| {
            let unsaved = if bench.unsaved().is_empty() { "" } else { "* " };
            let names = [bench.scene_name().as_str(), &bench.project().name, "Cuewire"];
            format!(
                "{unsaved}{}",
                names.into_iter().filter(|name| !name.is_empty()).collect::<Vec<_>>().join(" - ")
            )
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
