//! An editor on a project in a temporary folder, and the gestures that an artist makes.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cuewire_shared::doc::{Scene, Step};
use cuewire_window::app::{Answer, App, Options};
use cuewire_workbench::Workbench;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::camera::Camera;

pub const PROJECT: &str = r#"Project(name: "Test", first_scene: "main", locales: ["en", "de"],
    cast: {"voss": (name: "Voss"), "pilot": (name: "Pilot")}, variables: {"gold": 0})"#;

pub struct Editor {
    pub harness: Harness<'static, Option<App>>,
    /// Holds `project` and `home`.
    pub dir: Rc<TempDir>,
    picks: Rc<RefCell<VecDeque<Vec<PathBuf>>>>,
    /// Those that it has opened in the browser.
    pub pages: Rc<RefCell<Vec<PathBuf>>>,
    camera: Camera,
    /// Clicks, drags and shortcuts so far. A typed line counts as one, with its Enter.
    pub gestures: usize,
    is_typing: bool,
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, content).unwrap();
}

impl Editor {
    /// On [`PROJECT`], with this text as the scene `main`.
    pub fn with_scene(scene: &str) -> Self {
        Self::with_files(&[
            ("project.ron", PROJECT.as_bytes()),
            ("scenes/main.ron", scene.as_bytes()),
        ])
    }

    pub fn with_sample(key: &str) -> Self {
        let files = cuewire_samples::Sample::named(key).unwrap().files();
        Self::with_files(
            &files.iter().map(|(path, bytes)| (path.to_str().unwrap(), *bytes)).collect::<Vec<_>>(),
        )
    }

    pub fn with_files(files: &[(&str, &[u8])]) -> Self {
        let dir = Rc::new(TempDir::new().unwrap());
        files.iter().for_each(|(path, bytes)| write(&dir.path().join("project").join(path), bytes));
        Self::start(&dir, Some(dir.path().join("project")))
    }

    /// Each frame waits for the workers, so that a test sees their results at once.
    pub fn start(dir: &Rc<TempDir>, open: Option<PathBuf>) -> Self {
        Self::start_with(dir, open, std::time::Duration::MAX)
    }

    /// In the Wire workspace, which shows the most panels, unless another is remembered.
    pub fn start_with(
        dir: &Rc<TempDir>,
        open: Option<PathBuf>,
        patience: std::time::Duration,
    ) -> Self {
        let prefs = dir.path().join("home/preferences.json");
        if !prefs.exists() {
            write(&prefs, r#"{"layout": {"workspace": "Wire"}}"#);
        }
        Self::launch(dir, open, patience, [1600.0, 900.0])
    }

    /// As on a first start, in a window of 1600x1000.
    pub fn start_afresh(dir: &Rc<TempDir>, open: Option<PathBuf>) -> Self {
        Self::launch(dir, open, std::time::Duration::MAX, [1600.0, 1000.0])
    }

    /// The same, on [`PROJECT`] with this text as the scene `main`.
    pub fn directing(scene: &str) -> Self {
        let dir = Rc::new(TempDir::new().unwrap());
        write(&dir.path().join("project/project.ron"), PROJECT);
        write(&dir.path().join("project/scenes/main.ron"), scene);
        Self::start_afresh(&dir, Some(dir.path().join("project")))
    }

    fn launch(
        dir: &Rc<TempDir>,
        open: Option<PathBuf>,
        patience: std::time::Duration,
        size: [f32; 2],
    ) -> Self {
        let picks = Rc::new(RefCell::new(VecDeque::new()));
        let pages = Rc::new(RefCell::new(Vec::new()));
        let (queue, opened) = (picks.clone(), pages.clone());
        let system_dialog = Box::new(move |_: &_| {
            queue.borrow_mut().pop_front().map_or(Answer::Unavailable, Answer::Picked)
        });
        let mut options = Some(Options {
            home: dir.path().join("home"),
            open,
            system_dialog,
            browser: Box::new(move |page| {
                opened.borrow_mut().push(page.to_owned());
                Ok(())
            }),
            sound: false,
            has_gl: false,
            patience,
        });
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.show(ui),
            // Fonts take effect in the frame after they are set.
            None => *app = options.take().map(|options| App::new(ui.ctx(), options)),
        };
        let harness =
            Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).with_max_steps(100);
        let camera = Camera::default();
        let harness = harness.renderer(camera.clone()).build_ui_state(show, None);
        let mut editor =
            Self { harness, dir: dir.clone(), picks, pages, camera, gestures: 0, is_typing: false };
        editor.settle();
        editor
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn bench(&self) -> &Workbench {
        self.app().bench().expect("a project is open")
    }

    pub fn scene(&self) -> &Scene {
        self.bench().scene().unwrap()
    }

    pub fn step(&self, name: &str) -> &Step {
        self.scene().steps.get(name).unwrap_or_else(|| {
            panic!("no step {name} in {:?}", self.scene().steps.names().collect::<Vec<_>>())
        })
    }

    /// The start and end of a step's first cue, in milliseconds.
    pub fn cue(&self, step: &str) -> (i64, i64) {
        let cue = self
            .bench()
            .preview()
            .unwrap()
            .cues_of(step)
            .next()
            .unwrap_or_else(|| panic!("{step} does not play"));
        (cue.start.as_millis(), cue.end.as_millis())
    }

