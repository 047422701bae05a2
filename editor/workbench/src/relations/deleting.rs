//! Deleting lines, so that what was pinned to them keeps its place in the story.

use std::collections::BTreeSet;

use cuewire_shared::Time;
use cuewire_shared::doc::{Action, Exit, Name, Scene, Step};
use cuewire_shared::time_expr::{Edge, TimeExpr};
use cuewire_tools::scene::diagram::{self, TimeField, TimeWire};
use cuewire_tools::scene::flow::{self, Outlet};
use cuewire_tools::scene::lead_ins;

use super::{beats, edge_of, expr_in, just, offset, reorder, retime, shifted};
use crate::{Edit, Workbench};

/// A cut this soon into a line is the line's own.
const SAME_CUT: Time = Time::from_millis(700);

fn is_line(scene: &Scene, name: &str) -> bool {
    scene.steps.get(name).is_some_and(|step| matches!(step.action, Action::Say(_)))
}

fn is_shot(scene: &Scene, name: &str) -> bool {
    scene.steps.get(name).is_some_and(|step| matches!(step.action, Action::Shot(_)))
}

/// With the cuts and cues that belong to the lines among them. Music and scenery that only begin
/// with a line belong to the whole scene.
pub fn with_belongings(scene: &Scene, nodes: &BTreeSet<Name>) -> BTreeSet<Name> {
    let lines = nodes.iter().filter(|name| is_line(scene, name)).cloned().collect();
    let mut all = beats::with_pinned(scene, lead_ins::with(scene, &lines));
    let stays =
        |step: &Step| step.action.is_open() && step.length.is_none() && step.until.is_none();
    all.retain(|name| !scene.steps.get(name).is_some_and(|step| stays(step)));
    &all | nodes
}

/// The step beside the gap that a line leaves, on no route that the line was not on.
fn neighbour(scene: &Scene, line: &Name, gone: &BTreeSet<Name>) -> Option<(Name, Edge)> {
    let sources = flow::sources(scene);
    let only_source = |step: &Name| match &sources.get(step)?[..] {
        [Outlet::Exit(from, Exit::Next)] if scene.steps[from].each_exit().count() == 1 => {
            Some(from)
        }
        _ => None,
    };
    let onward =
        |at: &&Name| scene.steps.get(at)?.next.as_ref().filter(|to| only_source(to) == Some(*at));
    let stays = |step: &&Name| !gone.contains(*step);
    let after = std::iter::successors(Some(line), onward).take(scene.steps.len()).find(stays);
    let before = || {
        std::iter::successors(Some(line), |at| only_source(at)).take(scene.steps.len()).find(stays)
    };
    let after = after.map(|step| (lead_ins::last_of(scene, step).clone(), Edge::Start));
    after.or_else(|| Some((before()?.clone(), Edge::End)))
}

/// What is pinned to a deleted line is pinned to its neighbour. It goes too if it lasted only as long
/// as the line, or if it is a cut and the next line has its own.
pub fn edit(bench: &Workbench, nodes: &BTreeSet<Name>) -> Edit {
    let plain = Edit::Delete(nodes.clone());
    let Some((scene, preview)) = bench.scene().zip(bench.preview()) else { return plain };
    let on_flow = scene.start.iter().flat_map(|start| flow::reached(scene, start, |_| true));
    let on_flow: BTreeSet<_> = on_flow.collect();
    let lines: BTreeSet<_> = on_flow.intersection(nodes).filter(|it| is_line(scene, it)).collect();
    if lines.is_empty() {
        return plain;
    }
    let wires = diagram::time_wires(scene);
    let has_cut = |line: &Name| {
        let is_on_it =
            |wire: &&TimeWire| wire.from.name == line.as_str() && wire.field == TimeField::At;
        let pinned = wires.iter().filter(is_on_it).filter(|it| it.from.edge == Some(Edge::Start));
        let near = pinned
            .filter(|it| expr_in(scene, &it.to, it.field).is_some_and(|at| offset(&at) < SAME_CUT));
        let wired = lead_ins::with(scene, &[line.clone()].into());
        near.map(|wire| &wire.to).chain(&wired).any(|it| is_shot(scene, it) && !nodes.contains(it))
    };
    let (mut gone, mut edits) = (nodes.clone(), Vec::new());
    let left = wires.iter().filter(|wire| !nodes.contains(&wire.to) && !on_flow.contains(&wire.to));
    for TimeWire { from, to, field } in left {
        let Some(line) = lines.iter().find(|line| line.as_str() == from.name) else { continue };
        let is_simple =
            |time: &TimeExpr| time.refs().len() == 1 && from.edge != Some(Edge::Duration);
        let Some(time) = expr_in(scene, to, *field).filter(is_simple) else { continue };
        let spans_it = *field == TimeField::Until && edits.iter().any(|(step, _)| step == to);
        match neighbour(scene, line, nodes) {
            Some((next, Edge::Start)) if is_shot(scene, to) && has_cut(&next) => {
                _ = gone.insert(to.clone())
            }
            Some((step, edge)) if !spans_it => {
                // An offset into the line means nothing without the line.
                let kept = match from.edge {
                    Some(Edge::Start) => offset(&time).min(Time::ZERO),
                    _ => offset(&time).max(Time::ZERO),
                };
                let time = shifted(&just(edge_of(&step, edge)), kept).to_string().into();
                edits.push((to.clone(), Edit::SetTime(to.clone(), *field, Some(time))));
            }
            _ if spans_it || is_shot(scene, to) => _ = gone.insert(to.clone()),
            _ => {}
        }
    }
    let mut edits: Vec<_> =
        edits.into_iter().map(|(_, edit)| edit).chain([Edit::Delete(gone)]).collect();
    match bench.try_edit(Edit::Many(edits.clone())) {
        Ok((story, tried))
            if retime::errors(&story, &tried) <= retime::errors(bench.story(), preview) =>
        {
            edits.extend(reorder::without_leads(&story, &tried, &reorder::late_steps(preview)));
            Edit::Many(edits)
        }
        _ => plain,
    }
}
