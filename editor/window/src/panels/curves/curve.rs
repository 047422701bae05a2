//! The curves that a selection has, and what changing each means for the scene. No egui.

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::doc::{
    Action, Animate, Ease, Key, KeyValue, Name, Position, Scene, ShotChange, Step,
};
use cuewire_shared::{Color, Real, Time};
use cuewire_workbench::staging::key_clock::KeyClock;
use cuewire_workbench::staging::keys::{self, VOLUME};
use cuewire_workbench::staging::thing::Thing;
use cuewire_workbench::{Edit, Link, Workbench};

/// A key, or the end of an ease.
#[derive(Clone, Copy)]
pub struct Knot {
    pub at: Time,
    pub value: f64,
    /// On the way to it.
    pub ease: Ease,
    /// Its place among its property's keys. One that is no key stays where it is.
    pub key: Option<usize>,
    /// A key on a mark has the mark's value.
    pub is_tied: bool,
}

#[derive(Clone, PartialEq)]
enum Source {
    /// One number of a property's value.
    Keys { property: Name, part: usize },
    /// Of a camera or a glide, or of this actor's way.
    Ease(Option<Name>),
    /// A sound that has no keys yet.
    Volume,
}

pub struct Curve {
    pub title: String,
    pub step: Name,
    source: Source,
    pub knots: Vec<Knot>,
    pub clock: KeyClock,
    /// How long its cue is, in its own time.
    pub length: Time,
    start: Time,
}

fn numbers(scene: &Scene, value: &KeyValue) -> Vec<(&'static str, f64)> {
    let of_point = |at: &cuewire_shared::Point| vec![("x", at.x), ("y", at.y)];
    match value {
        KeyValue::Number(number) => vec![("", number.get())],
        KeyValue::Position(Position::At(at)) => of_point(at),
        KeyValue::Position(Position::Mark(mark)) => {
            of_point(&scene.marks.get(mark).copied().unwrap_or_default())
        }
        KeyValue::Color(Color { r, g, b, a }) => {
            let parts = [("red", r), ("green", g), ("blue", b), ("alpha", a)];
            parts.map(|(name, part)| (name, f64::from(*part))).into()
        }
    }
}

fn set_number(value: &mut KeyValue, part: usize, to: f64) {
    match value {
        KeyValue::Number(number) => *number = Real::new(to),
        KeyValue::Position(Position::At(at)) => *[&mut at.x, &mut at.y][part.min(1)] = to,
        KeyValue::Position(Position::Mark(_)) => {}
        KeyValue::Color(Color { r, g, b, a }) => *[r, g, b, a][part.min(3)] = to.round() as u8,
    }
}

/// The selection's own step, or else the `Animate` that acts on it nearest to the playhead.
fn shown_step(bench: &Workbench, scene: &Scene) -> Option<Name> {
    let selected = bench.selection().only_node();
    let action = selected.and_then(|name| scene.steps.get(name)).map(|step| &step.action);
    let like = match (action, Thing::selected(scene, bench.selection())) {
        (Some(Action::Sound(_)), _) => Animate { sound: selected.cloned(), ..Animate::default() },
        (Some(Action::Show(_)) | None, Some(thing)) => thing.animation(),
        _ => return selected.cloned(),
    };
    let now = bench.transport().playhead;
    let cues = keys::cues_alike(bench, &like, cuewire_shared::limits::TIME);
    let nearest = cues.min_by_key(|(cue, ..)| (cue.start - now).max(now - cue.end));
    nearest.map(|(cue, ..)| &cue.step).or(selected).cloned()
}

pub fn of_selection(bench: &Workbench, scene: &Scene) -> Vec<Curve> {
    let found = shown_step(bench, scene).and_then(|name| {
        let cue = bench.preview()?.cue_near(&name, bench.transport().playhead)?;
        Some(of_step(bench, scene, scene.steps.get(&name)?, cue))
    });
    found.unwrap_or_default()
}

fn of_step(bench: &Workbench, scene: &Scene, step: &Step, cue: &CueSpan) -> Vec<Curve> {
    let clock = KeyClock::of(step, cue);
    let mut length = clock.unlooped(cue.end);
    let fixed = |at, value, ease| Knot { at, value, ease, key: None, is_tied: false };
    if let Action::Animate(animate) = &step.action {
        // A sound's keys may be put anywhere along it.
        let sound = animate.sound.as_ref().and_then(|it| bench.preview()?.cue_near(it, cue.start));
        length = sound.map_or(length, |sound| clock.unlooped(sound.end));
        length = if animate.looped { Time::ZERO } else { length };
    }
    let curve = |title: String, source, knots| Curve {
        title,
        step: cue.step.clone(),
        source,
        knots,
        clock,
        length,
        start: cue.start,
    };
    let eased = |title: String, actor: Option<&Name>, ease| {
        let knots = vec![fixed(Time::ZERO, 0.0, Ease::Linear), fixed(length, 1.0, ease)];
        (length > Time::ZERO).then(|| curve(title, Source::Ease(actor.cloned()), knots))
    };
    if let Action::Animate(animate) = &step.action {
        let curves = animate.keys.iter().flat_map(|(property, list)| {
            let parts = list.first().map(|key| numbers(scene, &key.value)).unwrap_or_default();
            let before = keys::value_before(bench, animate, property, cue.start);
            let number = move |value: &KeyValue, part: usize| {
                let numbers = numbers(scene, value);
                numbers.get(part).or(numbers.first()).map_or(0.0, |(_, number)| *number)
            };
            parts.into_iter().enumerate().map(move |(part, (name, _))| {
                let knot = |(index, key): (usize, &Key)| {
                    let is_tied = matches!(key.value, KeyValue::Position(Position::Mark(_)));
                    let (at, value) = (keys::time(key)?, number(&key.value, part));
                    Some(Knot { at, value, ease: key.ease, key: Some(index), is_tied })
                };
                let mut knots: Vec<_> = list.iter().enumerate().filter_map(knot).collect();
                knots.sort_by_key(|knot| knot.at);
                if let Some(before) =
                    before.as_ref().filter(|_| knots.iter().all(|it| it.at > Time::ZERO))
                {
                    knots.insert(0, fixed(Time::ZERO, number(before, part), Ease::Linear));
                }
                let source = Source::Keys { property: property.clone(), part };
                curve(format!("{property} {name}").trim_end().to_owned(), source, knots)
            })
        });
        curves.collect()
    } else if let Action::Move(moving) = &step.action {
        let ways = moving.actors.iter();
        ways.filter_map(|(actor, way)| eased(format!("pace of {actor}"), Some(actor), way.ease))
            .collect()
    } else if let Action::Sound(sound) = &step.action {
        let level = fixed(Time::ZERO, sound.volume.get(), Ease::Linear);
        vec![curve(VOLUME.to_owned(), Source::Volume, vec![level])]
    } else {
        let ease = ease_mut(&mut step.action.clone(), None).copied();
        ease.and_then(|ease| eased("pace".to_owned(), None, ease)).into_iter().collect()
    }
}

