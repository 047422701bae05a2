//! Turns a selection into a template.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::doc::{Action, Name, Scene, Step, SyncMode, Use, UseMemory};
use cuewire_shared::time_expr::TimeExpr;
use cuewire_shared::{Mistake, Time};
use cuewire_tools::scene::diagram::{self, Outlet, TimeField};
use cuewire_tools::scene::renaming::map_node_names;

use super::{Done, Draft, Shown, clipboard, nodes};

/// The one thing in `found`, if there are not several.
fn only<'n>(found: impl Iterator<Item = &'n Name>, cause: &str) -> Result<Option<Name>, Mistake> {
    match found.collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>()[..] {
        [first, second, ..] => Err(Mistake::new(
            format!("{cause}: `{first}` and `{second}`"),
            "a template has one way in and one way out; select the steps between them too",
        )),
        ref one => Ok(one.first().map(|name| (*name).clone())),
    }
}

impl Draft<'_> {
    /// When the flow first comes to a step, which may be before the step starts.
    fn arrival_at(&self, step: &Name) -> Option<Time> {
        let Shown { scene, preview, .. } = self.shown.as_ref()?;
        let flow =
            preview.recording.cues.iter().filter(|cue| cue.on_flow && !cue.step.contains('.'));
        let before = flow.take_while(|cue| cue.step != *step).last()?;
        Some(match &scene.steps.get(&before.step)?.sync {
            SyncMode::Wait => before.end,
            SyncMode::Async => before.start,
            SyncMode::For(delay) => {
                before.start
                    + preview.value_of(scene, &TimeExpr::parse(delay).ok()?, before.start)?
            }
        })
    }

    pub(super) fn make_template(&mut self, nodes: &BTreeSet<Name>, name: &Name) -> Done {
        let mut scene = self.settled_scene()?.clone();
        let is_inside = |outlet: &Outlet| outlet.step().is_some_and(|step| nodes.contains(step));
        let crossing: Vec<_> = diagram::flow_wires(&scene)
            .filter(|(from, to)| is_inside(from) != nodes.contains(*to))
            .collect();
        let entry = only(
            crossing.iter().filter(|(from, _)| !is_inside(from)).map(|(_, to)| *to),
            "the flow enters at several steps",
        )?;
        let exit = only(
            crossing.iter().filter(|(from, _)| is_inside(from)).map(|(_, to)| *to),
            "the flow leaves for several steps",
        )?;
        let entrances: Vec<_> =
            crossing.into_iter().map(|(from, _)| from).filter(|from| !is_inside(from)).collect();
        let mut template = clipboard::fragment(&scene, &self.current, nodes);
        if template.steps.is_empty() {
            return Err(Mistake::new(
                "there is no step to make a template of",
                "select some steps first",
            ));
        }
        let mut reads = diagram::time_wires(&template).into_iter();
        if let Some(wire) = reads.find(|wire| !nodes.contains(diagram::node_of(&wire.from.name))) {
            let cause =
                format!("`{}` is timed by `{}`, which is not selected", wire.to, wire.from.name);
            return Err(Mistake::new(cause, "select that too, or cut the time wire"));
        }
        clipboard::cut_loose_wires(&mut template);
        count_from(
            &mut template,
            entry.as_ref().and_then(|entry| self.arrival_at(entry)).unwrap_or_default(),
        );
        (template.start, template.stage) = (entry.clone(), scene.stage.clone());

        let corner = diagram::top_left(template.layout.values().copied());
        let mut step = Step::from(Action::Use(Use {
            scene: name.clone(),
            memory: UseMemory::Shared,
            ..Use::default()
        }));
        (step.next, step.at) = (exit, entry.is_none().then(|| "0s".into()));
        let user = self.new_name(&diagram::content_name(&self.out.bundle.project, &step))?;
        nodes::remove(&mut scene, nodes);
        scene.steps.insert(user.clone(), Arc::new(step));
        scene.layout.insert(user.clone(), corner);
        entrances.iter().for_each(|outlet| nodes::wire(&mut scene, outlet, Some(user.clone())));
        map_node_names(&mut scene, &|name| nodes.contains(name).then(|| format!("{user}.{name}")));
        *self.scene_mut()? = scene;
        self.select_new([user]);
        self.add_scene(name, template)
    }
}

/// Makes fixed times count from `start`, as a template's do from its `Use`.
fn count_from(template: &mut Scene, start: Time) {
    let is_moment = |field| {
        matches!(
            field,
            TimeField::At
                | TimeField::EndsAt
                | TimeField::Until
                | TimeField::Linger
                | TimeField::Base
        )
    };
    let fixed = diagram::time_fields(template)
        .filter(|(_, field, _)| is_moment(*field) && start != Time::ZERO);
    let fixed =
        fixed.filter(|(.., text)| TimeExpr::parse(text).is_ok_and(|expr| expr.refs().is_empty()));
    let shifted = fixed.map(|(name, field, text)| {
        let amount = cuewire_shared::amount::parse(text).map(|time| (time - start).to_string());
        (name.clone(), field, amount.unwrap_or_else(|_| format!("{text} - {start}")))
    });
    for (name, field, text) in shifted.collect::<Vec<_>>() {
        field.set(template, &name, Some(text.into()));
    }
}
