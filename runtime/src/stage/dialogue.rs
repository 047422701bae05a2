//! What outlasts one line: the box, the gate, and lines that linger.

use std::sync::Arc;

use cuewire_shared::Time;
use cuewire_shared::doc::Style;
use serde::{Deserialize, Serialize};

use super::items::Age;
use super::line::Spoken;
use super::track::Moment;
use super::{CueStart, Stage};
use crate::program::act::Say;
use crate::program::{Act, Playable, StepIx};
use crate::schedule::Serial;
use crate::text::Typeset;

/// The gate that the flow waits at.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Gate {
    pub serial: Serial,
    pub step: StepIx,
    pub start: Time,
    pub deadline: Option<Time>,
    pub menu: Option<Arc<Menu>>,
}

impl Gate {
    /// Of its line, if it is one.
    pub fn age(&self) -> Age {
        Age { start: self.start, serial: self.serial }
    }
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

/// Whether two lines would be shown in the same place.
fn share_a_place(a: &Say, b: &Say) -> bool {
    a.style == b.style && (a.style != Style::Bubble || a.actor == b.actor)
}

impl Stage {
    pub fn begin_line(
        &mut self,
        starting: CueStart<'_>,
        text: Arc<Typeset>,
        name: Option<Arc<str>>,
    ) {
        let CueStart { playable, moment, cue, .. } = starting;
        let Some(say) = playable.say(cue.step) else { return };
        if let Some(place) = self.lingering.iter().position(|age| {
            let old = self.lines.present.get(age).and_then(|old| playable.say(old.step));
            old.is_some_and(|old| share_a_place(old, say))
        }) {
            self.lines.remove(moment, &self.lingering.swap_remove(place));
        }
        if !text.events.is_empty() {
            self.eventful.insert(starting.age());
        }
        let length = (!playable.step(cue.step).is_gate).then(|| starting.length());
        self.lines.present.insert(starting.age(), Spoken::new(starting.life(), text, name, length));
        if playable.clip(say.voice).is_some() {
            self.sound(starting);
        }
        if say.style == Style::Box {
            self.portraits.update(moment, |portraits| {
                portraits.get_or_insert_default().follow(playable, cue.step, moment.time)
            });
        }
        if let Some(actor) = say.actor {
            self.frame_speaker(playable.program, moment, actor);
        }
    }

    pub fn end_line(&mut self, playable: Playable<'_>, moment: Moment, age: Age, step: StepIx) {
        let lingers = playable
            .program
            .steps
            .get(step.0 as usize + 1)
            .is_some_and(|s| matches!(s.act, Act::Linger(_)));
        if lingers {
            self.just_ended.extend(self.lines.present.get(&age).cloned());
        }
        self.lines.remove(moment, &age);
        self.sounds.remove(moment, &age);
        self.eventful.remove(&age);
        self.lingering.retain(|other| *other != age);
    }

    pub fn linger(&mut self, starting: CueStart<'_>, step: StepIx) {
        let (playable, ended) =
            (starting.playable, self.just_ended.iter().rfind(|line| line.step == step));
        let Some((line, say)) = ended.zip(playable.say(step)) else { return };
        let mut newer =
            self.lines.present.values().rev().filter_map(|other| playable.say(other.step));
        if !newer.any(|other| share_a_place(other, say)) {
            self.lines.present.insert(starting.age(), line.lingering(starting.age()));
            self.lingering.push(starting.age());
        }
    }

    pub fn has_inline_events(&self, line: Age) -> bool {
        self.eventful.contains(&line)
    }

    /// Each line with an inline event to come, oldest first, and when that fires.
    pub fn coming_events(&self) -> impl Iterator<Item = (Age, Time)> {
        let next = |age: &Age| Some((*age, self.lines.present.get(age)?.next_event_time()?));
        self.eventful.iter().filter_map(next)
    }

    /// Closes the box once an instant has passed with neither a line in it nor a choice.
    pub fn tidy_dialogue(&mut self, playable: Playable<'_>, moment: Moment) {
        self.just_ended.clear();
        let mut lines =
            self.lines.present.values().rev().filter_map(|line| playable.say(line.step));
        let is_choosing = self.gate.now().as_ref().is_some_and(|gate| gate.menu.is_some());
        if self.portraits.now().is_some()
            && !is_choosing
            && !lines.any(|say| say.style == Style::Box)
        {
            self.portraits.set(moment, None);
        }
    }
}
