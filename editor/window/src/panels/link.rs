//! The running game at the other end of the live link: what it plays, and what may be done with it.

use cuewire_link::editor::{Awaited, Game, Order, Pace, Status, StepId};
use cuewire_shared::Value;
use cuewire_shared::doc::Name;
use cuewire_workbench::{Command, Live, LiveCommand};
use egui::{Button, Color32, Label, RichText, ScrollArea, Ui};

use crate::context::{Cx, Request, Verb};
use crate::theme::Theme;
use crate::{icons, widgets};

/// With more, a field narrows the list, and it is cut short.
const FEW_VARIABLES: usize = 12;
const MOST_VARIABLES: usize = 200;
/// In seconds. A typed value shows for this long, so that the game's answer has time to come.
const ECHO: f64 = 0.5;

#[derive(Default)]
pub struct LinkPanel {
    filter: String,
    /// The latest change of a variable, with when it was made.
    typed: Option<(Name, Value, f64)>,
}

/// For the status bar too.
pub fn summary(live: &Live, theme: &Theme) -> (&'static str, Color32, &'static str) {
    let is_silent = live.game.as_ref().is_some_and(|game| game.is_silent);
    match live.game.as_ref().map(|game| (game.status.follows, &game.status.pace)) {
        None => (icons::PLUGS, theme.text_weak, "Waiting for the game"),
        Some(_) if is_silent => (icons::PLUGS, theme.warning, "The game does not answer"),
        Some((true, _)) => (icons::BROADCAST, theme.good, "The game shows this scene"),
        Some((_, Pace::Running | Pace::Stepping)) => {
            (icons::PLUGS_CONNECTED, theme.good, "The game is linked")
        }
        Some((_, Pace::Paused)) => (icons::PAUSE, theme.warning, "The game is paused"),
        Some((_, Pace::StoppedBefore(..))) => {
            (icons::OCTAGON, theme.warning, "The game waits before a step")
        }
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).font(widgets::bold(12.5)));
}

fn note(ui: &mut Ui, color: Color32, text: &str) {
    ui.add(Label::new(RichText::new(text).color(color)).wrap());
}

/// A row whose text gives way to what `trailing` puts at its right.
fn row(ui: &mut Ui, trailing: impl FnOnce(&mut Ui), leading: impl FnOnce(&mut Ui)) {
    egui::Sides::new().shrink_left().truncate().show(ui, leading, trailing);
}

/// A click on it shows the step.
fn step_link(ui: &mut Ui, cx: &mut Cx<'_>, text: &str, StepId { scene, step }: &StepId) {
    let link = ui
        .add(Button::new(text).frame(false).truncate())
        .on_hover_text(format!("Show “{step}” in “{scene}”"));
    if link.clicked() {
        cx.run(Command::Reveal { scene: scene.clone(), node: Some(step.clone()) });
    }
}

