//! Compiles only the edited steps of a long scene, for the edits that come many times a second.
//!
//! Those are a line's words, the amounts in a step's times, and a new line in a wire of the flow.
//! None changes which times wait for which, so the passes over the whole scene still hold.

use std::mem::discriminant;
use std::sync::Arc;

use cuewire_shared::doc::{self, Action, Bundle, CastMember, Name, Scene, SyncMode};
use cuewire_shared::names;

use super::{Binding, Compiled, Compiler, LONG_SCENE, ScopeSource};
use crate::program::{Act, ActorIx, Lane, Origin, ScopeIx, Step, StepIx, TextIx, TextSource};
use crate::text::Text;

const MOST_EDITED: usize = 32;

/// The program after an edit, and the steps that differ. `None` if it must be compiled whole.
pub(crate) fn patch(
    bundle: &Bundle,
    earlier: &Compiled,
    [old, new]: [&Arc<Scene>; 2],
) -> Option<(Compiled, Vec<StepIx>)> {
    let program = &earlier.program;
    let is_as_written = program.roles.is_empty() && new.params.is_empty();
    let is_clean = earlier.diagnostics.is_empty() && program.steps.len() >= LONG_SCENE;
    (is_as_written && is_clean && old.plays_like_but_for_steps(new)).then_some(())?;
    let names = Vec::from_iter(old.changed_steps(new).take(MOST_EDITED + 1));
    (1..=MOST_EDITED).contains(&names.len()).then_some(())?;
    let (changed, added): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| old.steps.contains_key(name));
    let is_fit =
        |name: &&Name| new.steps.get(name).is_some_and(|it| acts_alike(&old.steps[*name], it));
    (changed.iter().all(is_fit) && added.iter().all(|name| is_plain_line(&new.steps[*name])))
        .then_some(())?;

    let binding = Binding::new();
    let mut compiler = Compiler::new(bundle, &binding, program.clone());
    let (scene, written) = (new.clone(), new.clone());
    compiler.scopes.push(ScopeSource { scene, written, inline: true, ..ScopeSource::default() });
    compiler.sources = vec![None; program.steps.len()];
    let added = match added[..] {
        [] => None,
        [name] => Some(compiler.append_line(name, new)?),
        _ => return None,
    };
    let (mut edited, mut wired_to_added) = (Vec::from_iter(added), 0);
    for name in changed {
        let index = program.step_named(name)?;
        compiler.redo_step(index, &new.steps[name])?;
        let (was, is) = (&program.steps[index], &compiler.program.steps[index]);
        (waits_alike(was, is) && was.exits().eq(is.exits())).then_some(())?;
        let mut rewired = was.exits().filter(|it| was.target(*it) != is.target(*it)).peekable();
        if rewired.peek().is_some() {
            let onward = compiler.program.steps[added?].next;
            let is_spliced = |exit| (is.target(exit), onward) == (added, was.target(exit));
            (was.lane == Lane::Flow && rewired.all(is_spliced)).then_some(())?;
            wired_to_added += 1;
        }
        edited.push(index);
    }
    let Compiler { program: patched, diagnostics, .. } = compiler;
    let counts_alike = patched.counted.len() == program.counted.len()
        && patched.shared_counts == program.shared_counts;
    (diagnostics.is_empty() && counts_alike && wired_to_added == added.iter().len()).then(|| {
        let (read, size) = (earlier.read.clone(), earlier.size + wired_to_added);
        let added_texts = (program.texts.len()..patched.texts.len()).map(|it| &patched.texts[it]);
        let added_ids = added_texts.flat_map(TextSource::ids).map(|id| id.as_str());
        let id_stems = earlier.id_stems.clone().with(added_ids);
        (Compiled { program: patched, diagnostics, read, id_stems, size }, edited)
    })
}

/// Whether they differ in nothing but times, wires, notes and a line's words.
fn acts_alike(old: &doc::Step, new: &doc::Step) -> bool {
    let mut expected = old.clone();
    for (exit, target) in new.each_exit() {
        expected.exit_mut(exit).into_iter().for_each(|wire| *wire = target.cloned());
    }
    if let (Action::Say(expected), Action::Say(new)) = (&mut expected.action, &new.action) {
        expected.text = new.text.clone();
    }
    (&expected.action, &old.id, &old.tags) == (&new.action, &new.id, &new.tags)
        && !matches!(new.action, Action::Use(_))
}