fn ease_mut<'a>(action: &'a mut Action, actor: Option<&Name>) -> Option<&'a mut Ease> {
    if let Action::Move(moving) = action {
        Some(&mut moving.actors.get_mut(actor?)?.ease)
    } else if let Action::Camera(camera) = action {
        Some(&mut camera.ease)
    } else if let Action::Shot(shot) = action {
        (shot.by == ShotChange::Glide).then_some(&mut shot.ease)
    } else {
        None
    }
}

impl Curve {
    pub fn takes_keys(&self) -> bool {
        !matches!(self.source, Source::Ease(_))
    }

    /// The least and the most that its values can be.
    pub fn bounds(&self) -> (f64, f64) {
        match self.title.split_once(' ').unwrap_or((&self.title, "")) {
            ("opacity", _) => (0.0, 1.0),
            (VOLUME, _) => (0.0, f64::INFINITY),
            (_, "red" | "green" | "blue" | "alpha") => (0.0, 255.0),
            _ => (f64::NEG_INFINITY, f64::INFINITY),
        }
    }

    fn with_keys(&self, scene: &Scene, change: impl FnOnce(&mut Vec<Key>, usize)) -> Option<Edit> {
        let Source::Keys { property, part } = &self.source else { return None };
        let changed = keys::changed(scene.steps.get(&self.step)?, |animate| {
            change(animate.keys.get_or_default(property.clone()), *part);
            animate.keys.retain(|_, keys| !keys.is_empty());
        });
        Some(Edit::set_step(&self.step, changed))
    }

    /// A knot stays between its neighbours.
    pub fn moved(&self, scene: &Scene, knot: usize, at: Time, value: f64) -> Option<Edit> {
        let (Knot { key, at: was, .. }, gap) = (*self.knots.get(knot)?, Time::from_millis(1));
        let before = self.knots[..knot]
            .last()
            .filter(|it| it.key.is_some())
            .map_or(Time::ZERO, |it| it.at + gap);
        let after = self.knots.get(knot + 1).map_or(at.max(before), |it| it.at - gap);
        let (key, at, (least, most)) = (key?, at.min(after).max(before), self.bounds());
        self.with_keys(scene, |keys, part| {
            if at != was {
                keys[key].at = at.to_string().into();
            }
            set_number(&mut keys[key].value, part, value.clamp(least, most));
        })
    }

    pub fn eased(&self, scene: &Scene, knot: usize, ease: Ease) -> Option<Edit> {
        if let Source::Ease(actor) = &self.source {
            let mut step = Step::clone(scene.steps.get(&self.step)?);
            *ease_mut(&mut step.action, actor.as_ref())? = ease;
            return Some(Edit::set_step(&self.step, step));
        }
        let key = self.knots.get(knot)?.key?;
        self.with_keys(scene, |keys, _| keys[key].ease = ease)
    }

    pub fn without(&self, scene: &Scene, knot: usize) -> Option<Edit> {
        let key = self.knots.get(knot)?.key?;
        self.with_keys(scene, |keys, _| drop(keys.remove(key)))
    }

    /// The other numbers of its value stay as they are then.
    pub fn with_key(&self, bench: &Workbench, at: Time, value: f64) -> Option<Edit> {
        let (scene, (least, most)) = (bench.scene()?, self.bounds());
        let value = value.clamp(least, most);
        let Source::Keys { property, part } = &self.source else {
            let animate = Animate { sound: Some(self.step.clone()), ..Animate::default() };
            let start = Some(format!("start:{}", self.step).into());
            let step = Step { at: start, ..Action::Animate(animate).into() };
            let step = keys::with(bench, &step, self.start, Time::ZERO, &[VOLUME.into()]);
            let step = keys::set(&step, VOLUME, at, KeyValue::Number(Real::new(value)));
            return self.takes_keys().then(|| Edit::add_step(step, Link::None));
        };
        let step = scene.steps.get(&self.step)?;
        let step = keys::with(bench, step, self.start, at, std::slice::from_ref(property));
        let step = keys::changed(&step, |animate| {
            let list = animate.keys.get_mut(property).into_iter().flatten();
            let added = list.filter(|key| keys::time(key) == Some(at));
            added.for_each(|key| set_number(&mut key.value, *part, value));
        });
        Some(Edit::set_step(&self.step, step))
    }
}
