//! The queue of actors.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An initiative, and a ticket that settles ties.
type Place = (u64, u64);

#[derive(Clone, Copy, Debug)]
struct Seat {
    place: Place,
    /// The latest round in which the actor took a turn.
    round: Option<u64>,
}

/// Who acts when. The lowest initiative goes first, and a turn adds its cost to it. Of two with
/// the same initiative, the one who has had it longer goes first.
///
/// ```
/// # use cuewire_runtime::turns::Order;
/// let mut order = Order::new();
/// order.join("wolf", 10);
/// order.join_as_player("hero", 10);
/// order.join("bat", 5);
/// assert!(order.iter().eq([(&"bat", 5), (&"wolf", 10), (&"hero", 10)]));
/// ```
///
/// Every change takes logarithmic time. To save it, use serde, or keep what [`iter`](Self::iter)
/// gives and join the actors again in that order.
#[derive(Clone, Debug)]
pub struct Order<A> {
    queue: BTreeMap<Place, A>,
    seats: HashMap<A, Seat>,
    players: BTreeSet<Place>,
    tickets: u64,
}

impl<A> Default for Order<A> {
    fn default() -> Self {
        Self { queue: BTreeMap::new(), seats: HashMap::new(), players: BTreeSet::new(), tickets: 0 }
    }
}

impl<A: Clone + Eq + Hash> Order<A> {
    /// With nobody in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an actor whose turns [`World::turn`](super::World::turn) decides. One who is here
    /// already joins anew.
    pub fn join(&mut self, actor: A, initiative: u64) {
        self.seat(actor, initiative, false);
    }

    /// Adds an actor for whom the turns [wait](super::Turns::waiting_for).
    pub fn join_as_player(&mut self, actor: A, initiative: u64) {
        self.seat(actor, initiative, true);
    }

    fn seat(&mut self, actor: A, initiative: u64, is_player: bool) {
        let round = self.seats.get(&actor).and_then(|seat| seat.round);
        self.leave(&actor);
        self.tickets += 1;
        let place = (initiative, self.tickets);
        self.players.extend(is_player.then_some(place));
        self.seats.insert(actor.clone(), Seat { place, round });
        self.queue.insert(place, actor);
    }

    /// Takes an actor out, and says whether they were here. Their actions play on.
    pub fn leave(&mut self, actor: &A) -> bool {
        let Some(seat) = self.seats.remove(actor) else { return false };
        self.players.remove(&seat.place);
        self.queue.remove(&seat.place).is_some()
    }

    /// Changes an actor's initiative, and says whether they are here.
    pub fn set_initiative(&mut self, actor: &A, initiative: u64) -> bool {
        let Some(before) = self.initiative(actor) else { return false };
        if before != initiative {
            self.seat(actor.clone(), initiative, self.is_player(actor));
        }
        true
    }

    /// An actor's initiative, if they are here.
    pub fn initiative(&self, actor: &A) -> Option<u64> {
        Some(self.seats.get(actor)?.place.0)
    }

    /// Whether an actor is here as a player.
    pub fn is_player(&self, actor: &A) -> bool {
        self.seats.get(actor).is_some_and(|seat| self.players.contains(&seat.place))
    }

    /// The actors and their initiatives, the next to act first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&A, u64)> {
        self.queue.iter().map(|(place, actor)| (actor, place.0))
    }

    pub(super) fn first_players_initiative(&self) -> Option<u64> {
        self.players.first().map(|place| place.0)
    }

    pub(super) fn player_up(&self) -> Option<&A> {
        let (place, actor) = self.queue.first_key_value()?;
        (self.players.first() == Some(place)).then_some(actor)
    }

    /// The next actor, unless that is a player or has had a turn in this round.
    pub(super) fn next_in(&self, round: u64) -> Option<&A> {
        let (_, actor) = self.queue.first_key_value().filter(|_| self.player_up().is_none())?;
        (self.seats.get(actor)?.round != Some(round)).then_some(actor)
    }

    /// Charges the next actor for a turn.
    pub(super) fn charge(&mut self, cost: u64, round: u64) {
        let Some((before, actor)) = self.queue.pop_first() else { return };
        self.tickets += 1;
        let place = (before.0.saturating_add(cost), self.tickets);
        if self.players.remove(&before) {
            self.players.insert(place);
        }
        if let Some(seat) = self.seats.get_mut(&actor) {
            *seat = Seat { place, round: Some(round) };
        }
        self.queue.insert(place, actor);
    }
}

/// A list of `(actor, initiative, is a player)`, the next to act first.
impl<A: Serialize> Serialize for Order<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let seats = self.queue.iter();
        serializer.collect_seq(seats.map(|(at, actor)| (actor, at.0, self.players.contains(at))))
    }
}

impl<'de, A: Deserialize<'de> + Clone + Eq + Hash> Deserialize<'de> for Order<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut order = Self::new();
        for (actor, initiative, is_player) in Vec::<(A, u64, bool)>::deserialize(deserializer)? {
            order.seat(actor, initiative, is_player);
        }
        Ok(order)
    }
}
