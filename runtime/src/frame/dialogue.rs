use std::ops::Range;

use cuewire_shared::doc::{Closed, Style};
use cuewire_shared::{Color, Time};

use super::Frame;
use super::picture::Picture;
use crate::GateId;
use crate::program::Act;
use crate::program::Decider;
use crate::stage::{Gate, Menu, Spoken};
use crate::text::Span;
use crate::text::Typeset;

/// A text with its markup taken out and its placeholders filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Text<'a> {
    /// The characters.
    pub plain: &'a str,
    /// In the order that they open, so a later one wins.
    pub spans: &'a [Span],
}

impl<'a> Text<'a> {
    pub(super) fn of(typeset: &'a Typeset) -> Self {
        Self { plain: &typeset.plain, spans: &typeset.spans }
    }
}

/// A line on screen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// The step.
    pub step: &'a str,
    /// The speaker's key in the cast; `None` for a narrator.
    pub who: Option<&'a str>,
    /// The speaker's name as the player reads it, or the line's alias.
    pub name: Option<&'a str>,
    /// The speaker's colour.
    pub color: Option<Color>,
    /// The speaker's actor, for a bubble to point at.
    pub actor: Option<&'a str>,
    /// Box, bubble or subtitle.
    pub style: Style,
    /// All of the line, whichever page shows.
    pub text: Text<'a>,
    /// The bytes of `text` that the page shows. Lay all of them out, so that words do not jump.
    pub page: Range<usize>,
    /// The byte of `text` up to which it is typed.
    pub typed: usize,
    /// Whether it is typed out, and waits for a click.
    pub awaits_click: bool,
}

impl<'a> Line<'a> {
    /// The typed part of the page.
    pub fn shown(&self) -> &'a str {
        self.text.plain.get(self.page.start..self.typed).unwrap_or_default()
    }
}

/// The dialogue box, which stays up across a run of lines and choices.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DialogueBox<'a> {
    /// At the box's left end.
    pub left: Option<Portrait<'a>>,
    /// At its right end.
    pub right: Option<Portrait<'a>>,
}

/// Someone at one end of the dialogue box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Portrait<'a> {
    /// Their key in the cast.
    pub who: &'a str,
    /// Their mood.
    pub mood: Option<&'a str>,
    /// Their picture in that mood. It faces right.
    pub picture: Option<Picture<'a>>,
    /// Whether they spoke the latest line.
    pub lit: bool,
    /// How long they have been there, to slide them in by.
    pub age: Time,
}

/// A choice that waits for the player.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Choice<'a> {
    /// For [`Player::choose`](crate::Player::choose).
    pub gate: GateId,
    /// The step.
    pub step: &'a str,
    /// The question.
    pub prompt: Option<Text<'a>>,
    /// Its timeout, if it has one that the player should see.
    pub countdown: Option<Countdown>,
    menu: &'a Menu,
    closed: Closed,
}

/// How long a [`Choice`] still waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Countdown {
    /// The time that is left.
    pub left: Time,
    /// All the time that there was.
    pub total: Time,
}

/// One option of a [`Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChoiceOption<'a> {
    /// For [`Player::choose`](crate::Player::choose): from 0, hidden options counted too.
    pub index: usize,
    /// What it says.
    pub text: Text<'a>,
    /// Whether it can be taken; grey it if not.
    pub open: bool,
}

impl<'a> Choice<'a> {
    /// The options to show.
    pub fn options(&self) -> impl Iterator<Item = ChoiceOption<'a>> + use<'a> {
        let (all, greyed) = (self.menu.options.iter().enumerate(), self.closed == Closed::Greyed);
        let all = all.map(|(index, (text, open))| ChoiceOption {
            index,
            text: Text::of(text),
            open: *open,
        });
        all.filter(move |option| option.open || greyed)
    }
}

impl std::fmt::Debug for Choice<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Choice")
            .field("gate", &self.gate)
            .field("prompt", &self.prompt)
            .field("countdown", &self.countdown)
            .field("options", &self.options().collect::<Vec<_>>())
            .finish()
    }
}