fn is_plain_line(step: &doc::Step) -> bool {
    let times = [&step.at, &step.ends_at, &step.length, &step.until];
    matches!(&step.action, Action::Say(say) if say.linger.is_none())
        && times.iter().all(|time| time.is_none())
        && (&step.sync, &step.timeout) == (&SyncMode::Wait, &None)
}

/// Whether their times differ in nothing but their amounts.
fn waits_alike(a: &Step, b: &Step) -> bool {
    let kinds =
        |it: &Step| (discriminant(&it.anchor), discriminant(&it.extent), discriminant(&it.follow));
    kinds(a) == kinds(b) && a.formulas().map(|it| &it.terms).eq(b.formulas().map(|it| &it.terms))
}

impl Compiler<'_> {
    fn redo_step(&mut self, index: StepIx, new: &doc::Step) -> Option<()> {
        if let Action::Say(say) = &new.action {
            self.reword(index, say)?;
        }
        let step = &mut self.program.steps[index];
        let is_gate = new.is_gate(&self.bundle.project.settings, step.lane == Lane::Flow);
        (is_gate == step.is_gate).then_some(())?;
        step.cases.clear();
        self.place_in_time(index, new);
        Some(())
    }

    fn reword(&mut self, index: StepIx, new: &doc::Say) -> Option<()> {
        let Act::Say(say) = &self.program.steps[index].act else { return None };
        let text = say.text;
        if self.program.texts[text].source == new.text {
            return Some(());
        }
        // The old words may have been all that counted some step's visits.
        (self.program.texts[text].parsed.is_fixed() || self.program.counted.is_empty())
            .then_some(())?;
        let parsed = self.in_scope(ScopeIx::ROOT, |scope| Text::compile(&new.text, scope)).ok()?;
        let text = &mut self.program.texts[text];
        (text.source, text.parsed) = (new.text.clone(), parsed);
        Some(())
    }

    /// It comes last, whatever its name. The order of steps counts only among pinned ones.
    fn append_line(&mut self, name: &Name, scene: &Scene) -> Option<StepIx> {
        let source = scene.steps.get(name)?;
        let Action::Say(say) = &source.action else { return None };
        (names::is_name(name) && !scene.timings.contains_key(name)).then_some(())?;
        for who in say.who.iter().chain(&say.listener) {
            self.recall_speaker(who, scene)?;
        }
        self.program.spare_steps = self.program.spare_steps.checked_sub(1)?;
        self.program.appended += 1;
        let origin = Origin { name: name.clone(), local: name.clone(), scope: ScopeIx::ROOT };
        let (index, known) =
            (self.push_step(&origin, source, Lane::Flow), self.program.texts.len());
        self.action(index, source);
        self.place_in_time(index, source);
        let ids = self.program.texts.iter().map(|text| &text.id);
        let is_taken = |id| ids.clone().filter(|other| *other == id).count() > 1;
        (!ids.clone().skip(known).any(is_taken)).then_some(index)
    }

    /// `None` for an actor whom a step brings in: only the steps after that one know of them.
    fn recall_speaker(&mut self, who: &Name, scene: &Scene) -> Option<()> {
        let id = CastMember::name_id(who);
        let text = self.program.texts.iter().position(|text| text.id == id);
        self.cast_names.extend(text.map(|text| (who.clone(), TextIx::new(text))));
        let actor = self.program.actors.iter().position(|actor| actor.name == *who);
        self.actors.extend(actor.map(|actor| (who.clone(), ActorIx::new(actor))));
        (actor.is_some() == scene.actors.contains_key(who)).then_some(())
    }

    fn place_in_time(&mut self, index: StepIx, source: &doc::Step) {
        self.step_times(index, source);
        self.wire(index, source);
        self.check_placement(index, source);
        self.check_length(index, source);
    }
}
