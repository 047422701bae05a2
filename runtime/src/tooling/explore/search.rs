//! Plays on from every state that a play can be in, each once.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::rc::Rc;

use cuewire_shared::Value;
use cuewire_shared::doc::{Answer, EarlierPlay, Exit, Name, Table, Take};

use super::map::{Map, Node};
use super::mind::{Mind, Odometer, Try};
use super::relevance::{Cell, Relevance};
use crate::program::{Act, FastMap, SceneIx};
use crate::tooling::TakePlan;

/// Each takes a few hundred bytes.
pub const MOST_STATES: usize = 2_000_000;
/// Past any timeout that a player would sit through.
const LONG_WAIT: &str = "3600s";

/// A way in which the game begins a play.
pub(super) struct Start {
    pub scene: SceneIx,
    pub variables: Table<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct StateIx(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct EdgeIx(pub usize);

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Edge(EdgeIx),
    /// One of the starts, after the play that ended in that state, if any.
    Start(usize, Option<StateIx>),
}

pub(super) struct State {
    /// The step that is about to act; `None` once the play is over.
    pub at: Option<Node>,
    mind: Rc<Mind>,
    pub origin: Origin,
    /// `None` until it has been played on from in every way.
    pub edges: Option<Range<usize>>,
}

/// From a state's step, by one exit, through the steps that leave no choice.
pub(super) struct Edge {
    pub from: StateIx,
    pub to: StateIx,
    pub exit: Exit,
    is_answered: bool,
    /// Whether no option was open, or nothing can open the gate.
    pub is_dry: bool,
    /// The step's outcomes, and what the game set.
    given: Option<Box<(Vec<Value>, Table<Value>)>>,
}

pub(super) struct Search<'a> {
    pub map: &'a Map<'a>,
    pub relevance: &'a Relevance<'a>,
    pub starts: &'a [Start],
    /// The cells that are kept from one play to the next.
    carried: BTreeSet<Cell>,
    pub states: Vec<State>,
    pub edges: Vec<Edge>,
    known: FastMap<(Option<Node>, Rc<Mind>), StateIx>,
    pending: VecDeque<StateIx>,
    /// The states at which a play begins.
    pub roots: Vec<StateIx>,
    /// By node, the first edge that played it.
    pub reached: Vec<Option<EdgeIx>>,
    /// Each option or case that was ever open.
    pub opened: BTreeSet<(Node, usize)>,
    pub taken: FastMap<(Node, Exit), EdgeIx>,
    /// The first edge on which each step's arithmetic had no result.
    pub failures: BTreeMap<Node, EdgeIx>,
    /// The steps whose draws were not all tried.
    pub sampled: BTreeSet<Node>,
    pub lines: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        map: &'a Map<'a>,
        relevance: &'a Relevance<'a>,
        starts: &'a [Start],
        carried: BTreeSet<Cell>,
    ) -> Self {
        let (states, edges, known, pending, roots, opened, taken, failures, sampled, lines) =
            Default::default();
        let reached = vec![None; map.spots.len()];
        let mut search = Self {
            map,
            relevance,
            starts,
            carried,
            states,
            edges,
            known,
            pending,
            roots,
            reached,
            opened,
            taken,
            failures,
            sampled,
            lines,
        };
        (0..starts.len()).for_each(|start| search.begin(start, None));
        search
    }

    pub fn state(&self, state: StateIx) -> &State {
        &self.states[state.0]
    }

    pub fn edges_of(&self, state: StateIx) -> impl Iterator<Item = EdgeIx> + use<> {
        self.state(state).edges.clone().unwrap_or_default().map(EdgeIx)
    }

    pub fn edge(&self, edge: EdgeIx) -> &Edge {
        &self.edges[edge.0]
    }

    /// Whether it has played on from every state.
    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    fn trying<'t>(&self, mind: Mind, odometer: &'t mut Odometer) -> Try<'t>
    where
        'a: 't,
    {
        Try::new(&self.map.story.bundle().project, self.relevance, odometer, mind)
    }

    pub fn begin(&mut self, start: usize, after: Option<StateIx>) {
        let (Start { scene, variables }, odometer) =
            (&self.starts[start], &mut Odometer::default());
        let mind = after.map(|end| Mind::clone(&self.state(end).mind)).unwrap_or_default();
        let mut first = self.trying(mind, odometer);
        variables.iter().for_each(|(name, value)| first.set(name, value));
        let (state, is_new) =
            self.add(self.map.start_of(*scene), first.mind, Origin::Start(start, after));
        self.roots.push(state);
        self.pending.extend(is_new.then_some(state));
    }

    fn add(&mut self, at: Option<Node>, mut mind: Mind, origin: Origin) -> (StateIx, bool) {
        let rank = at.map_or(usize::MAX, |node| self.map.spot(node).rank);
        mind.0.retain(|(cell, _)| {
            let usage = &self.relevance.usages[cell.0];
            rank <= usage.last_rank || (self.carried.contains(cell) && !usage.is_function)
        });
        let (mind, new) = (Rc::new(mind), StateIx(self.states.len()));
        let state = *self.known.entry((at, mind.clone())).or_insert(new);
        if state == new {
            self.states.push(State { at, mind, origin, edges: at.is_none().then_some(0..0) });
        }
        (state, state == new && at.is_some())
    }

    /// Where the flow forks or joins, or comes into a scene.
    pub fn is_stop(&self, node: Node) -> bool {
        let spot = self.map.spot(node);
        let is_entry = |source: &Node| matches!(self.map.spot(*source).step.act, Act::Goto { .. });
        self.relevance.work[node.0].is_open
            || !matches!(&spot.sources[..], [only] if !is_entry(only))
            || self.map.start_of(spot.scene) == Some(node)
    }

    /// The steps that an edge plays.
    pub fn steps_of(&self, edge: EdgeIx) -> impl Iterator<Item = Node> {
        let Edge { from, exit, .. } = self.edge(edge);
        let first = self.state(*from).at;
        let onward = |node: &Node| self.map.target(*node, Exit::Next);
        let rest = std::iter::successors(first.and_then(|it| self.map.target(it, *exit)), onward);
        first.into_iter().chain(rest.take_while(|node| !self.is_stop(*node)))
    }

    pub fn run(&mut self, keep_going: &mut dyn FnMut() -> bool) {
        let odometer = &mut Odometer::default();
        while let Some(from) = self.pending.pop_front() {
            let first = self.edges.len();
            loop {
                // Looking at the clock costs more than a try.
                if self.edges.len().is_multiple_of(64)
                    && (self.edges.len() > 4 * MOST_STATES
                        || self.states.len() > MOST_STATES
                        || !keep_going())
                {
                    return self.pending.push_front(from);
                }
                self.try_once(from, odometer);
                if !odometer.turn() {
                    break;
                }
            }
            self.states[from.0].edges = Some(first..self.edges.len());
        }
    }

    fn try_once(&mut self, from: StateIx, odometer: &mut Odometer) {
        let (map, edge) = (self.map, EdgeIx(self.edges.len()));
        let Some(first) = self.state(from).at else { return };
        let mut play = self.trying(Mind::clone(&self.state(from).mind), odometer);
        if map.spot(first).is_in_loop && map.spot(first).sources.len() != 1 {
            play.let_the_game_move();
        }
        let left = play.play(map, first);
        let outcomes = std::mem::take(&mut play.outcomes);
        if play.has_guessed
            || (play.has_sampled && !self.relevance.work[first.0].draws_are_compared)
        {
            self.sampled.insert(first);
        }
        let (mut node, mut next) =
            (first, map.target(first, left.exit).filter(|_| !left.is_blocked));
        loop {
            self.reached[node.0].get_or_insert(edge);
            self.lines += u64::from(matches!(map.spot(node).step.act, Act::Say(_)));
            if std::mem::take(&mut play.had_no_result) {
                self.failures.entry(node).or_insert(edge);
            }
            let Some(plain) = next.filter(|next| !self.is_stop(*next)) else { break };
            play.play(map, plain);
            (node, next) = (plain, map.target(plain, Exit::Next));
        }
        let (to, is_new) = self.add(next, play.mind, Origin::Edge(edge));
        let is_first = *self.taken.entry((first, left.exit)).or_insert(edge) == edge;
        match (is_new, is_first) {
            // A new way is followed up first, so a search that is cut short has still gone everywhere.
            (true, true) => self.pending.push_front(to),
            (true, false) => self.pending.push_back(to),
            (false, _) => {}
        }
        self.opened.extend(left.open.iter().map(|case| (first, *case)));
        let is_choice = matches!(map.spot(first).step.act, Act::Choice(_));
        self.edges.push(Edge {
            from,
            to,
            exit: left.exit,
            is_answered: left.is_answered,
            is_dry: left.is_blocked || (is_choice && left.open.is_empty()),
            given: (outcomes.len() + left.sets.len() > 0).then(|| Box::new((outcomes, left.sets))),
        });
    }

    /// The take that comes to a state as the search first did, and goes on along `further`.
    pub fn plan(&self, mut state: StateIx, further: &[EdgeIx]) -> TakePlan {
        let (mut plays, mut edges) = (Vec::new(), Vec::from_iter(further.iter().rev().copied()));
        let mut variables = Table::default();
        loop {
            match self.state(state).origin {
                Origin::Edge(edge) => {
                    edges.push(edge);
                    state = self.edge(edge).from;
                }
                Origin::Start(start, after) => {
                    plays.push(self.play_of(self.starts[start].scene, edges.drain(..).rev()));
                    variables.extend(self.starts[start].variables.clone());
                    let Some(end) = after else { break };
                    state = end;
                }
            }
        }
        let EarlierPlay { scene, answers, outcomes } = plays.remove(0);
        plays.reverse();
        let take = Take { variables, answers, outcomes, earlier: plays, ..Take::default() };
        TakePlan { take, ..TakePlan::new(&scene) }
    }

    fn play_of(&self, scene: SceneIx, edges: impl Iterator<Item = EdgeIx>) -> EarlierPlay {
        let name = |scene: SceneIx| &self.map.scenes[scene].program.name;
        let (keys, mut play) = (TakePlan::new(name(scene)), EarlierPlay::default());
        play.scene = name(scene).clone();
        for Edge { from, exit, is_answered, given, .. } in edges.map(|edge| self.edge(edge)) {
            let Some(spot) = self.state(*from).at.map(|node| self.map.spot(node)) else { continue };
            let key = || -> Name { keys.answer_key(name(spot.scene), spot.step.name()) };
            let (outcomes, sets) = given.as_deref().cloned().unwrap_or_default();
            if !outcomes.is_empty() {
                play.outcomes.get_or_default(key()).extend(outcomes);
            }
            if *is_answered {
                let natural =
                    self.map.scenes[spot.scene].natural_length(spot.index).unwrap_or_default();
                let in_time = spot.step.timeout.as_ref().map(|_| (-natural).to_string().into());
                let wait = if *exit == Exit::Timeout { Some(LONG_WAIT.into()) } else { in_time };
                let option =
                    if let Exit::Case(case) = exit { Some(*case as u32 + 1) } else { None };
                play.answers.get_or_default(key()).push(Answer {
                    option,
                    wait,
                    sets,
                    ..Answer::default()
                });
            }
        }
        play
    }
}
