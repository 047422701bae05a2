//! Adding, moving and deleting the keyframes of an `Animate`.

use std::collections::BTreeMap;

use cuewire_runtime::tooling::{self, CueSpan};
use cuewire_shared::doc::{Action, Animate, Ease, Key, KeyValue, Name, Position, Scene, Step};
use cuewire_shared::{Color, Real, Time, amount};

use super::extent;
use super::key_clock::KeyClock;
use super::thing::Thing;
use crate::Workbench;
use crate::relations::moment;

pub const POSITION: &str = "position";
pub const ROTATION: &str = "rotation";
pub const SCALE: &str = "scale";
/// What the stage itself can animate.
pub const PROPERTIES: [&str; 5] = [POSITION, ROTATION, SCALE, "opacity", "tint"];
/// A sound's one property.
pub const VOLUME: &str = "volume";

/// A key this near to the playhead is the one that is meant.
const SAME_KEY: Time = Time::from_millis(40);

/// The properties of what an `Animate` acts on, besides any of the game's own.
pub fn offered(animate: &Animate) -> &'static [&'static str] {
    if animate.sound.is_some() { &[VOLUME] } else { &PROPERTIES }
}

pub fn key(at: Time, value: KeyValue) -> Key {
    Key { at: at.to_string().into(), value, ease: Ease::default() }
}

/// What a new property begins with: two keys, a second apart.
pub fn steady(value: &KeyValue) -> Vec<Key> {
    [0, 1].map(|at| key(Time::from_secs(at), value.clone())).into()
}

pub fn time(key: &Key) -> Option<Time> {
    amount::parse(&key.at).ok()
}

/// Each time that has keys, from the step's start, with the properties keyed then.
pub fn moments(animate: &Animate) -> BTreeMap<Time, Vec<&Name>> {
    let mut moments = BTreeMap::<_, Vec<_>>::new();
    for (property, keys) in &animate.keys {
        keys.iter().filter_map(time).for_each(|at| moments.entry(at).or_default().push(property));
    }
    moments
}

/// With a change to its animation, and the keys in order again.
pub fn changed(step: &Step, change: impl FnOnce(&mut Animate)) -> Step {
    let mut step = step.clone();
    if let Action::Animate(animate) = &mut step.action {
        change(animate);
        animate.keys.values_mut().for_each(|keys| keys.sort_by_key(time));
    }
    step
}

pub fn moved(step: &Step, from: Time, to: Time) -> Step {
    changed(step, |animate| {
        let keys = animate.keys.values_mut().flatten().filter(|key| time(key) == Some(from));
        keys.filter(|_| from != to).for_each(|key| key.at = to.to_string().into());
    })
}

/// Without one property's key at a time, or with `None` without them all.
pub fn without(step: &Step, at: Time, property: Option<&Name>) -> Step {
    changed(step, |animate| {
        animate.keys.retain(|name, keys| {
            let is_meant = property.is_none_or(|property| property == name);
            keys.retain(|key| !(is_meant && time(key) == Some(at)));
            !keys.is_empty()
        });
    })
}

/// With a key of this value, in place of any that the property has then.
pub fn set(step: &Step, property: &str, at: Time, value: KeyValue) -> Step {
    changed(step, |animate| {
        let keys = animate.keys.get_or_default(property.into());
        match keys.iter_mut().find(|key| time(key) == Some(at)) {
            Some(key) => key.value = value,
            None => keys.push(key(at, value)),
        }
    })
}

/// With a key for each property, at the value that it has then. `start` is when the step plays.
pub fn with(bench: &Workbench, step: &Step, start: Time, at: Time, properties: &[Name]) -> Step {
    changed(step, |animate| {
        for property in properties {
            let first = value_before(bench, animate, property, start);
            let first = first.unwrap_or(KeyValue::Position(Position::default()));
            let value = value_at(animate, property, first, at);
            let keys = animate.keys.get_or_default(property.clone());
            if keys.iter().all(|key| time(key) != Some(at)) {
                keys.push(key(at, value));
            }
        }
    })
}

fn target(animate: &Animate) -> [&Option<Name>; 3] {
    [&animate.actor, &animate.overlay, &animate.sound]
}

/// The cues that have begun by `time` and act on what `like` does, the latest first.
pub fn cues_alike<'a>(
    bench: &'a Workbench,
    like: &'a Animate,
    time: Time,
) -> impl Iterator<Item = (&'a CueSpan, &'a Step, &'a Animate)> {
    let begun = moment::own_cues(bench).rev().filter(move |(_, cue)| cue.start <= time);
    begun.filter_map(move |(_, cue)| {
        let step = bench.scene()?.steps.get(&cue.step)?;
        let Action::Animate(animate) = &step.action else { return None };
        (target(animate) == target(like)).then_some((cue, &**step, animate))
    })
}

/// What a property of `like`'s target is at a time of the take.
pub fn present_value(
    bench: &Workbench,
    like: &Animate,
    property: &str,
    time: Time,
) -> Option<KeyValue> {
    let resting = resting_value(bench.scene()?, like, property);
    if property == POSITION {
        let frame = bench.preview()?.recording.frame_at(time);
        let at = Thing::animated_by(like).and_then(|thing| thing.transform(&frame));
        let at = at.map(|at| extent::own_position(&frame.camera(), &at));
        let at = at.map(|at| Position::At(extent::rounded(at, frame.camera().unit)));
        return at.map(KeyValue::Position).or(resting);
    }
    // Each sets out from where the one before it has got to.
    let keyed = cues_alike(bench, like, time).filter(|(.., it)| it.keys.contains_key(property));
    let mut until = time;
    let keyed = keyed.map(|(cue, step, animate)| {
        let end = std::mem::replace(&mut until, cue.start).min(cue.end);
        (animate, KeyClock::of(step, cue).key_at(end))
    });
    let keyed: Vec<_> = keyed.collect();
    Some(keyed.into_iter().rfold(resting?, |first, (it, at)| value_at(it, property, first, at)))
}

