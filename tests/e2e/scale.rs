//! Chains that would overflow the stack of any pass that recursed along them.

use std::sync::Arc;

use cuewire_runtime::tooling::{self, Recording, TakePlan};
use cuewire_shared::Code;
use cuewire_shared::doc::{Action, Bundle, Name, Scene, Show, Step, Timing, Use};

use crate::sandbox::ms;

const COUNT: usize = 100_000;

fn name(index: usize) -> Name {
    format!("n{index}").into()
}

fn beat() -> Step {
    Step { length: Some("1ms".into()), ..Step::default() }
}

fn chain(link: impl Fn(usize) -> Step) -> Scene {
    Scene { steps: (0..COUNT).map(|i| (name(i), Arc::new(link(i)))).collect(), ..Scene::default() }
}

fn after_the_one_before(index: usize, step: Step) -> Step {
    let at = index.checked_sub(1).map_or("0".to_owned(), |before| format!("end:{}", name(before)));
    Step { at: Some(at.into()), ..step }
}

fn compile(scene: Scene) -> cuewire_runtime::Story {
    let steps = [("a", Arc::new(beat()))].into();
    let template = Scene { start: Some("a".into()), steps, ..Scene::default() };
    let scenes = [("main", Arc::new(scene)), ("beat", Arc::new(template))].into();
    tooling::compile(Bundle { scenes, ..Bundle::default() }, None)
}

fn assert_lasts_a_millisecond_a_link(scene: Scene) {
    let story = compile(scene);
    assert_eq!(tooling::compile_diagnostics(&story, "main", None), []);
    let recording = Recording::new(&story, &TakePlan::new("main")).unwrap();
    assert_eq!((recording.length, recording.diagnostics), (ms(COUNT as i64), vec![]));
}

#[test]
fn wired_steps() {
    let scene = chain(|i| Step { next: (i + 1 < COUNT).then(|| name(i + 1)), ..beat() });
    assert_lasts_a_millisecond_a_link(Scene { start: Some(name(0)), ..scene });
}

#[test]
fn pinned_steps() {
    assert_lasts_a_millisecond_a_link(chain(|i| after_the_one_before(i, beat())));
}

#[test]
fn pinned_uses() {
    let used = Action::Use(Use { scene: "beat".into(), ..Use::default() });
    assert_lasts_a_millisecond_a_link(chain(|i| after_the_one_before(i, used.clone().into())));
}

/// A step that lasts as long as a chain of timings, which begins with `first`.
fn timings_from(first: &str) -> Scene {
    let link = |i: usize| Timing {
        base: Some(i.checked_sub(1).map_or(first.into(), |before| name(before).as_str().into())),
        add: Some("1ms".into()),
        ..Timing::default()
    };
    let step = Step { length: Some(name(COUNT - 1).as_str().into()), ..Step::default() };
    Scene {
        start: Some("a".into()),
        steps: [("a", Arc::new(step))].into(),
        timings: (0..COUNT).map(|i| (name(i), link(i))).collect(),
        ..Scene::default()
    }
}

#[test]
fn timings() {
    assert_lasts_a_millisecond_a_link(timings_from("start:a"));
}

#[test]
fn a_long_circle_is_one_short_error() {
    let found = tooling::check_scene(&compile(timings_from(&name(COUNT - 1))), "main");
    assert_eq!(found.iter().map(|d| d.code).collect::<Vec<_>>(), [Code::Cycle]);
    assert!(found[0].message.len() < 400);
}

#[test]
fn overlays_on_screen_together() {
    let show = Action::Show(Show { text: Some("*".into()), ..Show::default() });
    let shown = |i: usize| Step {
        at: Some(i.to_string().into()),
        length: Some(COUNT.to_string().into()),
        ..show.clone().into()
    };
    let recording = Recording::new(&compile(chain(shown)), &TakePlan::new("main")).unwrap();
    let on_screen = |millis: usize| recording.frame_at(ms(millis as i64)).overlays().count();
    assert_eq!([0, COUNT - 1, 2 * COUNT - 3].map(on_screen), [1, COUNT, 2]);
    assert!(recording.places_of("main", &name(77)).eq([77]));
}
