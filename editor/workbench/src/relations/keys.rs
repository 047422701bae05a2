//! Adding, moving and deleting the keyframes of an `Animate`.

use std::collections::BTreeMap;

use cuewire_shared::doc::{Action, Animate, Ease, Key, KeyValue, Name, Position, Scene, Step};
use cuewire_shared::{Real, Time, amount};

/// What the stage itself can animate.
pub const PROPERTIES: [&str; 4] = ["position", "rotation", "scale", "opacity"];

fn time(key: &Key) -> Option<Time> {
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

fn changed(step: &Step, change: impl FnOnce(&mut Animate)) -> Step {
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

/// With a key for each property, on the straight line between its neighbours.
pub fn with(scene: &Scene, step: &Step, at: Time, properties: &[Name]) -> Step {
    changed(step, |animate| {
        for property in properties {
            let resting = resting_value(scene, animate, property);
            let keys = animate.keys.entry(property.clone()).or_default();
            if keys.iter().all(|key| time(key) != Some(at)) {
                let value = value_at(keys, at).unwrap_or(resting);
                keys.push(Key { at: at.to_string().into(), value, ease: Ease::default() });
            }
        }
    })
}

fn resting_value(scene: &Scene, animate: &Animate, property: &str) -> KeyValue {
    let of_actor = || scene.actors.get(animate.actor.as_ref()?)?.position.clone();
    let of_overlay = || {
        let overlay = scene.steps.get(animate.overlay.as_ref()?)?;
        if let Action::Show(show) = &overlay.action { show.position.clone() } else { None }
    };
    match property {
        "position" => KeyValue::Position(of_actor().or_else(of_overlay).unwrap_or_default()),
        "scale" | "opacity" => KeyValue::Number(Real::ONE),
        _ => KeyValue::Number(Real::ZERO),
    }
}

fn value_at(keys: &[Key], at: Time) -> Option<KeyValue> {
    let timed = || keys.iter().filter_map(|key| Some((time(key)?, &key.value)));
    let before = timed().filter(|(time, _)| *time < at).max_by_key(|(time, _)| *time);
    let after = timed().filter(|(time, _)| *time > at).min_by_key(|(time, _)| *time);
    let Some(((from, a), (to, b))) = before.zip(after) else {
        return before.or(after).map(|(_, value)| value.clone());
    };
    let share = (at - from).as_secs_f64() / (to - from).as_secs_f64();
    let mix = |a: f64, b: f64| ((a + (b - a) * share) * 1000.0).round() / 1000.0;
    Some(match (a, b) {
        (KeyValue::Number(a), KeyValue::Number(b)) => {
            KeyValue::Number(Real::new(mix(a.get(), b.get())))
        }
        (KeyValue::Position(Position::At(a)), KeyValue::Position(Position::At(b))) => {
            KeyValue::Position(Position::At((mix(a.x, b.x), mix(a.y, b.y), mix(a.z, b.z)).into()))
        }
        _ => a.clone(),
    })
}
