//! Leaving a node: jumps, detours, and counting the visit.

use cuewire_shared::doc::{Action, Branch, Case, Exit, Goto, Name, Use};
use cuewire_shared::expr::literal;

use super::{Writer, set};
use crate::import::yarn::draft::{Draft, Outlet};
use crate::import::yarn::syntax::{Expr, Head, Place};

/// What no node has, and is made when it is first needed.
#[derive(Default)]
pub(super) struct Helpers {
    /// The variable that holds a computed title.
    title: Option<Name>,
    jumps: Option<Name>,
    detours: Option<Name>,
    stop: Option<Name>,
}

fn goto(scene: &Name) -> Action {
    Action::Goto(Goto { scene: Some(scene.clone()), step: None })
}

fn play(scene: &Name) -> Action {
    Action::Use(Use { scene: scene.clone(), ..Use::default() })
}

impl Writer<'_> {
    fn counter(&self) -> Option<Name> {
        self.formulas.counters.get(&self.map.nodes[self.node].title).cloned()
    }

    /// Yarn counts a visit as it ends.
    pub(super) fn count_visit(&mut self, place: Place) {
        if let Some(counter) = self.counter().filter(|_| !self.draft.loose.is_empty()) {
            self.draft.add(
                place,
                "count this visit",
                set(counter.clone(), format!("{counter} + 1")),
            );
        }
    }

    pub(super) fn jump(&mut self, head: &Head, to: &Expr) {
        let Some(title) = to.constant_text() else {
            let title = self.keep_title(head.place, to);
            let scene = self.helpers.jumps.clone().unwrap_or_else(|| {
                let nodes = self.map.titled().collect();
                self.switchboard("jump_by_title", head.place, &title, nodes, goto)
            });
            self.count_visit(head.place);
            self.add(head, "go by title", goto(&scene));
            self.helpers.jumps = Some(scene);
            return;
        };
        self.count_visit(head.place);
        match self.map.find(&title) {
            Some(node) => {
                _ = self.add(head, &format!("go to {title}"), goto(&self.map.scenes[node]))
            }
            None => {
                self.stand_in(head, "jump", &title, "the scene ends here");
                self.draft.loose.clear();
            }
        }
    }

    pub(super) fn detour(&mut self, head: &Head, to: &Expr) {
        let Some(title) = to.constant_text() else { return self.computed_detour(head, to) };
        let Some(node) = self.map.find(&title) else {
            return self.stand_in(head, "detour", &title, "the detour is passed over");
        };
        if self.map.leads_back(self.node, node) {
            let cause =
                format!("detours from `{title}` lead back here, so this one becomes a jump");
            self.report.warn(
                head.place,
                cause,
                "a scene cannot play inside itself; loop with jumps",
            );
            return self.jump(head, to);
        }
        if self.counter().is_some() && self.map.can_leave(node) {
            let cause =
                format!("if `{title}` jumps or stops, the visit to this node is not counted");
            self.report.warn(head.place, cause, "return from the detour, and jump from here");
        }
        self.add(head, &format!("play {title}"), play(&self.map.scenes[node]));
    }

    fn computed_detour(&mut self, head: &Head, to: &Expr) {
        let title = self.keep_title(head.place, to);
        let cause =
            "a computed detour cannot lead to a node that makes one, or detours to one that does";
        self.report.warn(
            head.place,
            cause,
            "to reach such a node, name it outright under an <<if>>",
        );
        let scene = self.helpers.detours.clone().unwrap_or_else(|| {
            let nodes = self.map.titled().filter(|(_, node)| self.map.suits_computed_detour(*node));
            let nodes = nodes.collect();
            self.switchboard("detour_by_title", head.place, &title, nodes, play)
        });
        self.add(head, "play by title", play(&scene));
        self.helpers.detours = Some(scene);
    }

    /// The end of a template's flow only returns, so a stop goes to a scene with nothing in it.
    pub(super) fn stop_everything(&mut self, head: &Head) {
        let scene = self.helpers.stop.get_or_insert_with(|| self.map.new_scene("stop")).clone();
        let draft = self.finished.entry(scene.clone()).or_insert_with(Draft::new);
        draft.scene.note =
            "Empty, so that going here ends the dialogue even inside a detour.".into();
        self.count_visit(head.place);
        self.add(head, "stop", goto(&scene));
    }

    /// Marks the place of a jump or a detour to a node that is not there.
    fn stand_in(&mut self, head: &Head, verb: &str, title: &str, instead: &str) {
        self.map.report_missing(title, instead, head.place, self.report);
        self.draft.notes.push(format!("<<{verb} {title}>> named a node that was not imported."));
        self.add(head, &format!("missing {title}"), Action::Wait);
    }

    /// Works a title out once, since it may be random.
    fn keep_title(&mut self, place: Place, title: &Expr) -> Name {
        let add = || self.formulas.add_variable("next_node", "".into());
        let variable = self.helpers.title.get_or_insert_with(add).clone();
        let title = self.formulas.write(title);
        self.draft.add(place, &format!("set {variable}"), set(variable.clone(), title));
        variable
    }

    /// Adds a scene that leads to whichever of `nodes` the variable `title` names.
    fn switchboard(
        &mut self,
        name: &str,
        place: Place,
        title: &Name,
        nodes: Vec<(&str, usize)>,
        lead: fn(&Name) -> Action,
    ) -> Name {
        let mut draft = Draft::new();
        draft.scene.note = format!("Leads to the node whose title is in `{title}`.");
        let case = |(own, _): &(&str, usize)| Case {
            when: format!("{title} == {}", literal(&(*own).into())).into(),
            next: None,
        };
        let cases = nodes.iter().map(case).collect();
        let branch = draft.add(place, "which node", Action::Branch(Branch { cases }));
        for (index, (own, node)) in nodes.into_iter().enumerate() {
            draft.loose = vec![Outlet::Step(branch.clone(), Exit::Case(index))];
            draft.add(place, &format!("to {own}"), lead(&self.map.scenes[node]));
        }
        let name = self.map.new_scene(name);
        self.finished.insert(name.clone(), draft);
        name
    }
}
