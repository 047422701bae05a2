//! The stage's toolbar and context menu, and what they add to the scene.

use cuewire_runtime::{Camera, Frame};
use cuewire_shared::Point;
use cuewire_shared::doc::{Action, Journey, Move, Name, Position, Say};
use cuewire_workbench::staging::{casting, extent, holding};
use cuewire_workbench::{Command, Edit, Named, Selection, fresh_key};
use egui::{Align, Button, Layout, Popup, Ui};

use super::positions::ScenePosition;
use super::{Hovered, StagePanel};
use crate::context::{Cx, Pane, Request, SkinPart, Verb};
use crate::icons;
use crate::panels::cues;
use crate::widgets::{self, icon_button, icon_toggle, menu_item};

/// With more to give a thing to, the rest go in a menu of their own.
const MOST_TAKERS: usize = 4;

/// A place in the world, on a whole pixel.
fn rounded(camera: &Camera, at: Point) -> Point {
    extent::rounded(at, camera.unit)
}

/// About a tenth of the view's width, in whole cells or pixels.
fn stride(camera: &Camera) -> f64 {
    (f64::from(camera.screen.0) / 10.0 / (camera.unit * camera.zoom)).round().max(1.0)
}

/// Near the middle of the view, clear of all that is `taken`.
fn free_place(camera: &Camera, taken: &[Point]) -> Point {
    let (middle, stride) = (camera.position, stride(camera));
    let middle = Point::new(middle.x.round(), (middle.y + stride / 2.0).round());
    let places = [0.0, -1.5, 1.5, -3.0, 3.0, -4.0, 4.0];
    let mut places = places.into_iter().map(|n| middle + Point::new((n * stride).round(), 0.0));
    places
        .find(|at| taken.iter().all(|other| other.distance(*at) >= stride / 2.0))
        .unwrap_or(middle)
}

fn add_actor(cx: &mut Cx<'_>, name: &Name, at: Point) {
    let mut scene = cx.scene.clone();
    scene.actors.insert(name.clone(), casting::entering(cx.bench, name, at));
    cx.run(Edit::SetScene(Box::new(scene)));
    cx.run(Command::Select(Selection::Actor(name.clone())));
}

fn add_mark(cx: &mut Cx<'_>, at: Point) {
    let mut scene = cx.scene.clone();
    let name = fresh_key("mark", |name| scene.marks.contains_key(name));
    scene.marks.insert(name.clone(), at);
    cx.run(Edit::SetScene(Box::new(scene)));
    cx.run(Command::Select(Selection::Mark(name)));
}

fn actor_items(ui: &mut Ui, cx: &mut Cx<'_>, at: Point) {
    let (scene, cast) = (cx.scene, &cx.bench.project().cast);
    let is_off = |key: &Name| scene.actors.get(key).is_none_or(|actor| actor.position.is_none());
    egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for (key, member) in cast.iter().filter(|(key, _)| is_off(key)) {
            let name = if member.name.is_empty() { key.as_str() } else { &member.name };
            if menu_item(ui, icons::USER, &format!("Add {name}")) {
                add_actor(cx, key, at);
            }
        }
    });
    if menu_item(ui, icons::PLUS, "Add a new actor…") {
        let is_taken = |name: &str| scene.actors.contains_key(name) || cast.contains_key(name);
        let name = fresh_key("actor", is_taken);
        add_actor(cx, &name, at);
        cx.request(Request::AskToRename(Named::Actor, name));
    }
}

