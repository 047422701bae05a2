//! A random seek with a full frame, beside GSAP's.

use std::time::Duration;

use cuewire_runtime::Time;
use cuewire_runtime::tooling::{self, Recording, TakePlan};

use crate::report::{Row, Target};
use crate::{Fallible, draw, measure, peers, work};

const ACTORS: usize = 100;
/// So many of them carry a prop, and have a shot that follows them.
const PROPS: usize = 10;
const MOVES: usize = 10_000;
const SEEKS: usize = 1000;
/// At this many of the seeks, every actor must be where GSAP has them.
const CHECKS: usize = 50;
/// Cuewire goes through the seeks so often in a round, so that its turn is about as long as GSAP's.
const REPEATS: usize = 40;
const ROUNDS: usize = 21;

/// Lasts a second. An actor's moves follow one another, out of step with the other actors'.
struct Move {
    actor: usize,
    start: Time,
    to: (usize, usize),
}

fn moves() -> impl Iterator<Item = Move> {
    (0..MOVES).map(|index| Move {
        actor: index % ACTORS,
        start: Time::from_millis(index as i64 * 1000 / ACTORS as i64),
        to: (index * 7919 % 941, index * 104_729 % 523),
    })
}

fn recording() -> Fallible<Recording> {
    let actors: String =
        (0..ACTORS).map(|i| format!(r#""a{i:03}": (position: ({i}, 0)),"#)).collect();
    let steps = moves().enumerate().map(|(index, Move { actor, start, to })| {
        let (name, action) =
            (work::step_name(index), format!(r#"Move(actors: {{"a{actor:03}": (to: {to:?})}})"#));
        format!(r#""{name}": (action: {action}, at: "{start}", length: "1s"),"#)
    });
    let steps: String = steps.collect();
    let props: String = (0..PROPS)
        .map(|i| format!(r#""p{i}": (attach: (to: "a{i:03}", offset: (20, -30))),"#))
        .collect();
    let cuts = (0..MOVES / ACTORS / 2)
        .map(|i| format!(r#""cut{i}": (action: Shot(name: "s{}"), at: "{}s"),"#, i % PROPS, i * 2));
    let shots: String =
        (0..PROPS).map(|i| format!(r#""s{i}": (follow: "a{i:03}", zoom: 2),"#)).collect();
    let scene = work::read(&format!(
        "Scene(actors: {{{actors} {props}}}, shots: {{{shots}}}, steps: {{{steps} {}}})",
        String::from_iter(cuts)
    ))?;
    Ok(Recording::new(&tooling::compile(work::bundle_of(scene)?, None), &TakePlan::new("main"))?)
}

fn json_for_gsap(seeks: &[Time]) -> String {
    let actors: Vec<_> = (0..ACTORS).map(|i| format!(r#"{{"x":{i},"y":0}}"#)).collect();
    let moves = moves().map(|Move { actor, start, to: (x, y) }| {
        let start = start.as_secs_f64();
        format!(r#"{{"actor":{actor},"start":{start},"length":1,"to":{{"x":{x},"y":{y}}}}}"#)
    });
    let (actors, moves) = (actors.join(","), moves.collect::<Vec<_>>().join(","));
    let seeks: Vec<_> = seeks.iter().map(|time| time.as_secs_f64()).collect();
    let checks = &seeks[..CHECKS];
    format!(r#"{{"actors":[{actors}],"moves":[{moves}],"seeks":{seeks:?},"checks":{checks:?}}}"#)
}

/// The same in every run.
fn random_times(length: Time) -> Vec<Time> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    let states = std::iter::successors(next(&1), next).take(SEEKS);
    states.map(|state| Time::from_micros((state >> 24) as i64 % length.as_micros())).collect()
}

pub fn run() -> Fallible<Vec<Row>> {
    let recording = recording()?;
    let seeks = random_times(recording.length);
    let (mut gsap, their_positions) = peers::Gsap::start(&json_for_gsap(&seeks))?;
    let actors = seeks[..CHECKS].iter().flat_map(|time| recording.frame_at(*time).actors());
    let actors = actors.filter(|actor| actor.held_by.is_none());
    let positions: Vec<_> =
        actors.flat_map(|actor| [actor.transform.position.x, actor.transform.position.y]).collect();
    let agree = positions.iter().zip(&their_positions).all(|(a, b)| (a - b).abs() < 1e-3);
    if !agree || [positions.len(), their_positions.len()] != [CHECKS * ACTORS * 2; 2] {
        return Err("GSAP and Cuewire disagree on where the actors are".into());
    }
    let mut seek = || -> Duration {
        let all = || seeks.iter().for_each(|time| draw::all_of(recording.frame_at(*time)));
        measure::time(|| (0..REPEATS).for_each(|_| all())) / (REPEATS * SEEKS) as u32
    };
    let [ours, theirs] =
        measure::race(ROUNDS, [&mut seek, &mut || gsap.time().unwrap_or_default()]);
    gsap.stop()?;
    let work =
        "a random seek with a full frame: 10,000 moves over 100 actors, 10 props and 50 shots";
    Ok(vec![Row::of_times(work, ours, ("GSAP", theirs), Target::TimesAsFast(50.0))])
}
