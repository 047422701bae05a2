//! An `Animate`: what it acts on, and its keys.

use cuewire_shared::doc::{Animate, Key, KeyValue, Name, Position};
use cuewire_shared::{Color, Point, Real, Time, amount, limits};
use cuewire_workbench::staging::keys::{self, VOLUME};

use crate::form::{Form, Names, stage_middle};
use crate::icons;

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Actor,
    Overlay,
    Sound,
    Stage,
}

/// What the keys of one of the game's own properties hold.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Angle,
    Vector,
    Color,
}

impl Kind {
    fn of(keys: &[Key], is_angle: bool) -> Self {
        match keys.first().map(|key| &key.value) {
            Some(KeyValue::Color(_)) => Self::Color,
            Some(KeyValue::Position(_)) => Self::Vector,
            Some(KeyValue::Number(_)) | None if is_angle => Self::Angle,
            Some(KeyValue::Number(_)) | None => Self::Number,
        }
    }

    /// As much of `value` as this kind can hold.
    fn holding(self, value: &KeyValue) -> KeyValue {
        let number = match value {
            KeyValue::Number(number) => number.get(),
            KeyValue::Position(Position::At(point)) => point.x,
            KeyValue::Position(Position::Mark(_)) | KeyValue::Color(_) => 0.0,
        };
        match self {
            Self::Number | Self::Angle => KeyValue::Number(Real::new(number)),
            Self::Vector => KeyValue::Position(Position::At(Point::new(number, number))),
            Self::Color => KeyValue::Color(Color::WHITE),
        }
    }
}

/// What the property is when the selected step starts.
fn present(form: &Form<'_, '_>, animate: &Animate, property: &str) -> Option<KeyValue> {
    let (bench, now) = (form.cx.bench, form.cx.bench.transport().playhead);
    let cue = bench.selection().only_node().and_then(|step| bench.preview()?.cue_near(step, now));
    keys::value_before(bench, animate, property, cue.map_or(now, |cue| cue.start))
}

pub(super) fn animate(form: &mut Form<'_, '_>, animate: &mut Animate) {
    target(form, animate);
    form.row("Loop").flag(&mut animate.looped, "Starts over at its end");
    let before = animate.clone();
    let resting = |form: &Form<'_, '_>, property: &str| {
        present(form, &before, property)
            .unwrap_or_else(|| KeyValue::Position(Position::At(stage_middle(form.cx))))
    };
    let Animate { keys: table, angles, sound, .. } = animate;
    let mut property = |form: &mut Form<'_, '_>, name: &Name, keys: &mut Vec<Key>| {
        let is_tint = name.as_str() == "tint";
        let is_games = !keys::offered(&before).contains(&name.as_str())
            || (is_tint && Kind::of(keys, false) != Kind::Color);
        if is_games {
            kind(form, name, keys, angles);
        }
        let is_angle = name.as_str() == "rotation" || angles.contains(name);
        let change = form.list("Key", keys, |form, _, key| {
            form.left(1.0, "time").amount(&mut key.at);
            form.end_line();
            match &mut key.value {
                KeyValue::Number(degrees) if is_angle => form.row("Value").degrees(degrees),
                KeyValue::Position(Position::At(vector)) if is_games => {
                    form.row("Value").point(vector);
                }
                value => key_value(&mut form.row("Value"), name, value),
            }
            form.row("Pace").ease(&mut key.ease);
        });
        let following = |keys: &[Key]| match keys.last() {
            Some(last) => {
                let at = amount::parse(&last.at).unwrap_or_default() + Time::from_millis(500);
                keys::key(at, last.value.clone())
            }
            None => keys::key(Time::ZERO, resting(form, name)),
        };
        change.into_iter().for_each(|change| change.apply(keys, following));
    };
    if sound.is_some() && table.names().all(|name| name == VOLUME) {
        let mut keys = table.remove(VOLUME).unwrap_or_default();
        property(&mut form.wide(VOLUME), &VOLUME.into(), &mut keys);
        if !keys.is_empty() || before.keys.get(VOLUME).is_some_and(Vec::is_empty) {
            table.insert(VOLUME.into(), keys);
        }
        return;
    }
    let new = |form: &Form<'_, '_>, name: &Name| keys::steady(&resting(form, name));
    form.table(Names::Property, table, new, property);
    // An angle stays one under another name, and goes with its keys.
    if let Some(gone) = before.keys.keys().find(|name| !table.contains_key(name)) {
        let renamed = table.keys().find(|name| !before.keys.contains_key(name));
        let renamed = renamed.filter(|name| !keys::PROPERTIES.contains(&name.as_str()));
        let renamed = renamed.filter(|_| angles.contains(gone)).cloned();
        angles.retain(|name| name != gone);
        angles.extend(renamed);
    }
}

