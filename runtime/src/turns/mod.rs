//! A turn manager: actors take turns by initiative, and what they do plays in real time.
//!
//! ```
//! use cuewire_runtime::Time;
//! use cuewire_runtime::turns::{Step, Ttl, Turns, World};
//!
//! struct Field { x: Vec<f64> }
//! struct Walk { who: usize, left: Time }
//! let walk = |who| Walk { who, left: Time::from_millis(500) };
//!
//! impl World for Field {
//!     type Actor = usize;
//!     type Action = Walk;
//!
//!     fn turn(&self, &who: &usize, actions: &mut Vec<Walk>) -> u64 {
//!         actions.push(Walk { who, left: Time::from_millis(500) });
//!         10
//!     }
//!
//!     fn act(&mut self, walk: &mut Walk, step: &mut Step<'_, Self>) -> Ttl {
//!         self.x[walk.who] += step.elapsed().as_secs_f64() * 2.0;
//!         walk.left = walk.left - step.elapsed();
//!         Ttl::For(walk.left)
//!     }
//! }
//!
//! let (mut field, mut turns) = (Field { x: vec![0.0; 100] }, Turns::new());
//! turns.order_mut().join_as_player(0, 0);
//! (1..100).for_each(|who| turns.order_mut().join(who, 0));
//!
//! assert!(turns.take_turn(&mut field, 10, [walk(0)]));
//! turns.update(&mut field, Time::from_millis(500));
//! assert_eq!(turns.waiting_for(), Some(&0));
//! assert_eq!(field.x, [1.0; 100]);
//! ```
//!
//! A *round* is a run of turns whose actions play together. It ends before a player, before an
//! actor who has had a turn in it, and after a turn that starts a scene. The next begins when all
//! its actions are over. The rounds between two player turns share the budget.

mod order;
mod world;

pub use order::Order;
pub use world::{Step, Ttl, World};

use crate::Time;

/// The two queues of a turn-based game: actors, and real-time actions. See the [module](self).
pub struct Turns<W: World + ?Sized> {
    order: Order<W::Actor>,
    /// The present round's actions, each with its time to live once it has begun.
    actions: Vec<(W::Action, Option<Ttl>)>,
    budget: Time,
    work_limit: usize,
    round: u64,
    /// The real time since a player's turn, scenes apart.
    spent: Time,
    /// The real time that the present round may still take.
    share: Time,
}

impl<W: World + ?Sized> Default for Turns<W> {
    fn default() -> Self {
        Self {
            order: Order::new(),
            actions: Vec::new(),
            budget: Time::from_millis(500),
            work_limit: 100_000,
            round: 0,
            spent: Time::ZERO,
            share: Time::ZERO,
        }
    }
}

impl<W: World + ?Sized> Turns<W> {
    /// With no actors, and a budget of 500 ms.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the most real time from one player turn to the next. Actions are sped up to fit, and
    /// never slowed. With no player in the order, it is the most that one round takes.
    pub fn set_budget(&mut self, budget: impl Into<Time>) {
        self.budget = budget.into().max(Time::ZERO);
        self.share = self.share.min(self.unspent());
    }

    /// Sets the most turns and hurried steps in one call: 100,000 at first, and at least 1. What
    /// is left over waits for the next update, even if that overruns the budget.
    pub fn set_work_limit(&mut self, limit: usize) {
        self.work_limit = limit.max(1);
    }

    /// The actors.
    pub fn order(&self) -> &Order<W::Actor> {
        &self.order
    }

    /// The actors, to let one join, leave or change initiative, or to put a saved order back.
    pub fn order_mut(&mut self) -> &mut Order<W::Actor> {
        &mut self.order
    }