/// What a step that plays at `start` sets out from.
pub fn value_before(
    bench: &Workbench,
    animate: &Animate,
    property: &str,
    start: Time,
) -> Option<KeyValue> {
    // Its own first key must not count, but a key of another step at that instant does.
    let is_keyed = animate.keys.get(property).is_some_and(|keys| !keys.is_empty());
    let is_own_start = is_keyed && property != POSITION;
    present_value(bench, animate, property, start - Time::from_micros(is_own_start.into()))
}

/// The step and the time of the key that a drag on the stage writes: at the playhead while the
/// property is animated, or while an animation is selected, and else the last one before it.
pub fn key_in_force(bench: &Workbench, like: &Animate, property: &str) -> Option<(Name, Time)> {
    let (now, selected) = (bench.transport().playhead, bench.selection().only_node());
    let (cue, step, animate) = cues_alike(bench, like, now).find(|(cue, _, animate)| {
        animate.keys.contains_key(property) || selected == Some(&cue.step)
    })?;
    let times = || animate.keys.get(property).into_iter().flatten().filter_map(time);
    let is_free_to_grow = step.length.is_none() && step.ends_at.is_none() && step.until.is_none();
    let grows = selected == Some(&cue.step) && is_free_to_grow;
    let at = KeyClock::of(step, cue).key_at(if grows { now } else { now.min(cue.end) });
    let near = times().find(|key| (*key - at).as_micros().abs() <= SAME_KEY.as_micros());
    let last = times().max().filter(|_| now > cue.end && !grows);
    Some((cue.step.clone(), near.or(last).unwrap_or(Time::from_millis(at.as_millis()))))
}

/// A property's value before any key. `None` for a position that the scene does not give.
fn resting_value(scene: &Scene, animate: &Animate, property: &str) -> Option<KeyValue> {
    let actor = animate.actor.as_ref().and_then(|actor| scene.actors.get(actor));
    let step = animate.overlay.iter().chain(&animate.sound).find_map(|step| scene.steps.get(step));
    let action = step.map(|step| &step.action);
    let show = if let Some(Action::Show(show)) = action { Some(show) } else { None };
    Some(match property {
        POSITION => {
            let of_actor = actor.and_then(|it| it.position.clone());
            KeyValue::Position(of_actor.or_else(|| show?.position.clone())?)
        }
        SCALE => {
            let scale = actor.map(|it| it.scale).or(show.map(|it| it.scale));
            KeyValue::Number(scale.unwrap_or(Real::ONE))
        }
        "opacity" => KeyValue::Number(Real::ONE),
        "tint" => KeyValue::Color(Color::WHITE),
        VOLUME if animate.sound.is_some() => {
            KeyValue::Number(if let Some(Action::Sound(it)) = action {
                it.volume
            } else {
                Real::ONE
            })
        }
        _ => KeyValue::Number(Real::ZERO),
    })
}

/// With no key at 0, the property sets out from `first`.
fn value_at(animate: &Animate, property: &str, first: KeyValue, at: Time) -> KeyValue {
    let is_angle = animate.angles.iter().any(|name| name.as_str() == property);
    let (first, keys) = (key(Time::ZERO, first), animate.keys.get(property));
    let timed = || keys.into_iter().flatten().filter_map(|key| Some((time(key)?, key)));
    let before = timed().filter(|(time, _)| *time <= at).max_by_key(|(time, _)| *time);
    let (from, a) = before.unwrap_or((Time::ZERO, &first));
    let after = timed().filter(|(time, _)| *time > at).min_by_key(|(time, _)| *time);
    let Some((to, b)) = after else { return a.value.clone() };
    let share = tooling::eased(b.ease, (at - from).as_secs_f64() / (to - from).as_secs_f64());
    let mix = |a: f64, b: f64| ((a + (b - a) * share) * 1000.0).round() / 1000.0;
    match (&a.value, &b.value) {
        (KeyValue::Number(a), KeyValue::Number(b)) => {
            let (a, b) = (a.get(), b.get());
            let short_way = a + (b - a + 180.0).rem_euclid(360.0) - 180.0;
            KeyValue::Number(Real::new(mix(a, if is_angle { short_way } else { b })))
        }
        (KeyValue::Position(Position::At(a)), KeyValue::Position(Position::At(b))) => {
            KeyValue::Position(Position::At((mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z)).into()))
        }
        (KeyValue::Color(from), KeyValue::Color(to)) => {
            let [r, g, b, a] = [(from.r, to.r), (from.g, to.g), (from.b, to.b), (from.a, to.a)]
                .map(|(from, to)| mix(from.into(), to.into()).round() as u8);
            KeyValue::Color(Color { r, g, b, a })
        }
        // A game's own property starts at 0, whatever kind its keys hold.
        (KeyValue::Number(_), value) if before.is_none() => value.clone(),
        (value, _) => value.clone(),
    }
}