/// The input that the scene waits for. For any but a click or a choice, the game keeps its controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wants<'a> {
    /// It plays on by itself, or is over.
    Nothing,
    /// [`Player::click`](crate::Player::click).
    Click,
    /// [`Player::choose`](crate::Player::choose).
    Choice(GateId),
    /// [`Player::signal`](crate::Player::signal), with this name.
    Signal(&'a str),
    /// A change of variables that makes a condition true.
    Condition,
    /// This actor's arrival.
    Arrived(&'a str),
    /// [`Player::finish_call`](crate::Player::finish_call), for the call of this name.
    Call(GateId, &'a str),
}

impl<'a> Frame<'a> {
    fn gate(&self) -> Option<&'a Gate> {
        self.stage.gate.at(self.time).as_ref()
    }

    /// The input that the scene waits for.
    pub fn wants(&self) -> Wants<'a> {
        let Some(gate) = self.gate() else { return Wants::Nothing };
        match self.playable.step(gate.step).act.facts().decider {
            Some(Decider::Click) => Wants::Click,
            Some(Decider::Choice) => Wants::Choice(self.epoch.gate(gate.serial)),
            Some(Decider::Call(call)) => Wants::Call(self.epoch.gate(gate.serial), &call.name),
            Some(Decider::Signal(signal)) => Wants::Signal(signal),
            Some(Decider::Condition(_)) => Wants::Condition,
            Some(Decider::Arrival(actor)) => {
                Wants::Arrived(&self.playable.program.actors[actor].name)
            }
            Some(Decider::Cases(_)) | None => Wants::Nothing,
        }
    }

    /// The lines on screen, oldest first.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let frame = *self;
        self.stage.lines.at(self.time).filter_map(move |line| frame.line_view(line))
    }

    fn line_view(&self, line: &'a Spoken) -> Option<Line<'a>> {
        let say = self.playable.say(line.step)?;
        let (page, typed) = line.typed_at(self.time);
        let page = line.text.page(page).bytes;
        let typed = if say.style == Style::Subtitle { page.end } else { typed };
        Some(Line {
            step: self.playable.step(line.step).name(),
            who: say.speaker.as_ref().map(|face| face.who.as_str()),
            name: line.name.as_deref(),
            color: say.color,
            actor: say.actor.map(|actor| self.playable.program.actors[actor].name.as_str()),
            style: say.style,
            text: Text::of(&line.text),
            awaits_click: typed == page.end
                && self.gate().is_some_and(|gate| gate.serial == line.serial),
            page,
            typed,
        })
    }

    /// The dialogue box, if it is up.
    pub fn dialogue_box(&self) -> Option<DialogueBox<'a>> {
        let portraits = self.stage.portraits.at(self.time).as_ref()?;
        let [left, right] = [0, 1].map(|place| {
            let seat = portraits.seats[place]?;
            let face = seat.face(self.playable)?;
            Some(Portrait {
                who: &face.who,
                mood: face.mood.as_deref(),
                picture: face.portrait.and_then(|look| self.picture(look, seat.since, true)),
                lit: portraits.lit == Some(place),
                age: self.time - seat.since,
            })
        });
        Some(DialogueBox { left, right })
    }

    /// The choice that waits for the player, if one does.
    pub fn choice(&self) -> Option<Choice<'a>> {
        let gate = self.gate()?;
        let step = self.playable.step(gate.step);
        let (Act::Choice(choice), Some(menu)) = (&step.act, &gate.menu) else { return None };
        let deadline = gate.deadline.filter(|_| choice.countdown);
        Some(Choice {
            gate: self.epoch.gate(gate.serial),
            step: step.name(),
            prompt: menu.prompt.as_deref().map(Text::of),
            countdown: deadline
                .map(|end| Countdown { left: end - self.time, total: end - gate.start }),
            menu,
            closed: choice.closed,
        })
    }
}
