//! The chain of times that placed a cue.

use std::collections::BTreeSet;

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::Time;
use cuewire_shared::doc::{Scene, Step};
use cuewire_shared::time_expr::{Edge, Sign, Term, TimeExpr, TimeRef};
use cuewire_tools::scene::diagram::{TimeField, length_source};

use super::words::{self, seconds};
use super::{edge_of, expr_in, takes, wires};
use crate::Preview;

/// A long flow is one wire after another; its far end explains nothing more.
const MOST_REASONS: usize = 40;

/// One link of the chain.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    pub about: TimeRef,
    /// On the timeline; `None` for a length, or a time that this take does not have.
    pub moment: Option<Time>,
    pub sentence: String,
}

/// Why a node is where it is in the lap nearest to `near`: its own reason first.
pub fn why(scene: &Scene, preview: &Preview, node: &str, near: Time) -> Vec<Reason> {
    let step = scene.steps.get(node);
    let own = TimeRef { edge: step.map(|_| Edge::Start), name: node.to_owned() };
    let is_tied = step.is_some_and(|step| step.until.is_some());
    let end = is_tied.then(|| edge_of(node, Edge::End));
    let mut pending: Vec<_> = end.into_iter().chain([own]).map(|time| (time, near)).collect();
    let (mut reasons, mut seen) = (Vec::new(), BTreeSet::new());
    while let Some((about, near)) = pending.pop().filter(|_| reasons.len() < MOST_REASONS) {
        if !seen.insert(about.clone()) {
            continue;
        }
        let cue = preview.cue_near(&about.name, near);
        let mut inquiry = Inquiry { scene, preview, near, read: Vec::new() };
        let said = match (about.edge, cue) {
            (None, _) => inquiry.timing(&about),
            (Some(_), None) => "does not play in this take".to_owned(),
            (Some(edge), Some(cue)) => inquiry.edge(edge, cue),
        };
        let value = preview.time_of(scene, &about, near);
        let origin = cue.map_or(Time::ZERO, |cue| cue.origin);
        let moment = value.filter(|_| about.edge != Some(Edge::Duration)).map(|time| time + origin);
        // Lengths end the chain, so they are told before it goes on.
        inquiry.read.sort_by_key(|time| time.edge == Some(Edge::Duration));
        pending.extend(inquiry.read.into_iter().map(|time| (time, moment.unwrap_or(near))));
        reasons.push(Reason { sentence: format!("“{}” {said}.", about.name), about, moment });
    }
    reasons
}

struct Inquiry<'a> {
    scene: &'a Scene,
    preview: &'a Preview,
    near: Time,
    /// The times that the answer rests on.
    read: Vec<TimeRef>,
}

