//! The window: menus, dialogs and the dock around one workbench.

mod bars;
mod dialogs;
mod dock;
mod drop;
mod exporting;
mod file_watcher;
mod files;
mod help;
mod invoke;
mod jobs;
mod key_order;
mod layout;
mod live;
mod opening;
mod prefs;
mod revising;
mod session;
mod style;
mod welcome;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cuewire_shared::doc::Scene;
use cuewire_tools::jobs::Job;
use cuewire_workbench::{Command, Workbench};
use egui::{CentralPanel, Context, Ui, ViewportCommand};

use crate::context::{Cx, Pane, Request};
use crate::panels::Panels;
use crate::theme::Theme;
use dialogs::{Prompt, closing, file_picker, merge_conflicts};
use file_watcher::Reloading;
use session::Session;

pub use crate::context::Verb;
pub use dialogs::file_picker::{Answer, Ask, AskKind, SystemDialog};

/// Shows a page that is on disk, or says why it cannot.
pub type Browser = Box<dyn Fn(&Path) -> Result<(), String>>;

/// What the editor takes from the machine that it runs on.
pub struct Options {
    /// For preferences, recovery files and copies of the samples.
    pub home: PathBuf,
    pub open: Option<PathBuf>,
    pub system_dialog: SystemDialog,
    pub browser: Browser,
    pub sound: bool,
    /// Whether OpenGL draws the window.
    pub has_gl: bool,
    /// How long a frame may wait for files to be measured or loaded, and scenes to be checked.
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
    has_gl: bool,
    patience: Duration,
    system_dialog: SystemDialog,
    browser: Browser,
    prefs: prefs::Prefs,
    session: Option<Session>,
    /// The projects that crashes left work for.
    recoverable: Vec<PathBuf>,
    /// The first is showing.
    prompts: VecDeque<Prompt>,
    picker: Option<(egui_file_dialog::FileDialog, file_picker::Then)>,
    /// Verbs for the panels to carry out in the next frame.
    invoked: Vec<Verb>,
    waits_for_typing: Option<closing::AfterTyping>,
    notice: Option<bars::Notice>,
    /// The last nodes copied, for Paste in a menu, which cannot read the system's clipboard.
    copied: Option<Scene>,
    dropped: drop::Dropped,
    jobs: Vec<jobs::Running>,
    after_wide_edit: Vec<closing::AfterClosing>,
    opening: Option<opening::Opening>,
    font_search: Option<Job<()>>,
    /// What the last video was exported with.
    video: cuewire_tools::review::Settings,
    merging: merge_conflicts::Merging,
    launcher: Option<crate::desktop::Launcher>,
    title: String,
    may_quit: bool,
}

/// In the system's units, whatever the zoom.
const SMALLEST_WINDOW: egui::Vec2 = egui::vec2(960.0, 540.0);