/// Handing a thing over, and putting it down.
fn holding_items(ui: &mut Ui, cx: &mut Cx<'_>, frame: &Frame<'_>, thing: &Name) {
    let (bench, takers) = (cx.bench, holding::takers(cx.bench, frame, thing));
    let is_held = frame.actor(thing).is_some_and(|thing| thing.held_by.is_some());
    if is_held || !takers.is_empty() {
        ui.separator();
    }
    if is_held && menu_item(ui, icons::HAND_ARROW_DOWN, "Put down") {
        holding::put_down(bench, frame, thing).into_iter().for_each(|edit| cx.run(edit));
    }
    let cast = &bench.project().cast;
    let mut list = |ui: &mut Ui, takers: &[&str]| {
        for taker in takers {
            let member = cast.get(taker).filter(|it| !it.name.is_empty());
            let name = member.map_or(*taker, |member| &member.name);
            if menu_item(ui, icons::HAND_GRABBING, &format!("Give to {name}")) {
                holding::give(bench, frame, thing, taker).into_iter().for_each(|it| cx.run(it));
            }
        }
    };
    // The cast comes first, since most other actors are props.
    let has_cast = takers.iter().any(|taker| cast.contains_key(taker));
    let (mut likely, mut others): (Vec<_>, Vec<_>) =
        takers.into_iter().partition(|taker| cast.contains_key(taker) == has_cast);
    others.splice(..0, likely.drain(likely.len().min(MOST_TAKERS)..));
    list(ui, &likely);
    if !others.is_empty() {
        let menu = ui.menu_button(format!("{}  Give to another", icons::HAND_GRABBING), |ui| {
            egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| list(ui, &others));
        });
        widgets::name(&menu.response, "Give to another");
    }
}

/// Close, medium and wide, for the selected actor or the speaker.
fn size_buttons(ui: &mut Ui, cx: &mut Cx<'_>) {
    let has_room = ui.available_width() > 240.0;
    for verb in Verb::SHOT_SIZES {
        let text = if has_room { verb.label().trim_end_matches(" shot") } else { verb.icon() };
        let button = ui.add_enabled(verb.is_enabled(Some(cx.bench)), Button::new(text));
        widgets::name(&button, verb.label());
        let keys = verb.keys(ui.ctx()).unwrap_or_default();
        let tip = format!(
            "{} ({keys}): cut to it on the selected line, or at the playhead",
            verb.label()
        );
        if button.on_hover_text(tip).on_disabled_hover_text("Select an actor or a line").clicked() {
            cx.request(Request::Invoke(verb));
        }
    }
}

fn verb_toggle(ui: &mut Ui, cx: &mut Cx<'_>, verb: Verb, is_on: bool) {
    let toggle = icon_toggle(ui, verb.icon(), verb.label(), is_on);
    if toggle.on_hover_text(verb.keys(ui.ctx()).unwrap_or_default()).clicked() {
        cx.request(Request::Invoke(verb));
    }
}

