//! What outlasts one line: the box with its portraits, and lines that linger.

use cuewire_shared::doc::{Side, Style};

use super::*;
use crate::program::act::{Face, Say};

/// The gate that the flow waits at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Gate {
    pub serial: Serial,
    pub step: StepIx,
    pub start: Time,
    pub deadline: Option<Time>,
    pub menu: Option<Arc<Menu>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Menu {
    pub prompt: Option<Arc<Typeset>>,
    /// Each option's text, and whether it is open.
    pub options: Vec<(Arc<Typeset>, bool)>,
}

impl Menu {
    pub fn has_open_option(&self) -> bool {
        self.options.iter().any(|(_, open)| *open)
    }

    pub fn is_open(&self, option: usize) -> bool {
        self.options.get(option).is_some_and(|(_, open)| *open)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Portraits {
    /// Left, then right.
    pub seats: [Option<Seat>; 2],
    /// The seat of the latest line's speaker.
    pub lit: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub who: Name,
    pub mood: Option<Name>,
    pub look: Option<LookIx>,
    pub since: Time,
}

impl Portraits {
    fn seat_of(&self, who: &Name) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(|seat| seat.who == *who))
    }

    fn seat(&mut self, place: usize, face: &Face, now: Time) {
        let before = self.seat_of(&face.who).and_then(|old| Some((old, self.seats[old].take()?)));
        let since = before.filter(|(old, _)| *old == place).map_or(now, |(_, seat)| seat.since);
        self.seats[place] = Some(Seat {
            who: face.who.clone(),
            mood: face.mood.clone(),
            look: face.portrait,
            since,
        });
    }

    fn follow(&mut self, say: &Say, now: Time) {
        let last_lit = self.lit.take();
        let Some(speaker) = &say.speaker else { return };
        let across_from_listener = || Some(1 - self.seat_of(&say.listener.as_ref()?.who)?);
        let place = (say.side.map(|side| usize::from(side == Side::Right)))
            .or_else(|| self.seat_of(&speaker.who))
            .or_else(across_from_listener)
            .or_else(|| self.seats.iter().position(Option::is_none))
            .unwrap_or(1 - last_lit.unwrap_or(1));
        self.seat(place, speaker, now);
        self.lit = Some(place);
        // A listener who is there already keeps their face, unless the line gives a mood.
        if let Some(listener) = say.listener.as_ref().filter(|listener| listener.who != speaker.who)
            && (listener.mood.is_some() || self.seat_of(&listener.who).is_none())
        {
            self.seat(1 - place, listener, now);
        }
    }
}

impl<'a> Script<'a> {
    pub fn say(self, step: StepIx) -> Option<&'a Say> {
        match &self.step(step).act {
            Act::Say(say) => Some(say),
            _ => None,
        }
    }
}

/// Whether two lines would be shown in the same place.
fn share_a_place(a: &Say, b: &Say) -> bool {
    a.style == b.style && (a.style != Style::Bubble || a.actor == b.actor)
}

impl Stage {
    pub fn begin_line(
        &mut self,
        entrance: Entrance<'_>,
        text: Arc<Typeset>,
        name: Option<Arc<str>>,
    ) {
        let Entrance { script, moment, cue, .. } = entrance;
        let Some(say) = script.say(cue.step) else { return };
        let is_replaced =
            |old: &Spoken| script.say(old.step).is_some_and(|old| share_a_place(old, say));
        self.lines.remove(moment, |old| old.lingers && is_replaced(old));
        let length = (!script.step(cue.step).is_gate).then(|| entrance.length());
        self.lines.add(Spoken::new(entrance.life(), text, name, length));
        if script.clip(say.voice).is_some() {
            self.sounds.add(Sounding(entrance.life()));
        }
        if say.style == Style::Box {
            self.portraits.update(moment, |portraits| {
                portraits.get_or_insert_default().follow(say, moment.time)
            });
        }
        if let Some(actor) = say.actor {
            self.frame_speaker(script.program, moment, actor);
        }
    }

    pub(super) fn end_line(
        &mut self,
        script: Script<'_>,
        moment: Moment,
        serial: Serial,
        step: StepIx,
    ) {
        let lingers = script
            .program
            .steps
            .get(step.0 as usize + 1)
            .is_some_and(|s| matches!(s.act, Act::Linger(_)));
        if lingers {
            self.just_ended
                .extend(self.lines.present.iter().find(|line| line.serial == serial).cloned());
        }
        self.lines.remove(moment, |line| line.serial == serial);
        self.sounds.remove(moment, |sounding| sounding.0.serial == serial);
    }

    pub(super) fn linger(&mut self, entrance: Entrance<'_>, step: StepIx) {
        let (script, ended) =
            (entrance.script, self.just_ended.iter().rfind(|line| line.step == step));
        let Some((line, say)) = ended.zip(script.say(step)) else { return };
        let mut newer = self.lines.present.iter().filter_map(|other| script.say(other.step));
        if !newer.any(|other| share_a_place(other, say)) {
            self.lines.add(line.lingering(entrance.serial, entrance.moment.time));
        }
    }

    /// Closes the box once an instant has passed with neither a line in it nor a choice.
    pub fn tidy_dialogue(&mut self, script: Script<'_>, moment: Moment) {
        self.just_ended.clear();
        let mut lines = self.lines.present.iter().filter_map(|line| script.say(line.step));
        let is_choosing = self.gate.now().as_ref().is_some_and(|gate| gate.menu.is_some());
        if self.portraits.now().is_some()
            && !is_choosing
            && !lines.any(|say| say.style == Style::Box)
        {
            self.portraits.set(moment, None);
        }
    }
}
