//! What a game tells its scenes.

use super::Director;
use super::play::PlayId;
use crate::error::Error;
use crate::player::Player;
use crate::setup::{check_point, check_variable};
use crate::{EventKind, GateId, Point, Value, Wants};

impl Director {
    /// The play that gets clicks and skips: the one given the focus, else the one with the
    /// screen, else the newest that waits for a click or a choice.
    pub fn focus(&self) -> Option<PlayId> {
        let chosen = self.focus.filter(|id| self.playing().any(|play| play == *id));
        let waiting = || self.waiting(|wants| matches!(wants, Wants::Click | Wants::Choice(_)));
        chosen.or_else(|| self.screen()).or_else(|| Some(self.plays[waiting()?].id))
    }

    /// Gives a play the focus for as long as it plays. `None` leaves it to the director.
    pub fn set_focus(&mut self, play: Option<PlayId>) {
        self.focus = play;
    }

    fn waiting(&self, is_it: impl Fn(Wants<'_>) -> bool) -> Option<usize> {
        self.plays.iter().rposition(|play| play.active().is_some_and(|p| is_it(p.frame().wants())))
    }

    fn index_of(&self, id: Option<PlayId>) -> Option<usize> {
        self.plays.iter().position(|play| Some(play.id) == id)
    }

    fn input<T>(&mut self, index: Option<usize>, act: impl FnOnce(&mut Player) -> T) -> Option<T> {
        let result = self.drive(index?, act);
        self.settle();
        result
    }

    /// [Clicks](Player::click) in the play that has the [focus](Self::focus).
    pub fn click(&mut self) {
        self.input(self.index_of(self.focus()), Player::click);
    }

    /// [Skips](Player::skip) the play that has the [focus](Self::focus), flourishes and all. No
    /// time passes for the others. Triggers see each value that a variable takes on the way.
    pub fn skip(&mut self) {
        let focus = self.focus();
        while let Some(index) = self.index_of(focus) {
            let (phase, mut seen) = (self.plays[index].phase, self.memory.clone());
            let sets = self.drive(index, |player| {
                player.skip();
                let sets = player.pending_events().filter_map(|event| match &event.kind {
                    EventKind::Set { variable, value } => {
                        Some((event.time, (variable.as_ref().into(), value.clone())))
                    }
                    _ => None,
                });
                sets.collect::<Vec<_>>()
            });
            for instant in sets.unwrap_or_default().chunk_by(|a, b| a.0 == b.0) {
                seen.variables.extend(instant.iter().map(|(_, set)| set.clone()));
                self.triggers.look(&self.story, &self.setup, &mut seen);
            }
            self.settle();
            if self.index_of(focus).is_some_and(|index| self.plays[index].phase == phase) {
                break;
            }
        }
    }

    /// [Answers](Player::choose) a choice, in whichever scene waits at `gate`.
    ///
    /// # Errors
    /// If none does, or the option is not open.
    pub fn choose(&mut self, gate: GateId, option: usize) -> Result<(), Error> {
        let index = self.waiting(|wants| wants == Wants::Choice(gate));
        self.input(index, |player| player.choose(gate, option)).ok_or_else(crate::player::stale)?
    }

    /// Says that the game has done a call that a scene waits for.
    ///
    /// # Errors
    /// If no scene waits at `gate`.
    pub fn finish_call(&mut self, gate: GateId) -> Result<(), Error> {
        let index = self.waiting(|wants| matches!(wants, Wants::Call(at, _) if at == gate));
        self.input(index, |player| player.finish_call(gate)).ok_or_else(crate::player::stale)?
    }

    /// Sends a signal to every scene that is playing, and then to the triggers.
    pub fn signal(&mut self, name: &str) {
        self.drive_all(|player| player.signal(name));
        self.triggers.signal(name, &self.story, &self.setup, &mut self.memory);
        self.settle();
    }

    /// Sets a variable, which may open conditions and fire triggers.
    ///
    /// # Errors
    /// If there is no such variable, or it is of another type.
    pub fn set(&mut self, variable: &str, value: impl Into<Value>) -> Result<(), Error> {
        let value = value.into();
        check_variable(&self.story, variable, &value)?;
        self.has_changed = self.variable(variable) != Some(&value);
        self.memory.variables.insert(variable.into(), value);
        self.settle();
        Ok(())
    }

    /// Puts an actor somewhere, in the scenes that have them now and in those that start later.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn place_actor(&mut self, actor: &str, position: impl Into<Point>) -> Result<(), Error> {
        let position = position.into();
        check_point(position)?;
        self.setup.staging.actors.insert(actor.into(), position);
        self.drive_all(|player| _ = player.place_actor(actor, position));
        self.settle();
        Ok(())
    }

    /// Moves a mark, in the scenes that have it now and in those that start later.
    ///
    /// # Errors
    /// If the position is not finite.
    pub fn move_mark(&mut self, mark: &str, position: impl Into<Point>) -> Result<(), Error> {
        let position = position.into();
        check_point(position)?;
        self.setup.staging.marks.insert(mark.into(), position);
        self.drive_all(|player| _ = player.move_mark(mark, position));
        self.settle();
        Ok(())
    }

    /// Tells every scene that an actor whom the game moves has got there.
    pub fn arrived(&mut self, actor: &str) {
        self.drive_all(|player| player.arrived(actor));
        self.settle();
    }
}