    /// The problems, other than that [`PROJECT`] has no German yet.
    pub fn faults(&self) -> Vec<String> {
        let problems = self.bench().problems();
        let faults = problems.filter(|d| d.code != cuewire_shared::Code::MissingTranslation);
        faults.map(ToString::to_string).collect()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.dir.path().join("project").join(file)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// What the next file dialog answers.
    pub fn will_pick(&mut self, path: impl Into<PathBuf>) {
        self.picks.borrow_mut().push_back(vec![path.into()]);
    }

    pub fn will_pick_all(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.picks.borrow_mut().push_back(paths.into_iter().collect());
    }

    /// Enough frames for a request to be carried out and drawn.
    pub fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    /// Runs frames until another thread has done its part, which takes the system a moment.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..1000 {
            self.settle();
            if is_so(self) {
                return self.settle();
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never came to be so");
    }

    pub fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds * 60.0).round() as usize);
    }

    pub fn sees(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    pub fn sees_part(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Where the widget of this name is; the one in front, if there are several.
    pub fn rect(&self, label: &str) -> Rect {
        let found = self.harness.query_all_by_label(label).last().map(|node| node.rect());
        found.unwrap_or_else(|| {
            use egui_kittest::kittest::NodeT;
            let labels: Vec<_> = self
                .harness
                .root()
                .children_recursive()
                .filter_map(|node| node.accesskit_node().label())
                .collect();
            panic!("nothing is named {label:?} among {labels:?}")
        })
    }

    pub fn at(&self, label: &str) -> Pos2 {
        self.rect(label).center()
    }

    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    pub fn hover(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
        self.harness.step();
    }

    pub fn button(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        pressed: bool,
        modifiers: Modifiers,
    ) {
        (self.gestures, self.is_typing) = (self.gestures + usize::from(pressed), false);
        self.harness
            .event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
        self.harness.step();
    }

    pub fn click_with(&mut self, at: Pos2, button: PointerButton, modifiers: Modifiers) {
        // Long enough after the last click that the two are not a double click.
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 1.0);
        self.hover(at);
        self.harness.input_mut().time = None;
        self.button(at, button, true, modifiers);
        self.button(at, button, false, modifiers);
        self.settle();
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.click_with(at, PointerButton::Primary, Modifiers::NONE);
    }

    pub fn click(&mut self, label: &str) {
        self.click_at(self.at(label));
    }

    pub fn right_click(&mut self, label: &str) {
        self.click_with(self.at(label), PointerButton::Secondary, Modifiers::NONE);
    }

    pub fn double_click_at(&mut self, at: Pos2) {
        self.click_at(at);
        [true, false]
            .into_iter()
            .for_each(|pressed| self.button(at, PointerButton::Primary, pressed, Modifiers::NONE));
        self.settle();
    }

    /// Presses at `from` and moves to `to`, without letting go.
    pub fn hold_and_move(&mut self, from: Pos2, to: Pos2) {
        self.hover(from);
        self.button(from, PointerButton::Primary, true, Modifiers::NONE);
        [0.3, 0.7, 1.0].into_iter().for_each(|share| self.hover(from.lerp(to, share)));
    }

    pub fn release(&mut self, at: Pos2) {
        self.button(at, PointerButton::Primary, false, Modifiers::NONE);
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.hold_and_move(from, to);
        self.release(to);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.gestures += usize::from(!(std::mem::take(&mut self.is_typing) && key == Key::Enter));
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    pub fn ctrl(&mut self, key: Key) {
        self.chord(Modifiers::COMMAND, key);
    }

    pub fn type_text(&mut self, text: &str) {
        (self.gestures, self.is_typing) = (self.gestures + 1, true);
        self.send(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces what a field holds.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.ctrl(Key::A);
        self.type_text(text);
    }

    /// Returns what went to the clipboard.
    pub fn copy(&mut self) -> String {
        self.put_on_clipboard(Event::Copy)
    }

    pub fn cut(&mut self) -> String {
        let cut = self.put_on_clipboard(Event::Cut);
        self.settle();
        cut
    }

    fn put_on_clipboard(&mut self, event: Event) -> String {
        self.gestures += 1;
        self.send(event);
        let mut commands = self.harness.output().platform_output.commands.iter();
        let copied = commands.find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        copied.expect("something is copied")
    }

    pub fn paste(&mut self, text: &str) {
        self.gestures += 1;
        self.send(Event::Paste(text.to_owned()));
        self.settle();
    }

    /// Runs a command from the palette.
    pub fn command(&mut self, label: &str) {
        self.ctrl(Key::K);
        self.type_text(label);
        self.key(Key::Enter);
    }

    /// What this part of the window shows.
    pub fn pixels(&self, part: Rect) -> image::RgbImage {
        self.camera.picture(&self.harness.ctx, self.harness.output(), part)
    }

    /// With `CUEWIRE_UPDATE_PICTURES` set, writes this part of the window to `docs/images/<name>.png`.
    pub fn picture_for_docs(&mut self, name: &str, part: Rect) {
        if std::env::var_os("CUEWIRE_UPDATE_PICTURES").is_none() {
            return;
        }
        // Waveforms and thumbnails are loaded on other threads.
        std::thread::sleep(std::time::Duration::from_millis(500));
        self.wait(0.3);
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/images");
        std::fs::create_dir_all(&folder).unwrap();
        let file = std::fs::File::create(folder.join(format!("{name}.png"))).unwrap();
        let (compression, filter) = (image::codecs::png::CompressionType::Best, Default::default());
        let encoder = image::codecs::png::PngEncoder::new_with_quality(file, compression, filter);
        self.pixels(part).write_with_encoder(encoder).unwrap();
    }
}