impl Inquiry<'_> {
    fn value(&self, expr: &TimeExpr) -> Option<Time> {
        self.preview.value_of(self.scene, expr, self.near)
    }

    /// Notes what an expression reads; of a `max`, only the latest.
    fn follow(&mut self, expr: &TimeExpr) {
        for (_, term) in &expr.terms {
            match term {
                Term::Amount(_) => {}
                Term::Ref(time) => self.read.push(time.clone()),
                Term::Max(options) => {
                    let latest = options.iter().max_by_key(|option| self.value(option));
                    latest.into_iter().for_each(|latest| self.follow(latest));
                }
            }
        }
    }

    /// An expression in words, with its value.
    fn tell(&mut self, expr: &TimeExpr) -> String {
        self.follow(expr);
        match self.value(expr) {
            _ if expr.refs().is_empty() => format!("{}, a fixed time", words::expr(expr)),
            Some(value) => format!("{} ({})", words::expr(expr), seconds(value)),
            None => format!("{}, which this take does not have", words::expr(expr)),
        }
    }

    fn timing(&mut self, timing: &TimeRef) -> String {
        let mut sum = TimeExpr::default();
        for field in TimeField::OF_TIMING {
            let terms = expr_in(self.scene, &timing.name, field).unwrap_or_default().terms;
            sum.terms.extend(terms.into_iter().map(|(sign, term)| {
                let is_taken = (field == TimeField::Subtract) != (sign == Sign::Minus);
                (if is_taken { Sign::Minus } else { Sign::Plus }, term)
            }));
        }
        if sum.terms.is_empty() {
            "is empty, and so 0 s".into()
        } else {
            format!("is {}", self.tell(&sum))
        }
    }

    fn edge(&mut self, edge: Edge, cue: &CueSpan) -> String {
        let Some(step) = self.scene.steps.get(&cue.step) else {
            let user = cuewire_tools::scene::diagram::node_of(&cue.step);
            self.read.push(edge_of(user, Edge::Start));
            let (start, end) = (seconds(cue.start), seconds(cue.end));
            return format!("plays from {start} to {end}, in the template that “{user}” uses");
        };
        match (edge, expr_in(self.scene, &cue.step, TimeField::Until)) {
            (Edge::Start, _) => self.start(step, cue),
            (_, Some(until)) => format!("lasts until {}", self.tell(&until)),
            (Edge::Duration, None) => self.length(step, cue),
            (Edge::End, None) => {
                self.read.push(edge_of(&cue.step, Edge::Start));
                format!("{}, so it ends at {}", self.length(step, cue), seconds(cue.end))
            }
        }
    }

    fn start(&mut self, step: &Step, cue: &CueSpan) -> String {
        let [at, ends_at] =
            [TimeField::At, TimeField::EndsAt].map(|field| expr_in(self.scene, &cue.step, field));
        let (start, length) = (seconds(cue.start), cue.end - cue.start);
        let (expr, field, lead) = match (at, ends_at) {
            (Some(at), _) => (at, TimeField::At, Time::ZERO),
            (_, Some(end)) => (end, TimeField::EndsAt, length),
            _ => return format!("starts at {start}, {}", self.cause(cue)),
        };
        let is_kept = self.value(&expr).map(|time| time + cue.origin - lead) == Some(cue.start);
        let wish = format!("{} {}", field.label(), self.tell(&expr));
        match field {
            _ if !is_kept => {
                let wish = wish.replacen("s at", " at", 1);
                format!("should {wish}, but cannot start before {start}, {}", self.cause(cue))
            }
            TimeField::At => wish,
            _ => format!("{wish}. It {}, so it starts at {start}", self.length(step, cue)),
        }
    }

    /// What lets a cue start, its own times aside.
    fn cause(&mut self, cue: &CueSpan) -> String {
        let cues = &self.preview.recording.cues;
        let place = cues.iter().position(|other| std::ptr::eq(other, cue)).unwrap_or(0);
        let mut earlier = cues[..place].iter().rev().filter(|other| other.origin == cue.origin);
        let wired = earlier.clone().find_map(|other| {
            let step = self.scene.steps.get(&other.step)?;
            let leads_here = step.exits().iter().any(|(_, next)| *next == Some(&cue.step));
            leads_here.then(|| wires::departure(&other.step, step))
        });
        if let Some(wire) = wired {
            self.follow(&wire);
            return format!("when its wire arrives from {}", words::expr(&wire));
        }
        if let Some(gate) = earlier.find(|other| other.is_gate && other.end == cue.start) {
            self.read.push(edge_of(&gate.step, Edge::End));
            return format!("when “{}” opens", gate.step);
        }
        if cue.start == cue.origin { "when the scene begins" } else { "when the flow gets there" }
            .into()
    }

    fn length(&mut self, step: &Step, cue: &CueSpan) -> String {
        let length = seconds(cue.end - cue.start);
        if let Some(given) = expr_in(self.scene, &cue.step, TimeField::Length) {
            return format!("lasts for {}", self.tell(&given));
        }
        let source = if takes::has_timed_out(cue) {
            Some("until its time runs out")
        } else if cue.is_gate {
            Some("in this take, waiting for the player or the game")
        } else if step.action.is_open() {
            Some("to the end of the scene")
        } else if cue.clip.is_some() {
            Some("as long as its clip")
        } else {
            length_source(&step.action)
        };
        source.map_or(format!("lasts {length}"), |source| format!("lasts {length}, {source}"))
    }
}
