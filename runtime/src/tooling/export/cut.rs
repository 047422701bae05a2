//! Leaves out the steps that were cut by unwiring them, so that their words and files do not ship.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_shared::doc::{Bundle, Name, Role, Scene, Step};
use cuewire_shared::names::is_name_char;

use crate::Story;
use crate::program::{Program, StepIx};

/// By scene, the steps that nothing leads to, neither there nor in any use of it as a template.
fn unwired(story: &Story) -> BTreeMap<&Name, BTreeSet<&Name>> {
    let programs = || story.all_scenes().iter().map(|scene| &scene.compiled.program);
    let mut unwired = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, step) in programs().flat_map(|program| written_steps(program, false)) {
        unwired.entry(file).or_default().insert(step);
    }
    for (file, step) in programs().flat_map(|program| written_steps(program, true)) {
        unwired.get_mut(file).map(|steps| steps.remove(step));
    }
    unwired.retain(|_, steps| !steps.is_empty());
    unwired
}

/// The file and name of each step that can play, or of each that cannot.
fn written_steps(program: &Program, plays: bool) -> impl Iterator<Item = (&Name, &Name)> {
    let steps = program.steps.iter().zip(can_play(program));
    steps.filter(move |(step, own)| *own == plays && !step.is_hidden()).filter_map(|(step, _)| {
        Some((program.scopes[step.origin.scope].scene.as_ref()?, &step.origin.local))
    })
}

/// For each step, false if it is adrift or only wired after one that is.
fn can_play(program: &Program) -> Vec<bool> {
    let mut can_play = vec![true; program.steps.len()];
    for (first, _) in program.indexed_steps().filter(|(_, step)| step.is_adrift()) {
        let follower = |before: &StepIx| {
            program.steps[*before].next.filter(|next| program.steps[*next].after == Some(*before))
        };
        std::iter::successors(Some(first), follower)
            .take(program.steps.len())
            .for_each(|step| can_play[step] = false);
    }
    can_play
}

/// Each word of a string that could name a step. Too many only keeps a step that could have gone.
fn add_words(words: &mut Vec<Name>, role: Role, text: &str) {
    let may_name = match role {
        Role::Markup => text.contains("visits"),
        Role::Asset
        | Role::Actor
        | Role::Mark
        | Role::Shot
        | Role::Scene
        | Role::Label
        | Role::Skin => false,
        _ => true,
    };
    let all = text.split(|c| !is_name_char(c)).filter(|word| may_name && !word.is_empty());
    words.extend(all.map(Name::from));
}

/// The words in all of a scene but its `unwired` steps, and those of them that reach other scenes.
fn words_of(scene: &Scene, unwired: Option<&BTreeSet<&Name>>) -> (Vec<Name>, Vec<Name>) {
    let (mut own, mut foreign) = (Vec::new(), Vec::new());
    let mut scene = scene.clone();
    scene.visit(&mut |role, text| {
        if matches!(role, Role::ForeignStep | Role::Argument) || text.contains('.') {
            add_words(&mut foreign, role, text);
        }
    });
    scene.params.values().for_each(|value| add_words(&mut own, Role::Argument, &value.to_string()));
    if let Some(unwired) = unwired {
        scene.steps.retain(|name, _| !unwired.contains(name));
        scene.visit(&mut |role, text| add_words(&mut own, role, text));
    }
    (own, foreign)
}

/// A step that never plays stays if another reads it, as `duration:take_two` can.
pub(super) fn without_cut_steps(story: &Story) -> Bundle {
    let (mut bundle, unwired) = (story.bundle().clone(), unwired(story));
    if unwired.is_empty() {
        return bundle;
    }
    let words = story
        .bundle()
        .scenes
        .iter()
        .map(|(name, scene)| (name, words_of(scene, unwired.get(name))));
    let mut words: BTreeMap<_, _> = words.collect();
    let foreign: BTreeSet<_> =
        words.values_mut().flat_map(|(_, foreign)| std::mem::take(foreign)).collect();
    for (name, mut cut) in unwired {
        let (Some(scene), Some((mut read, _))) = (bundle.scenes.get_mut(name), words.remove(name))
        else {
            continue;
        };
        read.extend(
            cut.iter().filter(|step| foreign.contains(**step)).map(|step| Name::clone(step)),
        );
        while let Some(word) = read.pop() {
            let kept: Option<&Arc<Step>> = scene.steps.get(&word).filter(|_| cut.remove(&word));
            kept.into_iter()
                .for_each(|step| step.inspect(&mut |role, text| add_words(&mut read, role, text)));
        }
        Arc::make_mut(scene).steps.retain(|step, _| !cut.contains(step));
    }
    bundle
}