fn target(form: &mut Form<'_, '_>, animate: &mut Animate) {
    let target = match animate {
        Animate { actor: Some(_), .. } => Target::Actor,
        Animate { overlay: Some(_), .. } => Target::Overlay,
        Animate { sound: Some(_), .. } => Target::Sound,
        _ => Target::Stage,
    };
    let targets = [
        (Target::Actor, "An actor"),
        (Target::Overlay, "What a Show step shows"),
        (Target::Sound, "A sound's volume"),
        (Target::Stage, "The stage itself"),
    ];
    let changed = form.row("Animates").edit(&target, |form, target| form.choice(target, &targets));
    if let Some(new) = changed {
        let first = |names: Names<'_>| {
            names.items(form.cx).into_iter().next().map(|item| item.value).unwrap_or_default()
        };
        animate.actor = (new == Target::Actor).then(|| first(Names::Actor));
        animate.overlay = (new == Target::Overlay).then(|| first(Names::Overlay));
        animate.sound = (new == Target::Sound).then(|| first(Names::Sound));
        // A sound has no property in common with anything else.
        if new == Target::Sound || target == Target::Sound {
            animate.angles.clear();
            animate.keys.clear();
            let volume = present(form, animate, VOLUME);
            let volume = volume.filter(|_| new == Target::Sound);
            animate.keys.extend(volume.map(|volume| (VOLUME.into(), keys::steady(&volume))));
        }
    }
    for (label, names, name) in [
        ("Actor", Names::Actor, &mut animate.actor),
        ("Overlay", Names::Overlay, &mut animate.overlay),
        ("Sound", Names::Sound, &mut animate.sound),
    ] {
        name.iter_mut().for_each(|name| form.row(label).name(names, name));
    }
}

fn kind(form: &mut Form<'_, '_>, property: &Name, keys: &mut [Key], angles: &mut Vec<Name>) {
    let kinds = [
        (Kind::Number, "A number"),
        (Kind::Angle, "An angle"),
        (Kind::Vector, "A vector"),
        (Kind::Color, "A colour"),
    ];
    let present = Kind::of(keys, angles.contains(property));
    let tip = "The game reads this property. An angle turns the short way round.";
    let changed =
        form.explained_row("Holds", tip).edit(&present, |form, it| form.choice(it, &kinds));
    if let Some(kind) = changed {
        keys.iter_mut().for_each(|key| key.value = kind.holding(&key.value));
        angles.retain(|name| name != property);
        angles.extend((kind == Kind::Angle).then(|| property.clone()));
    }
}

fn key_value(form: &mut Form<'_, '_>, property: &str, value: &mut KeyValue) {
    let is_pair = matches!(value, KeyValue::Position(_));
    if property == "scale"
        && form.icon(icons::ARROWS_OUT_CARDINAL, "Width and height apart", is_pair).clicked()
    {
        *value = match &*value {
            KeyValue::Number(_) => Kind::Vector.holding(value),
            KeyValue::Position(Position::At(_)) => Kind::Number.holding(value),
            KeyValue::Position(Position::Mark(_)) | KeyValue::Color(_) => {
                KeyValue::Number(Real::ONE)
            }
        };
    }
    match (property, value) {
        ("scale", KeyValue::Position(Position::At(scale))) => form.pair(scale, 0.01),
        ("opacity", KeyValue::Number(number)) => form.real(number, 0.0..=1.0, 0.01),
        (VOLUME, KeyValue::Number(number)) => form.real(number, 0.0..=limits::MAGNITUDE, 0.01),
        (_, KeyValue::Number(number)) => {
            form.real(number, -limits::MAGNITUDE..=limits::MAGNITUDE, 0.01);
        }
        (_, KeyValue::Position(position)) => form.position(position),
        (_, KeyValue::Color(color)) => form.color(color),
    }
}
