//! Keys, and the properties that they drive.

use cuewire_shared::doc::{self, ActionKind, KeyValue, Name, Position};
use cuewire_shared::{Code, Color, Mistake, Point, Time};

use crate::compile::actors::numbers_in;
use crate::compile::{Compiler, Place};
use crate::program::act::{Animate, KeyTrack};
use crate::program::{Act, ActorIx, ChannelIx, Channels, Kind, Property, Spot, StepIx};
use crate::stage::number;

#[derive(Clone, Copy)]
enum Target {
    Actor(ActorIx),
    Overlay(StepIx),
    /// With its own volume.
    Sound(StepIx, f64),
    Stage,
}

/// A key's value, and the alpha of one that is a colour.
type Value = (Kind, Spot, f64);

impl Compiler<'_> {
    pub fn animate(&mut self, step: StepIx, animate: &doc::Animate) -> Act {
        let (place, target) = (Place::Action(step, "keys"), self.target(step, animate));
        let (mut tracks, mut length) = (Vec::new(), Time::ZERO);
        for (property, keys) in &animate.keys {
            let compiled = keys.iter().filter_map(|key| {
                let (at, ease) = (self.amount(place, Some(&key.at)), self.ease(place, key.ease));
                Some((at, self.key_value(place, property, &key.value)?, ease))
            });
            let mut keys: Vec<_> = compiled.collect();
            keys.sort_by_key(|(at, ..)| *at);
            length = keys.last().map_or(length, |(at, ..)| length.max(*at));
            let (kinds, is_angle) =
                (keys.iter().map(|key| key.1.0), animate.angles.contains(property));
            let kinds: Vec<_> = kinds.chain(is_angle.then_some(Kind::Number)).collect();
            let found = target.and_then(|target| self.channel(place, target, property, &kinds));
            let Some(channel) = found else { continue };
            let values = keys.iter().map(|&(at, (_, value, _), ease)| (at, value, ease));
            tracks.push(KeyTrack { channel, keys: values.collect(), is_angle });
            if kinds.first() == Some(&Kind::Color) {
                let keys = keys.iter().map(|&(at, (.., a), ease)| (at, Spot::At(number(a)), ease));
                tracks.push(KeyTrack { channel: channel.alpha(), keys: keys.collect(), is_angle });
            }
        }
        for angle in animate.angles.iter().filter(|angle| !animate.keys.contains_key(angle)) {
            let hint = self.suggest(angle, animate.keys.names(), "give it keys, or take it out");
            let cause = format!("`{angle}` is marked as an angle, but has no keys");
            self.wrong(Place::Action(step, "angles"), Code::UnknownName, cause, hint);
        }
        Act::Animate(Box::new(Animate { tracks, looped: animate.looped, length }))
    }

    fn target(&mut self, step: StepIx, animate: &doc::Animate) -> Option<Target> {
        let doc::Animate { actor, overlay, sound, .. } = animate;
        let given = [
            ("actor", actor.is_some()),
            ("overlay", overlay.is_some()),
            ("sound", sound.is_some()),
        ];
        self.one_of(step, 0, &given);
        match (actor, overlay, sound) {
            (Some(actor), ..) => self.actor(Place::Action(step, "actor"), actor).map(Target::Actor),
            (_, Some(name), _) => {
                let wanted = (ActionKind::Show, "name the step that shows the picture or text");
                self.step_of_kind(Place::Action(step, "overlay"), name, wanted).map(Target::Overlay)
            }
            (.., Some(name)) => {
                let wanted = (ActionKind::Sound, "name the step that plays the clip");
                let step = self.step_of_kind(Place::Action(step, "sound"), name, wanted)?;
                let doc::Action::Sound(sound) = &self.sources[step].as_ref()?.action else {
                    return None;
                };
                Some(Target::Sound(step, sound.volume.get()))
            }
            _ => Some(Target::Stage),
        }
    }

    fn step_of_kind(
        &mut self,
        place: Place<'_>,
        name: &str,
        (kind, hint): (ActionKind, &str),
    ) -> Option<StepIx> {
        let found = self.step(self.scope_of(place), name).and_then(|step| {
            let is_right = self.sources[step].as_ref().is_some_and(|s| s.action.kind() == kind);
            let cause = || format!("`{name}` is not a {}", kind.as_str());
            is_right.then_some(step).ok_or_else(|| Mistake::new(cause(), hint))
        });
        self.accept(place, Code::UnknownName, found)
    }

    fn key_value(&mut self, place: Place<'_>, property: &str, value: &KeyValue) -> Option<Value> {
        // A template's argument is text, whatever it stands for.
        let (single, color) = match value {
            KeyValue::Number(number) => (Some(number.get()), None),
            KeyValue::Color(color) => (None, Some(*color)),
            KeyValue::Position(Position::Mark(text)) => (
                numbers_in(text).filter(|n| n.len() == 1).map(|n| n[0]),
                Color::parse(text).filter(|_| text.starts_with('#') || property == Channels::TINT),
            ),
            KeyValue::Position(Position::At(_)) => (None, None),
        };
        let is_number = matches!(property, Channels::ROTATION | Channels::OPACITY);
        let is_point = matches!(property, Channels::POSITION | Channels::SCALE);
        match (single, color, value) {
            (Some(one), ..) if property != Channels::POSITION => {
                let kind = if is_point { Kind::Vector } else { Kind::Number };
                return Some((kind, Spot::At(number(one)), 0.0));
            }
            (_, Some(Color { r, g, b, a }), _) if !is_number && !is_point => {
                let rgb = Point { x: r.into(), y: g.into(), z: b.into() };
                return Some((Kind::Color, Spot::At(rgb), a.into()));
            }
            (None, None, KeyValue::Position(at)) if !is_number && property != Channels::TINT => {
                return Some((Kind::Vector, self.spot(place, at)?, 0.0));
            }
            _ => {}
        }
        let hint = match property {
            Channels::POSITION => "write (x, y) or a mark's name",
            Channels::TINT => "write a colour, such as \"#ffaa66\"",
            _ => "write one number",
        };
        let cause = format!("a key of `{property}` has the wrong kind of value");
        self.wrong(place, Code::BadValue, cause, hint);
        None
    }

    /// `kinds` are those of the keys.
    fn channel(
        &mut self,
        place: Place<'_>,
        target: Target,
        property: &Name,
        kinds: &[Kind],
    ) -> Option<ChannelIx> {
        let earlier = self.channels_of(target).find(property).map(|own| (own.kind, own.channel));
        let kind = earlier.map(|own| own.0).or(kinds.first().copied()).unwrap_or(Kind::Number);
        let resting = match (property.as_str(), target) {
            _ if kinds.iter().any(|other| *other != kind) => Err(Mistake::new(
                format!("the keys of `{property}` are not all of one kind"),
                "give it only numbers, only vectors or only colours, in every step; an angle is a number",
            )),
            (
                Channels::POSITION | Channels::ROTATION | Channels::SCALE | Channels::OPACITY,
                Target::Stage,
            ) => Err(Mistake::new(
                format!("there is nothing whose `{property}` to animate"),
                "name an `actor` or an `overlay`",
            )),
            (Channels::VOLUME, Target::Sound(_, volume)) if kind == Kind::Number => Ok(volume),
            (_, Target::Sound(..)) => Err(Mistake::new(
                format!("a sound has no such `{property}`"),
                "its one property is `volume`, which takes numbers",
            )),
            (Channels::SCALE, Target::Actor(actor)) => Ok(self.program.actors[actor].scale),
            (Channels::OPACITY, _) => Ok(1.0),
            _ => Ok(0.0),
        };
        let resting = self.accept(place, Code::BadValue, resting)?;
        if let Some((_, channel)) = earlier {
            return Some(channel);
        }
        let white = Point { x: 255.0, y: 255.0, z: 255.0 };
        let channel = self.add_channel(if kind == Kind::Color { white } else { number(resting) });
        if kind == Kind::Color {
            self.add_channel(white);
        }
        self.channels_of(target).0.push(Property { name: property.clone(), kind, channel });
        Some(channel)
    }

    fn channels_of(&mut self, target: Target) -> &mut Channels {
        match target {
            Target::Actor(actor) => &mut self.program.actors[actor].channels,
            Target::Overlay(step) | Target::Sound(step, _) => {
                self.program.step_channels.entry(step).or_default()
            }
            Target::Stage => &mut self.program.stage_channels,
        }
    }
}
