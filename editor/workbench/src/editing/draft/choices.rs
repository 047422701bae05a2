//! Choices and picks as they are typed: a branch at a time, until the branches meet again.

use cuewire_shared::doc::{
    Action, ActionKind, Choice, ChoiceOption, Markup, Name, Pick, PickCase, PickRule, Say, Step,
    TextId,
};
use cuewire_shared::{Mistake, Point};
use cuewire_tools::scene::flow::Outlet;
use cuewire_tools::scene::{diagram, flow};

use super::{Done, Draft, fresh_key, nodes};
use crate::{Guard, Link, NewNode, Selection};

/// By its place, it could inherit the translation or the memory of one that was removed.
fn fresh_id<'a>(others: impl Iterator<Item = &'a Option<TextId>> + Clone) -> Option<TextId> {
    let is_taken = |id: &str| id == "id" || others.clone().any(|it| it.as_deref() == Some(id));
    Some(TextId(fresh_key("id", is_taken).0))
}

impl Draft<'_> {
    fn selected_step(&self) -> Result<Name, Mistake> {
        let (scene, step) = (self.scene()?, self.out.selection.only_node());
        let step = step.filter(|step| scene.steps.contains_key(step)).cloned();
        step.ok_or_else(|| Mistake::new("no line is selected", "click one in the script"))
    }

    /// The forks that the selected line is in a branch of, the nearest first.
    fn forks_around(&self, line: &Name) -> Result<Vec<(Name, ActionKind)>, Mistake> {
        let scene = self.scene()?;
        let outward = std::iter::successors(Some(line), |step| flow::fork_above(scene, step));
        Ok(outward
            .skip(1)
            .take(scene.steps.len())
            .map(|it| (it.clone(), scene.steps[it].action.kind()))
            .collect())
    }

    /// Readies a line to begin a new branch of `fork`, or else of a new one, which is returned.
    fn branch_off(
        &mut self,
        line: &Name,
        fork: Option<Name>,
        new: Action,
    ) -> Result<Name, Mistake> {
        let scene = self.settled_scene()?;
        let Some(fork) = fork else {
            let follower = scene.steps[line].next.clone();
            self.add(NewNode::Step(Box::new(new.into())), Link::Ahead(line.clone()), None)?;
            let fork = self.selected_step()?;
            nodes::wire(self.scene_mut()?, &Outlet::next_of(&fork), follower);
            return Ok(fork);
        };
        let join = match flow::fork_above(scene, line) == Some(&fork) {
            true => flow::join_after(scene, line).cloned(),
            false => scene.steps[&fork].next.clone(),
        };
        nodes::unwire(scene, line);
        nodes::wire(scene, &Outlet::next_of(line), join);
        scene.layout.remove(line);
        let beside = scene.layout[&fork] + Point::new(diagram::COLUMN, 0.0);
        let place = diagram::free_spot(scene, beside, diagram::node_height(scene, line));
        scene.layout.insert(line.clone(), place);
        Ok(fork)
    }

    pub(super) fn make_option(
        &mut self,
        text: Markup,
        depth: usize,
        Guard { when, once }: Guard,
    ) -> Done {
        let line = self.selected_step()?;
        if let Some(Step { action: Action::Say(say), .. }) = self.scene_mut()?.step_mut(&line) {
            *say = Say { style: say.style, advance: say.advance, ..Say::default() };
        }
        let mut around = self.forks_around(&line)?;
        around.retain(|(_, kind)| *kind == ActionKind::Choice);
        let choice =
            around.len().checked_sub(depth).and_then(|at| around.get(at)).map(|it| it.0.clone());
        let choice = self.branch_off(&line, choice, Action::Choice(Choice::default()))?;
        if let Some(Step { action: Action::Choice(Choice { options, .. }), .. }) =
            self.scene_mut()?.step_mut(&choice)
        {
            let (place, id) = (options.len(), fresh_id(options.iter().map(|it| &it.id)));
            options.push(ChoiceOption { text, when, once, next: Some(line.clone()), id });
            self.out.followed = Some((choice, place as u32));
        }
        self.out.selection = Selection::node(&line);
        Ok(())
    }

    pub(super) fn make_variant(
        &mut self,
        Guard { when, once }: Guard,
        how: Option<PickRule>,
    ) -> Done {
        let line = self.selected_step()?;
        let nearest =
            self.forks_around(&line)?.into_iter().next().filter(|it| it.1 == ActionKind::Pick);
        let name = self.branch_off(&line, nearest.map(|it| it.0), Action::Pick(Pick::default()))?;
        if let Some(Step { action: Action::Pick(pick), .. }) = self.scene_mut()?.step_mut(&name) {
            let (place, id) = (pick.cases.len(), fresh_id(pick.cases.iter().map(|it| &it.id)));
            pick.cases.push(PickCase { when, once, next: Some(line.clone()), id });
            pick.how = how.unwrap_or(pick.how);
            self.out.followed = Some((name, place as u32));
        }
        self.out.selection = Selection::node(&line);
        Ok(())
    }

    pub(super) fn rejoin(&mut self) -> Done {
        let line = self.selected_step()?;
        let scene = self.settled_scene()?;
        let Some(choice) = flow::fork_above(scene, &line).cloned() else { return Ok(()) };
        let join = flow::join_after(scene, &line).cloned();
        nodes::unwire(scene, &line);
        let branches = flow::reached(scene, &choice, |step| Some(step) != join.as_ref());
        let mut ends = match &join {
            Some(join) => flow::wires_into(scene, join).collect(),
            None => [flow::loose_ends(scene, &branches), vec![Outlet::next_of(&choice)]].concat(),
        };
        ends.retain(|end| {
            end.step().is_some_and(|it| branches.contains(it)) && end.target(scene) == join.as_ref()
        });
        ends.iter().for_each(|end| nodes::wire(scene, end, Some(line.clone())));
        nodes::wire(scene, &Outlet::next_of(&line), join);
        Ok(())
    }
}