    /// The actions that are playing, in their order: to draw them, or to save them.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = &W::Action> {
        self.actions.iter().map(|(action, _)| action)
    }

    /// Adds an action that is nobody's turn, such as a scene or one from a saved game. It joins
    /// the back of the present round, and begins in the next update.
    pub fn push(&mut self, action: W::Action) {
        if self.actions.is_empty() {
            self.share = self.unspent();
        }
        self.actions.push((action, None));
    }

    /// The player whose turn it is, once every action is over.
    pub fn waiting_for(&self) -> Option<&W::Actor> {
        self.order.player_up().filter(|_| self.actions.is_empty())
    }

    /// Takes the turn of the player that the turns [wait for](Self::waiting_for), and those of
    /// the actors who follow in the round. If they wait for nobody, it does nothing and is false.
    #[must_use = "the turn is refused while actions play"]
    pub fn take_turn(
        &mut self,
        world: &mut W,
        cost: u64,
        actions: impl IntoIterator<Item = W::Action>,
    ) -> bool {
        if self.waiting_for().is_none() {
            return false;
        }
        self.spent = Time::ZERO;
        let mut work = self.work_limit;
        self.begin_round(world, Some((cost, actions.into_iter().collect())), &mut work);
        true
    }

    /// Lets `elapsed` pass: plays the actions, and begins the next round when they are over.
    pub fn update(&mut self, world: &mut W, elapsed: impl Into<Time>) {
        let (mut time, mut work) = (elapsed.into().max(Time::ZERO), self.work_limit);
        let mut round_began_with = None;
        loop {
            if !self.actions.is_empty() {
                time = self.play_round(world, time, &mut work);
            }
            if self.waiting_for().is_some() {
                self.spent = Time::ZERO;
                return;
            }
            // With no player to come to, rounds that take no time would only burn the frame.
            let is_idling =
                self.order.first_players_initiative().is_none() && round_began_with == Some(time);
            if !self.actions.is_empty() || work == 0 || is_idling || self.order.iter().len() == 0 {
                return;
            }
            round_began_with = Some(time);
            self.begin_round(world, None, &mut work);
        }
    }

    fn unspent(&self) -> Time {
        match self.order.first_players_initiative() {
            Some(_) => (self.budget - self.spent).max(Time::ZERO),
            None => self.budget,
        }
    }

    fn spend(&mut self, time: Time) {
        self.share = (self.share - time).max(Time::ZERO);
        let has_player = self.order.first_players_initiative().is_some();
        self.spent = if has_player { self.spent + time } else { Time::ZERO };
    }

    fn next_initiative(&self) -> u64 {
        self.order.iter().next().map_or(0, |(_, initiative)| initiative)
    }

    fn begin_round(
        &mut self,
        world: &mut W,
        players_turn: Option<(u64, Vec<W::Action>)>,
        work: &mut usize,
    ) {
        self.round += 1;
        let (from, mut actions) = (self.next_initiative(), Vec::new());
        let mut is_held = players_turn
            .is_some_and(|(cost, mut actions)| self.begin_turn(world, cost, &mut actions));
        while !is_held
            && *work > 0
            && let Some(actor) = self.order.next_in(self.round)
        {
            *work -= 1;
            let cost = world.turn(actor, &mut actions);
            is_held = self.begin_turn(world, cost, &mut actions);
        }
        self.share = scale(self.unspent(), 1, self.rounds_to_go(from));
    }

    /// Returns whether the turn started a scene.
    fn begin_turn(&mut self, world: &mut W, cost: u64, actions: &mut Vec<W::Action>) -> bool {
        self.order.charge(cost, self.round);
        let (first, mut pushed) = (self.actions.len(), Vec::new());
        for mut action in actions.drain(..) {
            let step = Step { elapsed: Time::ZERO, order: &mut self.order, pushed: &mut pushed };
            let ttl = act(world, &mut action, step);
            self.actions.extend(ttl.map(|ttl| (action, Some(ttl))));
        }
        self.actions.extend(pushed.into_iter().map(|action| (action, None)));
        self.actions[first..].iter().any(|(_, ttl)| *ttl == Some(Ttl::Scene))
    }

    /// Guesses how many rounds come before a player's turn, from how far this one, which began at
    /// the initiative `from`, has got. A wrong guess changes the pace, but not the total.
    fn rounds_to_go(&self, from: u64) -> u64 {
        let player = self.order.first_players_initiative();
        let Some(player) = player.filter(|_| self.order.player_up().is_none()) else { return 1 };
        match self.next_initiative().saturating_sub(from) {
            0 => 2,
            covered => player.saturating_sub(from).div_ceil(covered).max(2),
        }
    }

    /// Steps each action once, in order: by `paced` if it has said how long it needs, and else by
    /// `real`. Returns whether any did more than go on waiting.
    fn pass(&mut self, world: &mut W, real: Time, paced: Time) -> bool {
        let (mut pushed, mut has_moved) = (Vec::new(), false);
        self.actions.retain_mut(|(action, ttl)| {
            let elapsed = match *ttl {
                None => Time::ZERO,
                Some(Ttl::For(left)) => left.min(paced),
                Some(_) => real,
            };
            let step = Step { elapsed, order: &mut self.order, pushed: &mut pushed };
            let before = std::mem::replace(ttl, act(world, action, step));
            has_moved |= (before, *ttl) != (Some(Ttl::Waiting), Some(Ttl::Waiting));
            ttl.is_some()
        });
        has_moved |= !pushed.is_empty();
        self.actions.extend(pushed.into_iter().map(|action| (action, None)));
        has_moved
    }

    fn is_held(&self) -> bool {
        self.actions.iter().any(|(_, ttl)| *ttl == Some(Ttl::Scene))
    }

    /// Returns the time that is left after the round's end.
    fn play_round(&mut self, world: &mut W, time: Time, work: &mut usize) -> Time {
        const ALL: Time = Time::from_micros(i64::MAX);
        if self.is_held() {
            self.pass(world, time, time);
            return Time::ZERO;
        }
        let needs = self.actions.iter().map(|(_, ttl)| match ttl {
            Some(Ttl::For(left)) => Some(*left),
            _ => None,
        });
        let longest = needs.clone().flatten().max().unwrap_or_default();
        let is_all_timed = needs.clone().all(|need| need.is_some());
        let (share, is_due) = (self.share, time >= self.share);
        let paced = match is_due {
            true => ALL,
            false => time.max(scale(longest, micros(time), micros(share))),
        };
        let mut has_moved = self.pass(world, time, paced);
        let needed = if is_all_timed && self.actions.is_empty() { longest } else { ALL };
        while is_due && has_moved && *work > 0 && !self.actions.is_empty() && !self.is_held() {
            *work = work.saturating_sub(self.actions.len());
            has_moved = self.pass(world, Time::ZERO, ALL);
        }
        let is_over = self.actions.is_empty();
        let taken = if is_over || self.is_held() { time.min(share).min(needed) } else { time };
        self.spend(taken);
        time - taken
    }
}

/// `None` once the action is over.
fn act<W: World + ?Sized>(
    world: &mut W,
    action: &mut W::Action,
    mut step: Step<'_, W>,
) -> Option<Ttl> {
    match world.act(action, &mut step) {
        Ttl::Done => None,
        Ttl::For(left) if left <= Time::ZERO => None,
        ttl => Some(ttl),
    }
}

fn micros(time: Time) -> u64 {
    time.as_micros().unsigned_abs()
}

/// `time * above / below`, for a fraction of at most 1.
fn scale(time: Time, above: u64, below: u64) -> Time {
    let scaled = u128::from(micros(time)) * u128::from(above) / u128::from(below.max(1));
    Time::from_micros(scaled.try_into().unwrap_or(i64::MAX))
}

impl<W: World<Action: Clone> + ?Sized> Clone for Turns<W> {
    fn clone(&self) -> Self {
        Self { order: self.order.clone(), actions: self.actions.clone(), ..*self }
    }
}

impl<W: World + ?Sized> std::fmt::Debug for Turns<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Turns")
            .field("actors", &self.order.iter().len())
            .field("actions", &self.actions.len())
            .finish_non_exhaustive()
    }
}