impl StagePanel {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, frame: &Frame<'_>) {
        let (bench, scene, camera) = (cx.bench, cx.scene, frame.camera());
        ui.add_enabled_ui(bench.playtest().is_none(), |ui| {
            verb_toggle(ui, cx, Verb::WholeSet, self.shows_set);
            verb_toggle(ui, cx, Verb::FrameView, self.new_view.is_some());
        });
        ui.separator();
        if self.new_view.is_some() {
            return self.view_buttons(ui, cx, frame);
        }
        let free = || {
            let actors = bench.frame().into_iter().flat_map(|frame| frame.actors());
            let taken = actors.map(|a| a.transform.position).chain(scene.marks.values().copied());
            free_place(&camera, &taken.collect::<Vec<_>>())
        };
        ui.add_enabled_ui(bench.playtest().is_none(), |ui| {
            let actors = icon_button(ui, icons::USER_PLUS, "Add an actor");
            Popup::menu(&actors).show(|ui| actor_items(ui, cx, free()));
            if icon_button(ui, icons::MAP_PIN_PLUS, "Add a mark").clicked() {
                add_mark(cx, free());
                self.hides_guides = false;
            }
            let label = "Aim the starting camera";
            if icon_toggle(ui, icons::VIDEO_CAMERA, label, self.aims_start).clicked() {
                self.aims_start ^= true;
                cx.run(Command::Select(Selection::Scene));
            }
            let guides = icon_toggle(ui, icons::PATH, "Show marks and paths", !self.hides_guides);
            self.hides_guides ^= guides.clicked();
            ui.separator();
            size_buttons(ui, cx);
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (verb, is_playtest) = (Verb::PlayAsPlayer, bench.playtest().is_some());
            let (icon, label) = if is_playtest {
                (icons::STOP, "Stop the run")
            } else {
                (verb.icon(), verb.label())
            };
            let text = if ui.available_width() > 150.0 { label } else { "" };
            let button = Button::new(format!("{icon} {text}").trim_end()).selected(is_playtest);
            let button = ui.add(button.frame_when_inactive(is_playtest));
            widgets::name(&button, label);
            let keys = if is_playtest {
                "Esc".to_owned()
            } else {
                verb.keys(ui.ctx()).unwrap_or_default()
            };
            if button.on_hover_text(format!("{label} ({keys})")).clicked() {
                cx.run(Command::SetPlaytest(!is_playtest));
            }
        });
    }

    pub(super) fn context_menu(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, camera: Camera) {
        let Some((under, at)) = self.menu.clone() else { return };
        if let Some((skin, part)) = &self.look {
            if menu_item(ui, icons::PALETTE, "Edit the look") {
                cx.request(Request::EditSkin(skin.clone(), *part));
            }
            if *part == SkinPart::Options {
                return;
            }
            ui.separator();
        }
        match under {
            Hovered::Actor(actor) | Hovered::Handle(ScenePosition::Start(actor)) => {
                self.actor_menu(ui, cx, &actor);
            }
            Hovered::Handle(spot @ ScenePosition::Waypoint { .. }) => {
                if menu_item(ui, icons::TRASH, "Remove the waypoint") {
                    spot.removed(cx.scene).into_iter().for_each(|edit| cx.run(edit));
                }
            }
            Hovered::Handle(ScenePosition::Mark(_)) | Hovered::Step | Hovered::Line => {
                if matches!(under, Hovered::Line) {
                    crate::panels::line_menu::show(ui, cx);
                    ui.separator();
                }
                let bench = cx.bench;
                let picture = bench.frame().zip(bench.selection().only_node());
                if let Some((actor, edit)) =
                    picture.and_then(|(frame, step)| casting::actor_of_picture(bench, &frame, step))
                    && menu_item(ui, icons::USER, "Make it an actor")
                {
                    cx.run(edit);
                    cx.run(Command::Select(Selection::Actor(actor)));
                }
                [Verb::Rename, Verb::Delete].into_iter().for_each(|verb| cx.verb_item(ui, verb));
            }
            _ => {
                if menu_item(ui, icons::MAP_PIN_PLUS, "Add a mark here") {
                    add_mark(cx, rounded(&camera, at));
                }
                actor_items(ui, cx, rounded(&camera, at));
            }
        }
    }

    fn actor_menu(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, actor: &Name) {
        let add = |cx: &mut Cx<'_>, action: Action| {
            let outlet = cues::outlet_at(cx.bench, cx.bench.transport().playhead);
            cx.run(cues::insertion(cx.scene, outlet, [action.into()]));
        };
        let Some(frame) = cx.bench.frame() else { return };
        let camera = frame.camera();
        let from = frame.actor(actor).map(|it| extent::own_position(&camera, &it.transform));
        Verb::SHOT_SIZES.into_iter().for_each(|verb| cx.verb_item(ui, verb));
        ui.separator();
        if menu_item(ui, icons::PERSON_SIMPLE_WALK, "Move from here") {
            let from = from.unwrap_or(camera.position);
            let way = if from.x > camera.position.x { -2.0 } else { 2.0 };
            let to = Position::At(rounded(&camera, from + Point::new(way * stride(&camera), 0.0)));
            let journey = Journey { to, ..Journey::default() };
            add(cx, Action::Move(Move { actors: [(actor.clone(), journey)].into() }));
            (self.seeks_end, self.hides_guides) = (true, false);
        }
        if menu_item(ui, icons::CHAT_TEXT, "Say a line") {
            add(cx, Action::Say(Say { who: Some(actor.clone()), ..Say::default() }));
            cx.request(Request::ShowPane(Pane::Script));
        }
        holding_items(ui, cx, &frame, actor);
        if cx.scene.actors.contains_key(actor) {
            ui.separator();
            [Verb::Rename, Verb::Delete].into_iter().for_each(|verb| cx.verb_item(ui, verb));
        }
    }
}