/// Opens the editor's window, and returns when it is closed.
pub fn run(open: Option<PathBuf>) -> Result<(), String> {
    let home = cuewire_tools::system::home();
    let viewport = egui::ViewportBuilder::default().with_app_id("cuewire").with_title("Cuewire");
    let place = home.join("window.ron");
    let is_first_start = !place.exists();
    let native = eframe::NativeOptions {
        viewport: viewport.with_inner_size([1600.0, 900.0]),
        persistence_path: Some(place),
        // Its noise would make the stage's colours differ from an exported picture's.
        dithering: false,
        ..Default::default()
    };
    let options = Options {
        home,
        open,
        system_dialog: Box::new(file_picker::system_dialog),
        browser: Box::new(|page| opener::open_browser(page).map_err(|error| error.to_string())),
        sound: true,
        has_gl: true,
        patience: Options::PATIENCE,
    };
    let create = |creation: &eframe::CreationContext<'_>| {
        let (mut app, ctx) = (App::new(&creation.egui_ctx, options), creation.egui_ctx.clone());
        app.offer_launcher(crate::desktop::Launcher::of_this_program());
        ctx.send_viewport_cmd(ViewportCommand::MinInnerSize(SMALLEST_WINDOW / ctx.zoom_factor()));
        // On a laptop the usual size hides the status bar. X11 maximises only a window that shows.
        if is_first_start {
            ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
        app.font_search =
            Some(Job::start("Looking for fonts", move |_| style::add_system_fonts(&ctx)));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Cuewire", crate::desktop::fit_in(native), Box::new(create))
        .map_err(|error| error.to_string())
        .inspect_err(|cause| crate::desktop::announce_failure(cause))
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().visible()) == Some(false) {
            self.run_hidden();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.store_prefs();
        // If a project is still open, the system is ending the program: this leaves its work for
        // recovery.
        self.session = None;
    }

    /// eframe notes the window's size in zoomed units, and before it opens the window it looks for
    /// the zoom in egui's memory. The rest of that memory holds the artist's texts, and is not kept.
    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let mut memory = egui::Memory::default();
        memory.options.zoom_factor = self.ctx.zoom_factor();
        eframe::set_value(storage, "egui", &memory);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

impl App {
    pub fn new(ctx: &Context, options: Options) -> Self {
        let Options { home, open, system_dialog, browser, sound, has_gl, patience } = options;
        style::install(ctx);
        ctx.add_plugin(key_order::TypingFirst::default());
        let mut app = Self {
            ctx: ctx.clone(),
            prefs: prefs::Prefs::load(&home),
            home,
            sound,
            has_gl,
            patience,
            system_dialog,
            browser,
            session: None,
            recoverable: Vec::new(),
            prompts: VecDeque::new(),
            picker: None,
            invoked: Vec::new(),
            waits_for_typing: None,
            notice: None,
            copied: None,
            dropped: drop::Dropped::default(),
            jobs: Vec::new(),
            after_wide_edit: Vec::new(),
            opening: None,
            font_search: None,
            video: Default::default(),
            merging: merge_conflicts::Merging::default(),
            launcher: None,
            title: String::new(),
            may_quit: false,
        };
        app.set_dark(app.prefs.dark);
        app.list_recoverable();
        open.into_iter().for_each(|path| app.open(&path));
        app
    }

    pub fn bench(&self) -> Option<&Workbench> {
        self.session.as_ref().map(|session| &session.bench)
    }

    pub fn panels(&self) -> Option<&Panels> {
        self.session.as_ref().map(|session| &session.panels)
    }

    pub fn media(&self) -> Option<&crate::context::Media> {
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
        match self.session.as_mut().map(|session| session.begin_frame(&ctx, self.patience)) {
            Some(Reloading::Changed(documents)) => self.tell_reloaded(&documents),
            Some(Reloading::Cancelled) => {
                self.tell("Cancelled. The files are read when they next change, or when you save.")
            }
            Some(Reloading::Crashed(crash)) => self.show_crash(*crash),
            Some(Reloading::Nothing) | None => {}
        }
        self.finish_jobs();
        self.hear_game();
        self.poll_loaders();
        self.handle_close_request();
        if !self.is_prompting() && !egui::Popup::is_any_open(&ctx) {
            self.session.iter_mut().for_each(|s| s.panels.stage.take_keys(&ctx, &s.bench));
            Verb::pressed(&ctx).into_iter().for_each(|verb| self.invoke(verb));
            self.take_paste();
        }
        self.session.iter_mut().for_each(|session| session.problems.refresh(&ctx, &session.bench));
        let mut requests = Vec::new();
        self.menu_bar(ui, &mut requests);
        self.status_bar(ui, &mut requests);
        CentralPanel::no_frame().show(ui, |ui| self.body(ui, &mut requests));
        let is_refused = !self.handle_requests(requests);
        self.take_drops(ui);
        self.show_opening();
        self.show_merge();
        self.show_prompt();
        self.show_picker();
        self.finish_typing(is_refused || self.is_name_refused());
        self.end_frame(&ctx);
    }

    fn body(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (theme, invoked, no_scene) =
            (self.theme(), std::mem::take(&mut self.invoked), Scene::default());
        let Some(Session { bench, panels, media, problems, drag_cancelled, .. }) =
            &mut self.session
        else {
            return self.welcome(ui);
        };
        let scene = bench.scene().map_or(&no_scene, |scene| scene);
        let mut cx = Cx {
            bench,
            scene,
            problems,
            theme,
            media,
            drag_cancelled: *drag_cancelled,
            invoked: &invoked,
            requests,
        };
        ui.painter().rect_filled(ui.max_rect(), 0, theme.chrome);
        dock::show(ui, self.prefs.layout.tree(), panels, &mut cx);
    }

    /// Returns whether every command was taken.
    fn handle_requests(&mut self, requests: Vec<Request>) -> bool {
        let mut all_taken = true;
        let is_cancelled = self.session.as_ref().is_some_and(|session| session.drag_cancelled);
        for request in requests {
            self.ctx.request_repaint();
            match request {
                Request::Run(Command::Edit(_) | Command::EditSoon(_) | Command::SetTake(_))
                    if is_cancelled => {}
                Request::Run(command) => all_taken &= self.try_run(command),
                Request::Invoke(verb) => self.invoke(verb),
                Request::ShowPane(pane) => self.prefs.layout.bring_forward(pane),
                Request::Maximise(pane) => self.prefs.layout.toggle_maximised(pane),
                Request::Tell(text) => self.tell(text),
                Request::Browse(kind, then) => self.browse(kind, then),
                Request::BrowsePictures(then) => self.browse_pictures(then),
                Request::AskToRename(named, old) => self.ask_to_rename(named, old),
                Request::AskForName { title, suggested, edit } => {
                    self.ask_for_name(title, &suggested, edit)
                }
                Request::EditSkin(skin, part) => {
                    self.session.iter_mut().for_each(|s| s.panels.skins.open(skin.clone(), part));
                    self.prefs.layout.bring_forward(Pane::Skins);
                }
                Request::AddSkin(shipped) => self.add_skin(shipped),
                Request::ShowCrash(crash) => self.show_crash(*crash),
            }
        }
        all_taken
    }

    /// Runs a command, and says why if it is refused.
    pub fn run(&mut self, command: impl Into<Command>) {
        self.try_run(command.into());
    }

    fn try_run(&mut self, command: Command) -> bool {
        let done = self.run_or_start(command);
        done.inspect_err(|mistake| self.warn(mistake)).is_ok()
    }

    fn end_frame(&mut self, ctx: &Context) {
        self.session.iter_mut().for_each(|session| session.end_frame(ctx, self.patience));
        self.autosave();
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
