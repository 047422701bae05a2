//! An edit in a long scene patches its program and its take, and gives what starting afresh would.

use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Recording, TakePlan};
use cuewire_shared::doc::{Action, Advance, Bundle, Name, Say, Scene, Step};
use cuewire_shared::{Time, file};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::random_scene;

const SCENES: usize = 12;
const PARTS: usize = 24;

fn draw<S: Strategy>(runner: &mut TestRunner, strategy: S) -> S::Value {
    strategy.new_tree(runner).unwrap().current()
}

fn plan(is_preview: bool) -> TakePlan {
    TakePlan { most_laps: 40, names_roles: is_preview, ..TakePlan::new("main") }
}

fn step(fields: &str) -> Arc<Step> {
    let scene: Scene = file::read(&format!(r#"Scene(steps: {{"it": ({fields})}})"#)).unwrap();
    scene.steps["it"].clone()
}

fn with_scene(bundle: &Bundle, scene: &Scene) -> Bundle {
    let mut bundle = bundle.clone();
    bundle.scenes.insert("main".into(), Arc::new(scene.clone()));
    bundle
}

/// A random scene that ends, with its names led by `m<part>`, and its times counted from its start.
fn random_part(runner: &mut TestRunner, part: usize) -> Bundle {
    loop {
        let mut text = draw(runner, random_scene::scene())
            .replace(r#"Arrived("ann")"#, "Click")
            .replace(r#"base: "2s""#, r#"base: "start:f0 + 2s""#)
            .replace("1s", "beat")
            .replace("beat", &format!("beat{part}"));
        for name in (0..8).flat_map(|index| [format!("f{index}"), format!("p{index}")]) {
            text = text.replace(&name, &format!("m{part}{name}"));
        }
        let bundle = random_scene::bundle(&text);
        let mut scene = Scene::clone(&bundle.scenes["main"]);
        scene.steps.insert(format!("m{part}f7").into(), step(r#"action: Wait, length: "5s""#));
        let story = tooling::compile(with_scene(&bundle, &scene), None);
        let is_clean = tooling::compile_diagnostics(&story, "main", None).is_empty();
        if is_clean && !Recording::new(&story, &plan(false)).unwrap().was_cut {
            return tooling::bundle(&story).clone();
        }
    }
}

/// Random parts with a click after each, under looped music, and with a few times tied across them.
fn long_scene(runner: &mut TestRunner) -> Bundle {
    let bundle = random_part(runner, 0);
    let mut scene = Scene::clone(&bundle.scenes["main"]);
    for part in 1..PARTS {
        let more = random_part(runner, part).scenes["main"].clone();
        scene.steps.extend(more.steps.clone());
        scene.timings.extend(more.timings.clone());
        let click = format!("click{part}");
        scene.step_mut(&format!("m{}f7", part - 1)).unwrap().next = Some(click.as_str().into());
        let fields = format!(r#"action: Say(text: "On.", advance: Click), next: "m{part}f0""#);
        scene.steps.insert(click.into(), step(&fields));
    }
    for tie in 0..draw(runner, 0..3) {
        let (early, late) = (draw(runner, 1..PARTS - 6), draw(runner, 1..6_usize));
        let (early, late) = (format!("click{early}"), format!("click{}", early + late));
        let times = [
            format!(r#"at: "end:{early}", until: "start:{late}""#),
            format!(r#"at: "max(start:{early} + 70s, end:{late})", length: "1s""#),
            format!(r#"at: "end:{early}", length: "start:{late} - end:{early} + 1s""#),
            format!(r#"at: "end:{late}", length: "duration:{early}""#),
            format!(r#"at: "end:{early}", until: "max(200s, end:{late})""#),
            format!(r#"at: "end:{early}", length: "45s""#),
        ];
        let times = draw(runner, select(times.to_vec()));
        let fields = format!(r#"action: Show(text: "Tied", fade_out: 900), {times}"#);
        scene.steps.insert(format!("tie{tie}").into(), step(&fields));
    }
    let ends = ["Wait", r#"Goto(scene: "part")"#, r#"Wait, length: 50, next: "click20""#, "Goto()"];
    let end = step(&format!("action: {}", draw(runner, select(ends.to_vec()))));
    scene.steps.insert(format!("m{}f7", PARTS - 1).into(), end);
    with_scene(&bundle, &scene)
}

fn edit(runner: &mut TestRunner, scene: &mut Scene, round: usize) {
    let name = draw(runner, select(Vec::from_iter(scene.steps.keys().cloned())));
    let (amount, words) = (draw(runner, 0..4000_usize), "Word ".repeat(draw(runner, 1..30_usize)));
    let (kind, step) = (draw(runner, 0..3), scene.step_mut(&name).unwrap());
    match (&mut step.action, &mut step.length, &mut step.at) {
        (Action::Say(say), ..) if kind > 0 => say.text = words.into(),
        (_, Some(length), _) if kind > 0 => *length = format!("{amount}ms").into(),
        (.., Some(at)) if kind > 0 => *at = format!("{at} + {amount}ms").into(),
        _ => {
            // Its name may come anywhere among the others.
            let added = Name::from(format!("{}{round}", ["a", "m1g", "z"][round % 3]));
            let (who, advance) =
                (Some(["ann", "bo"][amount % 2].into()), [None, Some(Advance::Click)]);
            let say =
                Say { who, text: words.into(), advance: advance[amount % 3 / 2], ..Say::default() };
            let next = step.next.replace(added.clone());
            scene.steps.insert(added, Arc::new(Step { next, ..Action::Say(say).into() }));
        }
    }
}

/// A sound's id holds its step's number, which a patch may give otherwise.
fn seen_at(take: &Recording, time: Time) -> String {
    let all = format!("{:?} {:?}", take.frame_at(time), take.variables_at(time));
    all.split("SoundId(").map(|part| part.split_once(')').map_or(part, |it| it.1)).collect()
}

fn assert_alike(take: &Recording, story: &Story, times: &[f64]) {
    let afresh = tooling::compile(tooling::bundle(story).clone(), None);
    let findings = |story| tooling::compile_diagnostics(story, "main", None);
    assert_eq!(findings(story), findings(&afresh));
    let whole = Recording::new(&afresh, &plan(false)).unwrap();
    take.cues.iter().zip(&whole.cues).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    let summary = |it: &Recording| (it.cues.len(), it.length, it.was_cut, it.scenes.clone());
    assert_eq!((summary(take), &take.diagnostics), (summary(&whole), &whole.diagnostics));
    for share in times {
        let (time, cue) = (take.length.scaled(*share), (take.cues.len() as f64 * share) as usize);
        assert_eq!(seen_at(take, time), seen_at(&whole, time));
        let cue = &take.cues[cue];
        assert_eq!(seen_at(take, cue.start), seen_at(&whole, cue.start));
        assert!(take.places_of(&cue.scene, &cue.step).eq(whole.places_of(&cue.scene, &cue.step)));
    }
}

#[test]
fn a_take_after_each_edit_is_the_one_that_playing_afresh_gives() {
    let (runner, mut patched) = (&mut TestRunner::deterministic(), 0);
    for _ in 0..SCENES {
        let mut story = tooling::compile(long_scene(runner), None);
        let mut take = Recording::new(&story, &plan(true)).unwrap();
        for round in 0..25 {
            let mut scene = Scene::clone(&tooling::bundle(&story).scenes["main"]);
            edit(runner, &mut scene, round);
            let edited = tooling::compile_edit(with_scene(tooling::bundle(&story), &scene), &story);
            let retake = take.after_edit(&edited, &plan(true));
            patched += usize::from(retake.is_some());
            let retake = retake.unwrap_or_else(|| Recording::new(&edited, &plan(true)).unwrap());
            // Few, so that some sections are still unplayed at the next edit.
            assert_alike(&retake, &edited, &draw(runner, prop::collection::vec(0.0..1.0, 0..4)));
            if !tooling::has_errors(&edited, "main") {
                (story, take) = (edited, retake);
            } else if take.cues.is_empty() {
                take = Recording::new(&story, &plan(true)).unwrap();
            }
        }
    }
    assert!(patched > 15 * SCENES, "only {patched} takes were patched");
}

#[test]
fn a_story_that_is_exported_numbers_its_steps_as_a_game_does() {
    let lines = (0..300).map(|line| {
        let fields = format!(r#"action: Say(text: "{line}"), next: "s{}""#, line + 1);
        (format!("s{line}"), step(&fields))
    });
    let steps = lines.chain([("s300".to_owned(), step("action: Wait"))]).collect();
    let mut scene = Scene { start: Some("s0".into()), steps, ..Scene::default() };
    let before = tooling::compile(with_scene(&Bundle::default(), &scene), None);
    scene.steps.insert("added".into(), step(r#"action: Say(text: "New"), next: "s1""#));
    scene.step_mut("s0").unwrap().next = Some("added".into());
    let edited = tooling::compile_edit(with_scene(tooling::bundle(&before), &scene), &before);
    let again = tooling::compile(tooling::bundle(&edited).clone(), Some(&edited));
    assert!(tooling::recompiled_scenes(&edited, &again).map(Name::as_str).eq(["main"]));
}