impl LinkPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Frame::NONE.inner_margin(8).show(ui, |ui| {
                match cx.bench.live() {
                    Some(live) => {
                        self.linked(ui, cx, live);
                        left_runs(ui, cx, live);
                    }
                    None => {
                        let text = "See this scene in the running game while you work on it, and watch what the game plays.";
                        note(ui, cx.theme.text_weak, text);
                        if widgets::primary_button(ui, cx.theme, "Turn the live link on").clicked() {
                            cx.request(Request::Invoke(Verb::LiveLink));
                        }
                    }
                }
                breakpoints(ui, cx);
            });
        });
    }

    fn linked(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, live: &Live) {
        let (theme, (icon, color, text)) = (cx.theme, summary(live, cx.theme));
        let turn_off = |ui: &mut Ui| {
            if widgets::icon_button(ui, icons::POWER, "Turn the live link off").clicked() {
                cx.request(Request::Invoke(Verb::LiveLink));
            }
        };
        row(ui, turn_off, |ui| _ = ui.label(RichText::new(format!("{icon} {text}")).color(color)));
        let mut is_followed = live.is_followed;
        if ui.checkbox(&mut is_followed, "Show this scene in the game").changed() {
            cx.run(LiveCommand::Follow(is_followed));
        }
        if let Some(why) = &live.refusal {
            note(ui, theme.warning, &widgets::sentence(&format!("{why}.")));
        }
        let Some(game) = &live.game else {
            let name = &cx.bench.project().name;
            let text = format!(
                "Start a build of “{name}” that has the link, on this computer. It finds the editor by itself."
            );
            return note(ui, theme.text_weak, &text);
        };
        if let Some(why) = &game.unsent {
            note(ui, theme.warning, &widgets::sentence(&format!("the scene was not sent. {why}.")));
        }
        // Each in a scope, or a row that comes mid-click would give the later buttons new ids.
        ui.scope(|ui| controls(ui, cx, game));
        ui.scope(|ui| plays(ui, cx, &game.status));
        ui.scope(|ui| self.variables(ui, cx, &game.status));
        runs(ui, cx, &game.status);
    }

    fn variables(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, status: &Status) {
        if status.variables.is_empty() {
            return;
        }
        heading(ui, "Variables");
        if status.variables.len() > FEW_VARIABLES {
            widgets::filter_bar(ui, &mut self.filter, "Filter the game's variables", |_| {});
        }
        let (now, filter) = (ui.input(|input| input.time), self.filter.to_lowercase());
        self.typed.take_if(|(.., at)| now > *at + ECHO);
        let mut listed =
            status.variables.iter().filter(|(name, _)| name.to_lowercase().contains(&filter));
        for (name, value) in listed.by_ref().take(MOST_VARIABLES) {
            let field = |ui: &mut Ui| {
                let typed = self.typed.as_ref().filter(|(own, ..)| own == name);
                if let Some(new) = widgets::value_field(ui, name, typed.map_or(value, |it| &it.1)) {
                    self.typed = Some((name.clone(), new.clone(), now));
                    cx.run(LiveCommand::Order(Order::Set(name.clone(), new)));
                    ui.ctx().request_repaint_after_secs(ECHO as f32 * 1.1);
                }
            };
            ui.push_id(name.as_str(), |ui| row(ui, field, |ui| _ = ui.weak(name.as_str())));
        }
        if listed.next().is_some() {
            ui.weak("There are more. Type a part of a name.");
        }
    }
}

fn controls(ui: &mut Ui, cx: &mut Cx<'_>, game: &Game) {
    let is_going = matches!(game.status.pace, Pace::Running | Pace::Stepping);
    let (icon, label) = if is_going { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Resume") };
    ui.horizontal_wrapped(|ui| {
        let buttons =
            [(Verb::PauseGame, icon, label), (Verb::StepGame, icons::SKIP_FORWARD, "Step")];
        // Its own scenes stand still anyway while it shows this one.
        for (verb, icon, label) in buttons.into_iter().filter(|_| !game.status.follows) {
            let button = ui
                .button(format!("{icon} {label}"))
                .on_hover_text(verb.keys(ui.ctx()).unwrap_or_default());
            widgets::name(&button, format!("{label} the game"));
            if button.clicked() {
                cx.request(Request::Invoke(verb));
            }
        }
        let marks = ui.button(format!("{} Places as marks", icons::MAP_PIN));
        widgets::name(&marks, "Places as marks");
        if marks
            .on_hover_text("Puts a mark in this scene wherever the game has an actor now")
            .clicked()
        {
            cx.run(LiveCommand::Order(Order::SendPlaces));
        }
    });
    let new = Vec::from_iter(cx.bench.new_actions().into_iter().map(Name::as_str));
    if !new.is_empty() {
        note(
            ui,
            cx.theme.text_weak,
            &format!("The game has new or changed kinds of step: {}.", new.join(", ")),
        );
        if widgets::primary_button(ui, cx.theme, "Add them to the project").clicked() {
            cx.request(Request::Tell(format!("Kinds of step from the game: {}.", new.join(", "))));
            cx.run(LiveCommand::TakeActions);
        }
    }
}

/// A play has two rows whatever it does, so that nothing below jumps as the game goes on.
fn plays(ui: &mut Ui, cx: &mut Cx<'_>, status: &Status) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let title = if status.follows { "Waiting behind this scene" } else { "Playing" };
        ui.label(RichText::new(title).font(widgets::bold(12.5)));
        if let Pace::StoppedBefore(step, _) = &status.pace {
            step_link(ui, cx, &format!("Stopped before “{}”", step.step), step);
        }
    });
    if status.plays.is_empty() {
        play_rows(ui, |ui| _ = ui.weak("No scene."), |_| {});
    }
    for play in &status.plays {
        let mut is_clicked = false;
        let scene = Button::new(format!("{} {}", icons::FILM_SLATE, play.scene));
        let scene = |ui: &mut Ui| is_clicked = ui.add(scene.frame(false).truncate()).clicked();
        play_rows(ui, scene, |ui| {
            if let Some((gate, awaited)) = &play.waits {
                step_link(ui, cx, &format!("Waits for {}", in_words(awaited)), gate);
            }
        });
        if is_clicked {
            cx.run(Command::Reveal { scene: play.scene.clone(), node: None });
        }
    }
}

