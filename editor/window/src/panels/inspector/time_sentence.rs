//! A time expression as something that pickers can say: "the start of blast, + 250 ms".

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::Time;
use cuewire_shared::doc::{Scene, TimeText};
use cuewire_shared::time_expr::{Edge, Sign, Term, TimeExpr, TimeRef};
use cuewire_tools::scene::diagram;
use cuewire_workbench::Preview;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fixed,
    Of(Edge),
    Timing,
    Latest,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    pub anchor: Option<TimeRef>,
    pub offset: Time,
}

/// One clause, or the latest of several.
#[derive(Clone, Debug, PartialEq)]
pub struct Sentence(pub Vec<Clause>);

impl Clause {
    pub fn kind(&self) -> Kind {
        self.anchor
            .as_ref()
            .map_or(Kind::Fixed, |anchor| anchor.edge.map_or(Kind::Timing, Kind::Of))
    }

    fn expr(&self) -> TimeExpr {
        let amount = if self.offset < Time::ZERO {
            (Sign::Minus, Term::Amount(Time::ZERO - self.offset))
        } else {
            (Sign::Plus, Term::Amount(self.offset))
        };
        let anchor = self.anchor.clone().map(|anchor| (Sign::Plus, Term::Ref(anchor)));
        let amount = Some(amount).filter(|_| anchor.is_none() || self.offset != Time::ZERO);
        TimeExpr { terms: anchor.into_iter().chain(amount).collect() }
    }
}

impl Sentence {
    /// `None` if it takes more than pickers can say.
    pub fn read(text: &str) -> Option<Self> {
        Self::clauses(&TimeExpr::parse(text).ok()?).map(Self)
    }

    fn clauses(expr: &TimeExpr) -> Option<Vec<Clause>> {
        let (mut offset, mut clauses) = (Time::ZERO, None);
        for (sign, term) in &expr.terms {
            match (sign, term) {
                (Sign::Plus, Term::Amount(amount)) => offset += *amount,
                (Sign::Minus, Term::Amount(amount)) => offset = offset - *amount,
                _ if *sign == Sign::Minus || clauses.is_some() => return None,
                (_, Term::Ref(time)) => {
                    clauses = Some(vec![Clause { anchor: Some(time.clone()), offset: Time::ZERO }])
                }
                (_, Term::Max(options)) => {
                    clauses = Some(
                        options.iter().map(Self::clauses).collect::<Option<Vec<_>>>()?.concat(),
                    )
                }
            }
        }
        let mut clauses = clauses.unwrap_or_else(|| vec![Clause::default()]);
        clauses.iter_mut().for_each(|clause| clause.offset += offset);
        Some(clauses)
    }

    pub fn kind(&self) -> Kind {
        if let [only] = &self.0[..] { only.kind() } else { Kind::Latest }
    }

    pub fn write(&self) -> TimeText {
        let expr = match &self.0[..] {
            [only] => only.expr(),
            several => TimeExpr {
                terms: vec![(Sign::Plus, Term::Max(several.iter().map(Clause::expr).collect()))],
            },
        };
        expr.to_string().into()
    }
}

/// Says one node's times in other words, without moving them.
pub struct Rewording<'a> {
    pub scene: &'a Scene,
    pub preview: Option<&'a Preview>,
    pub node: &'a str,
    /// Picks the lap.
    pub near: Time,
}

