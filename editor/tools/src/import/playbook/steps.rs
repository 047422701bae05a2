//! One step of a playbook, as one of ours.

use std::collections::BTreeSet;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{
    Action, Advance, Call, Camera, Journey, Move, Name, Position, Project, Say, Scene, Side, Step,
    SyncMode,
};
use cuewire_shared::{Diagnostic, Real, markup, names};

use super::character::Character;
use super::fields::{Fields, same_word};
use super::yaml::{Content, Entry, Node, Place};
use crate::import::rich_text;

const TYPES: [&str; 4] = ["dialogSnippet", "puppeteering", "camera", "customScript"];

/// Something with the words that its step is named by.
pub type Worded<T> = (String, T);

/// Gathers what the steps need declared.
#[derive(Default)]
pub struct Reader<'a> {
    pub project: Project,
    pub scene: Scene,
    pub diagnostics: Vec<Diagnostic>,
    lines: Vec<&'a str>,
    /// Those who have been sent somewhere, or reported as being nowhere.
    met: BTreeSet<Name>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines().collect(), ..Self::default() }
    }

    /// `None` for an empty item.
    pub fn step(&mut self, node: &Node) -> Outcome<Option<Worded<Step>>> {
        if let Content::Nothing = node.content {
            return Ok(None);
        }
        let mut fields = Fields::of(node, "`- type: dialogSnippet`")?;
        let kind = fields.require("type")?;
        let (written, sync) = (kind.text()?, sync(&mut fields)?);
        let is_waited_for = sync == SyncMode::Wait;
        let (words, action) = match TYPES.into_iter().find(|known| same_word(known, written)) {
            Some("dialogSnippet") => self.snippet(&mut fields, is_waited_for)?,
            Some("puppeteering") => self.puppeteering(&mut fields)?,
            Some("camera") => self.camera(&mut fields)?,
            Some("customScript") => self.script(&mut fields, is_waited_for)?,
            _ => {
                let cause = format!("the type `{written}` is unknown, so a marker takes its place");
                let known = format!("the types are {}", TYPES.join(", "));
                let hint = names::suggest(written, TYPES, &known);
                self.diagnostics.push(kind.value.place.warning(cause, hint));
                let note = format!("Not imported: `{written}`, from line {}.", node.place.line);
                return Ok(Some((
                    "not imported".to_owned(),
                    Step { sync, note, ..Step::default() },
                )));
            }
        };
        self.diagnostics.extend(fields.left_over());
        Ok(Some((words, Step { sync, ..action.into() })))
    }

    fn snippet(&mut self, fields: &mut Fields<'_>, is_waited_for: bool) -> Outcome<Worded<Action>> {
        let left = self.character(fields.take("leftCharacterName"))?;
        let right = self.character(fields.take("rightCharacterName"))?;
        let side = match fields.take("active") {
            Some(active) => match active.text()? {
                side if same_word(side, "left") => Side::Left,
                side if same_word(side, "right") => Side::Right,
                _ => return Err(active.wrong("a side", "write left or right")),
            },
            None if left.is_none() => Side::Right,
            None => {
                let (cause, hint) = ("`active` is missing, so the left one speaks", "add it");
                self.diagnostics.extend(right.is_some().then(|| fields.place.warning(cause, hint)));
                Side::Left
            }
        };
        let (speaker, listener) = if side == Side::Left { (left, right) } else { (right, left) };
        if let (None, Some(Character { who, .. })) = (&speaker, &listener) {
            let cause =
                format!("the active side has no name, so a narrator speaks and `{who}` listens");
            self.diagnostics.push(fields.place.warning(cause, "name it, or change `active`"));
        }
        let dialog = fields.require("dialog")?;
        let text = dialog.text()?.trim_end_matches(['\n', '\r']);
        self.notice_comment(dialog.value.place, text);
        let converted = rich_text::convert(text);
        let changes = converted.changes.into_iter();
        self.diagnostics.extend(changes.map(|c| dialog.value.place.warning(c.cause, c.hint)));
        let mut say = Say {
            text: converted.markup.into(),
            advance: Some(if is_waited_for { Advance::Click } else { Advance::Auto }),
            side: (speaker.is_some() || listener.is_some()).then_some(side),
            ..Say::default()
        };
        if let Some(Character { who, alias, mood }) = speaker {
            (say.who, say.mood) = (Some(who.into()), mood.map(Name::from));
            say.alias = alias.map(|alias| markup::escape(&alias).into());
        }
        if let Some(Character { who, mood, .. }) = listener {
            (say.listener, say.listener_mood) = (Some(who.into()), mood.map(Name::from));
        }
        Ok((markup::plain(&say.text), Action::Say(say)))
    }

    /// In `dialog: We are #1`, YAML sees a comment where the writer did not.
    fn notice_comment(&mut self, place: Place, text: &str) {
        let line = self.lines.get(place.line.saturating_sub(1));
        let after = line.and_then(|line| line.split_once(&format!("{text} #")));
        if let Some((_, lost)) = after.filter(|(_, lost)| lost.starts_with(char::is_alphanumeric)) {
            let cause = format!("`#{lost}` is a comment in YAML, and is left out");
            self.diagnostics.push(place.warning(cause, "put quotes around the whole text"));
        }
    }

    fn character(&mut self, name: Option<&Entry>) -> Outcome<Option<Character>> {
        let character = name.map(Entry::text).transpose()?.and_then(Character::named);
        if let Some(Character { who, .. }) = &character {
            self.project.cast.get_or_default(who.as_str().into());
        }
        Ok(character)
    }

    /// Puts someone among the scene's actors. `lack` is what follows if they are nowhere yet.
    fn actor(&mut self, name: &str, place: Place, lack: &str) -> Outcome<Name> {
        let blank = || place.error("the name is blank", "name a character");
        let who = Name::from(Character::named(name).ok_or_else(blank)?.who);
        self.project.cast.get_or_default(who.clone());
        self.scene.actors.get_or_default(who.clone());
        if self.met.insert(who.clone()) {
            let cause = format!("`{who}` has no starting place, so {lack}");
            let otherwise =
                "give the actor a position in the scene, or from the game with `Setup::actor`";
            let others = self.project.cast.names().filter(|other| *other != who.as_str());
            let digits = |name: &str| name.matches(char::is_numeric).collect::<String>();
            // `Guard (2)` is no misspelling of `Guard (1)`.
            let hint = &names::suggest(
                &who,
                others.filter(|other| digits(other) == digits(&who)),
                otherwise,
            );
            self.diagnostics.push(place.warning(cause, hint));
        }
        Ok(who)
    }

    fn puppeteering(&mut self, fields: &mut Fields<'_>) -> Outcome<Worded<Action>> {
        let movements = fields.require("characterMovements")?;
        let Content::Map(entries) = &movements.value.content else {
            return Err(movements.wrong("a map of names", "write it like {Mira: {to: [4, 2]}}"));
        };
        let mut moving = Move::default();
        for Entry { key, place, value } in entries.iter() {
            let mut fields = Fields::of(value, "{to: [4, 2], speed: 3}")?;
            let to = Position::At(fields.require("to")?.cell()?);
            let speed = fields.take("speed").map(Entry::speed).transpose()?.map(Real::new);
            self.diagnostics.extend(fields.left_over());
            let who = self.actor(key, *place, "their first move takes no time")?;
            let journey = Journey { to, speed, ..Journey::default() };
            if moving.actors.insert(who.clone(), journey).is_some() {
                return Err(place.error(format!("`{who}` moves twice in this step"), "keep one"));
            }
        }
        let words = format!("move {}", moving.actors.names().collect::<Vec<_>>().join(" "));
        Ok((words, Action::Move(moving)))
    }

    fn camera(&mut self, fields: &mut Fields<'_>) -> Outcome<Worded<Action>> {
        let mut camera = Camera::default();
        match (fields.take("scrollIntoView"), fields.take("to")) {
            (Some(name), None) => {
                let lack = "the camera cannot find them";
                camera.into_view = Some(self.actor(name.text()?, name.value.place, lack)?);
            }
            (None, Some(to)) => camera.to = Some(Position::At(to.cell()?)),
            _ => {
                let cause = "a camera step takes one of `scrollIntoView` and `to`";
                return Err(fields.place.error(cause, "give it exactly one"));
            }
        }
        let words = format!("camera {}", camera.into_view.as_deref().unwrap_or(""));
        Ok((words, Action::Camera(camera)))
    }

    fn script(&mut self, fields: &mut Fields<'_>, wait: bool) -> Outcome<Worded<Action>> {
        let script = fields.require("scriptName")?;
        let name = Name::from(script.text()?.trim());
        if name.is_empty() {
            return Err(script.wrong("a name", "write the name that the game knows"));
        }
        self.project.calls.get_or_default(name.clone());
        Ok((name.to_string(), Action::Call(Call { name, wait, ..Call::default() })))
    }
}

fn sync(fields: &mut Fields<'_>) -> Outcome<SyncMode> {
    let is_synchronous = fields.take("synchronous").map(Entry::flag).transpose()?;
    let mut until = |key| fields.take(key).map(Entry::millis).transpose();
    match (until("synchUntilInMillis")?, until("synchUntilInMs")?) {
        (Some(one), Some(other)) if one != other => {
            Err(fields.place.error("`synchUntilInMillis` and `synchUntilInMs` differ", "keep one"))
        }
        (Some(time), _) | (_, Some(time)) => Ok(SyncMode::For(time.to_string().into())),
        _ if is_synchronous == Some(false) => Ok(SyncMode::Async),
        _ => Ok(SyncMode::Wait),
    }
}
