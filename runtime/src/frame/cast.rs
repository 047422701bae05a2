//! Those on stage, back to front, looked up a few at a time.

use cuewire_shared::doc::Side;

use super::Frame;
use crate::program::ActorIx;
use crate::stage::{ActorState, Motion};

/// In a long recording each actor's motion is far away in memory. When so many are looked up in one
/// short loop, the processor waits for them all together, and not for one after another.
const BATCH: usize = 16;

/// An actor, as far as drawing order needs them: an [`Actor`](super::Actor) is too large to queue.
#[derive(Clone, Copy)]
pub(super) struct OnStage<'a> {
    pub index: ActorIx,
    pub state: &'a ActorState,
    pub motion: &'a Motion,
    pub facing: Side,
    pub speaking: bool,
    pub visible: bool,
}

pub(super) struct Cast<'a> {
    frame: Frame<'a>,
    all: &'a [ActorIx],
    /// Rules out nearly all of a crowd without a search through the lines.
    may_speak: u64,
    batch: [Option<OnStage<'a>>; BATCH],
    /// Places in `all`: of the next to be taken, and of the first that is not looked up.
    next: usize,
    looked_up: usize,
}

fn bit(actor: ActorIx) -> u64 {
    1 << (actor.0 % u64::BITS)
}

impl<'a> Cast<'a> {
    #[inline]
    pub fn of(frame: Frame<'a>) -> Self {
        let all = frame.stage.cast.at(frame.time);
        let may_speak = frame.speakers().fold(0, |bits, speaker| bits | bit(speaker));
        Self { frame, all, may_speak, batch: [None; BATCH], next: 0, looked_up: 0 }
    }

    fn look_ahead(&mut self) {
        for (slot, &index) in self.batch.iter_mut().zip(&self.all[self.next..]) {
            *slot = Some(self.frame.look_up(index, self.may_speak & bit(index) != 0));
        }
        self.looked_up = self.next + BATCH;
    }

    /// Where in the batch the next one is.
    #[inline]
    fn place(&mut self) -> Option<usize> {
        self.all.get(self.next)?;
        if self.next == self.looked_up {
            self.look_ahead();
        }
        Some(self.next % BATCH)
    }

    #[inline]
    pub fn take(&mut self) -> Option<&OnStage<'a>> {
        let place = self.place()?;
        self.next += 1;
        self.batch[place].as_ref()
    }

    /// Passes over those who are hidden, and leaves that one to be taken.
    #[inline]
    pub fn next_visible(&mut self) -> Option<&OnStage<'a>> {
        loop {
            let place = self.place()?;
            if self.batch[place].as_ref()?.visible {
                return self.batch[place].as_ref();
            }
            self.next += 1;
        }
    }
}

impl<'a> Frame<'a> {
    fn speakers(&self) -> impl Iterator<Item = ActorIx> + use<'a> {
        let (playable, lines) = (self.playable, self.stage.lines.at(self.time));
        lines.filter(|line| !line.lingers).filter_map(move |line| playable.say(line.step)?.actor)
    }

    #[inline(always)]
    pub(super) fn look_up(&self, index: ActorIx, may_speak: bool) -> OnStage<'a> {
        let state = self.stage.actor_states[index].at(self.time);
        let speaking = may_speak && self.is_speaking(index);
        let visible = state.visible && (state.hold.is_none() || self.are_holders_there(index));
        let motion = self.stage.motion(self.playable, index, self.time);
        let facing = state.facing_at(motion, self.time);
        OnStage { index, state, motion, facing, speaking, visible }
    }

    #[inline(never)]
    fn is_speaking(&self, actor: ActorIx) -> bool {
        self.speakers().any(|speaker| speaker == actor)
    }

    /// What is held by someone who is not on stage is nowhere.
    #[inline(never)]
    fn are_holders_there(&self, held: ActorIx) -> bool {
        let is_there = |holder: ActorIx| self.stage.actor_states[holder].at(self.time).on_stage;
        self.stage.holders(held, self.time).all(is_there)
    }
}
