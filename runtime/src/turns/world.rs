//! What a game supplies.

use std::hash::Hash;

use super::Order;
use crate::{Player, Time};

/// A game's state and rules. The [module](super) has an example.
pub trait World {
    /// Names an actor: an index, an entity or a key.
    type Actor: Clone + Eq + Hash;
    /// Something that happens in real time, with its progress. Usually an enum.
    type Action;

    /// Decides the turn of an actor who is no player, and returns what it costs in initiative.
    /// The world cannot change here: push actions that change it.
    fn turn(&self, actor: &Self::Actor, actions: &mut Vec<Self::Action>) -> u64;

    /// Takes an action forward by [`Step::elapsed`], and returns its time to live.
    ///
    /// The first step has no time in it, and comes before the next actor's turn. Claim a cell or
    /// deal a blow there, and the actors who follow in the round see it.
    fn act(&mut self, action: &mut Self::Action, step: &mut Step<'_, Self>) -> Ttl;
}

/// An action's time to live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ttl {
    /// It is over, and leaves the queue.
    Done,
    /// It needs this much longer, at its natural pace. Zero or less is `Done`.
    For(Time),
    /// It waits for another action, or for the game, and is asked again later. The budget cannot
    /// hurry what it waits for outside the queue.
    Waiting,
    /// It is a scene: it gets real time, and the budget's clock stands still until it is over.
    Scene,
}

/// One step of one action.
pub struct Step<'a, W: World + ?Sized> {
    pub(super) elapsed: Time,
    pub(super) order: &'a mut Order<W::Actor>,
    pub(super) pushed: &'a mut Vec<W::Action>,
}

impl<W: World + ?Sized> Step<'_, W> {
    /// How far to go on. It is more than the real time when the round must hurry, but never more
    /// than the action last said that it needs.
    pub fn elapsed(&self) -> Time {
        self.elapsed
    }

    /// Adds an action to the back of this round. It begins in the next update, or in this one if
    /// the round's time is up.
    pub fn push(&mut self, action: W::Action) {
        self.pushed.push(action);
    }

    /// The actors, to let one join, leave or change initiative.
    pub fn order_mut(&mut self) -> &mut Order<W::Actor> {
        self.order
    }

    /// Plays a scene as this action: return the result from [`World::act`].
    pub fn play(&self, scene: &mut Player) -> Ttl {
        scene.update(self.elapsed);
        if scene.is_finished() { Ttl::Done } else { Ttl::Scene }
    }
}

impl<W: World + ?Sized> std::fmt::Debug for Step<'_, W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Step").field("elapsed", &self.elapsed).finish_non_exhaustive()
    }
}