fn play_rows(ui: &mut Ui, scene: impl FnOnce(&mut Ui), wait: impl FnOnce(&mut Ui)) {
    ui.horizontal(scene);
    ui.horizontal(|ui| {
        ui.allocate_space(egui::vec2(ui.spacing().indent, ui.spacing().interact_size.y));
        wait(ui);
    });
}

fn in_words(awaited: &Awaited) -> String {
    match awaited {
        Awaited::Click => "a click".to_owned(),
        Awaited::Choice => "a choice".to_owned(),
        Awaited::Signal(name) => format!("the signal “{name}”"),
        Awaited::Condition => "its condition".to_owned(),
        Awaited::Arrival(actor) => format!("“{actor}” to arrive"),
        Awaited::Call(name) => format!("the game to finish “{name}”"),
    }
}

fn runs(ui: &mut Ui, cx: &mut Cx<'_>, status: &Status) {
    if !status.runs.is_empty() {
        heading(ui, "Played, the latest first");
    }
    for (place, (run, scene)) in status.runs.iter().enumerate() {
        let keep = LiveCommand::Order(Order::SendTake(*run));
        ui.push_id(run.0, |ui| run_row(ui, cx, scene, &format!("play {}", place + 1), keep));
    }
}

fn left_runs(ui: &mut Ui, cx: &mut Cx<'_>, live: &Live) {
    if !live.left_runs.is_empty() {
        heading(ui, "Played before the game went");
    }
    for (place, run) in live.left_runs.iter().enumerate() {
        let (name, keep) = (format!("earlier play {}", place + 1), LiveCommand::KeepLeftRun(place));
        ui.push_id(&name, |ui| run_row(ui, cx, &run.scene, &name, keep));
    }
}

fn run_row(ui: &mut Ui, cx: &mut Cx<'_>, scene: &str, name: &str, keep: LiveCommand) {
    let keep = |ui: &mut Ui| {
        let button = ui.button("Keep as a take");
        widgets::name(&button, format!("Keep {name} as a take"));
        if button.clicked() {
            cx.run(keep);
        }
    };
    row(ui, keep, |ui| _ = ui.label(scene));
}

fn breakpoints(ui: &mut Ui, cx: &mut Cx<'_>) {
    let bench = cx.bench;
    if bench.live().is_none() && bench.breakpoints().is_empty() {
        return;
    }
    heading(ui, "Breakpoints");
    if bench.breakpoints().is_empty() {
        let keys = Verb::Breakpoint.keys(ui.ctx()).unwrap_or_default();
        note(
            ui,
            cx.theme.text_weak,
            &format!("Select a step and press {keys}. The game then stops before it."),
        );
    }
    for step in bench.breakpoints() {
        let (name, mut is_cleared) = (format!("Clear the breakpoint at {}", step.step), false);
        let clear = |ui: &mut Ui| is_cleared = widgets::icon_button(ui, icons::X, &name).clicked();
        row(ui, clear, |ui| step_link(ui, cx, &format!("{} in {}", step.step, step.scene), step));
        if is_cleared {
            cx.run(LiveCommand::SetBreakpoint(step.clone(), false));
        }
        // A game with an older export may still have it.
        if bench
            .bundle()
            .scenes
            .get(&step.scene)
            .is_none_or(|it| !it.steps.contains_key(&step.step))
        {
            note(ui, cx.theme.warning, "That step has been renamed or deleted.");
        }
    }
}