impl Rewording<'_> {
    pub fn time_of(&self, time: &TimeRef) -> Option<Time> {
        self.preview?.time_of(self.scene, time, self.near)
    }

    pub fn value_of(&self, text: &str) -> Option<Time> {
        self.preview?.value_of(self.scene, &TimeExpr::parse(text).ok()?, self.near)
    }

    /// All the times of a kind that the node could read, with those inside templates last.
    pub fn anchors(&self, kind: Kind) -> Vec<TimeRef> {
        let (edge, mut names): (_, Vec<_>) = match kind {
            Kind::Of(edge) => (Some(edge), self.scene.steps.keys().collect()),
            _ => (None, self.scene.timings.keys().collect()),
        };
        if let Some(preview) = self.preview.filter(|_| edge.is_some()) {
            let inner = preview
                .recording
                .cues
                .iter()
                .filter(|cue| cue.scene == preview.plan.scene && cue.step.contains('.'));
            names.extend(inner.map(|cue| &cue.step).collect::<BTreeSet<_>>());
        }
        names
            .into_iter()
            .filter(|name| name.as_str() != self.node)
            .map(|name| TimeRef { edge, name: name.to_string() })
            .collect()
    }

    /// The nodes whose times follow from this one's, so that reading them might close a circle.
    fn dependents(&self) -> BTreeSet<String> {
        let flow = diagram::flow_wires(self.scene)
            .filter_map(|(from, to)| Some((from.step()?.to_string(), to.to_string())));
        let times = diagram::time_wires(self.scene)
            .into_iter()
            .map(|wire| (diagram::node_of(&wire.from.name).to_owned(), wire.to.to_string()));
        let mut onward = BTreeMap::<_, Vec<_>>::new();
        flow.chain(times).for_each(|(from, to)| onward.entry(from).or_default().push(to));
        let (mut found, mut pending) = (BTreeSet::new(), vec![self.node.to_owned()]);
        while let Some(node) = pending.pop() {
            pending.extend(onward.remove(&node).into_iter().flatten());
            found.insert(node);
        }
        found
    }

    /// A clause of this kind that comes to `value`: on the step that `old` reads, or else on the
    /// nearest that is not `taken`. `None` if the scene has nothing of the kind.
    pub fn clause(
        &self,
        kind: Kind,
        old: Option<&Clause>,
        value: Option<Time>,
        taken: &[Clause],
    ) -> Option<Clause> {
        if kind == Kind::Fixed {
            return Some(Clause {
                anchor: None,
                offset: value.unwrap_or_default().max(Time::ZERO),
            });
        }
        let (dependents, old) = (self.dependents(), old.and_then(|old| old.anchor.as_ref()));
        let offset = |anchor: &TimeRef| Some(value? - self.time_of(anchor)?);
        let anchor = self.anchors(kind).into_iter().min_by_key(|anchor| {
            (
                old.is_none_or(|old| old.name != anchor.name),
                dependents.contains(diagram::node_of(&anchor.name)),
                taken.iter().any(|clause| clause.anchor.as_ref() == Some(anchor)),
                offset(anchor).map_or(i64::MAX, |offset| offset.as_micros().abs()),
            )
        })?;
        Some(Clause { offset: offset(&anchor).unwrap_or_default(), anchor: Some(anchor) })
    }

    /// One more time for "the latest of", which is not later than `value`.
    pub fn another_clause(&self, value: Option<Time>, taken: &[Clause]) -> Clause {
        let clause = self.clause(Kind::Of(Edge::End), None, value, taken).unwrap_or_default();
        Clause { offset: clause.offset.min(Time::ZERO), ..clause }
    }

    pub fn sentence(
        &self,
        kind: Kind,
        old: Option<&Sentence>,
        value: Option<Time>,
    ) -> Option<Sentence> {
        let first = old.and_then(|old| old.0.first());
        if kind != Kind::Latest {
            return Some(Sentence(vec![self.clause(kind, first, value, &[])?]));
        }
        let first =
            first.cloned().or_else(|| self.clause(Kind::Of(Edge::End), None, value, &[]))?;
        let second = self.another_clause(value, std::slice::from_ref(&first));
        Some(Sentence(vec![first, second]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn says_what_pickers_can() {
        for (text, said) in [
            ("1500", "1.5s"),
            ("start:a - 250ms", "start:a - 250ms"),
            ("1s + alarm - 1s", "alarm"),
            ("max(end:a, 2s) + 1s", "max(end:a + 1s, 3s)"),
            ("max(end:a, max(end:b, end:c))", "max(end:a, end:b, end:c)"),
        ] {
            assert_eq!(Sentence::read(text).unwrap().write().as_str(), said);
        }
    }

    #[test]
    fn leaves_the_rest_alone() {
        for text in ["start:a - duration:b", "end:a + end:b", "5s - alarm", "$wait", ""] {
            assert_eq!(Sentence::read(text), None, "{text}");
        }
    }
}
