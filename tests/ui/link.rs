//! The live link, from the window to the example game in a process of its own.

#[path = "../../engines/link/examples/terminal.rs"]
#[expect(dead_code, reason = "its `main` reads the arguments, which are the test's")]
mod terminal;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use cuewire_runtime::tooling;
use egui::Key;

use crate::driver::{Editor, write};
use crate::stories::on_timeline;

const BUNDLE: &str = "CUEWIRE_TEST_BUNDLE";
const SCENE: &str = r#"Scene(start: "halt", steps: {
    "halt": (action: Say(who: "voss", text: "Halt.", advance: Click), next: "gate"),
    "gate": (action: Call(name: "open"), next: "test"),
    "test": (action: Branch(cases: [(when: "gold > 10", next: "rich")]), next: "poor"),
    "rich": (action: Say(text: "Welcome.", advance: Click)),
    "poor": (action: Say(text: "Begone.", advance: Click))})"#;

struct Game {
    process: Child,
    said: Arc<Mutex<Vec<String>>>,
}

impl Game {
    fn start(editor: &Editor) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([
            "--nocapture",
            "--exact",
            "link::a_real_game_is_edited_scrubbed_stopped_and_killed",
        ]);
        command
            .env(BUNDLE, editor.dir.path().join("game.ron"))
            .env("CUEWIRE_HOME", editor.dir.path().join("home"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (out, said) =
            (BufReader::new(process.stdout.take().unwrap()), Arc::<Mutex<Vec<_>>>::default());
        let heard = said.clone();
        std::thread::spawn(move || {
            out.lines().map_while(Result::ok).for_each(|it| heard.lock().unwrap().push(it))
        });
        Self { process, said }
    }

    fn shows(&self, text: &str) -> bool {
        self.said.lock().unwrap().last().is_some_and(|last| last.ends_with(text))
    }

    fn calls(&self) -> usize {
        self.said.lock().unwrap().iter().filter(|line| line.contains("is asked to")).count()
    }

    fn click(&mut self) {
        writeln!(self.process.stdin.as_ref().unwrap()).unwrap();
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let sent = Command::new("sh")
            .arg("-c")
            .arg(format!("kill -{name} {}", self.process.id()))
            .status();
        assert!(sent.unwrap().success());
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn a_real_game_is_edited_scrubbed_stopped_and_killed() {
    if let Ok(bundle) = std::env::var(BUNDLE) {
        return terminal::play(&bundle).unwrap();
    }
    let mut editor = Editor::with_scene(SCENE);
    write(&editor.dir.path().join("game.ron"), tooling::export(editor.bench().story()));
    let mut game = Game::start(&editor);
    editor.until(|_| game.shows("[main] Halt."));
    assert!(editor.bench().live().is_none() && !editor.dir.path().join("home/link").exists());

    editor.command("Turn the live link on");
    editor.until(|it| it.sees_part("Waits for a click") && it.sees("Playing halt"));
    editor.click("Show this scene in the game");
    editor.key(Key::F);
    let ruler = editor.app().panels().unwrap().timeline.shown().0.top() - 8.0;
    let at = |millis| egui::pos2(on_timeline(&editor, millis, "Cue halt").x, ruler);
    let (from, to) = (at(100), at(editor.cue("poor").0 + 300));
    editor.drag(from, to);
    editor.until(|_| game.shows("Begone."));

    editor.click("Node poor");
    editor.click("Inspector panel");
    editor.fill("Text", "Off with you.");
    editor.until(|_| game.shows("Off with you."));
    assert!(editor.read("scenes/main.ron").contains("Begone.") && game.calls() == 0);

    // A game that is frozen holds nothing up, and has the latest when it wakes.
    #[cfg(unix)]
    {
        game.signal("STOP");
        editor.type_text(" Now.");
        editor.until(|it| it.sees_part("The game does not answer"));
        game.signal("CONT");
        editor.until(|it| game.shows("Off with you. Now.") && !it.sees_part("does not answer"));
        // Its key works while a field has the caret.
        editor.key(Key::F9);
        assert!(editor.sees("Breakpoint at poor"));
        editor.key(Key::F9);
    }
    editor.click("Node test");
    editor.command("Show this scene in the game, or stop");
    editor.until(|_| game.shows("Halt."));

    editor.key(Key::F9);
    assert!(editor.sees("Breakpoint at test"));
    drop(game);
    editor.until(|it| it.sees_part("Waiting for the game"));
    game = Game::start(&editor);
    editor.until(|it| it.sees_part("The game is linked") && game.shows("Halt."));
    while !editor.sees("The game is before test") && game.calls() == 0 {
        game.click();
        std::thread::sleep(std::time::Duration::from_millis(200));
        editor.settle();
    }
    editor.until(|it| it.sees("The game is before test"));
    editor.click("Link panel");
    editor.fill("Value of gold", "50");
    editor.key(Key::Enter);
    editor.until(|it| it.bench().game().unwrap().status.variables["gold"] == 50.into());
    editor.key(Key::F10);
    editor.until(|it| it.sees("The game is before rich"));
    // A button stays under the pointer, whatever the game does meanwhile.
    let keep = editor.rect("Keep play 1 as a take");
    editor.click("Resume the game");
    editor.until(|it| {
        assert_eq!(it.rect("Keep play 1 as a take"), keep);
        game.shows("Welcome.") && it.sees_part("Waits for a click")
    });
    assert_eq!(game.calls(), 1);

    editor.click("Keep play 1 as a take");
    editor.until(|it| it.scene().takes.contains_key("game_1"));
    assert!(editor.sees("Cue rich") && !editor.sees("Cue poor"));

    drop(game);
    editor.until(|it| it.sees_part("Waiting for the game"));
    editor.click("Keep earlier play 1 as a take");
    editor.until(|it| it.scene().takes.contains_key("game_2"));
    assert!(editor.sees("Cue rich") && !editor.sees("Cue poor"));

    editor.click("Turn the live link off");
    assert_eq!(editor.dir.path().join("home/link").read_dir().unwrap().count(), 0);
}
