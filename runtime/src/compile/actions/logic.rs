//! Expressions, and the actions that are made of them.

use std::collections::BTreeSet;

use cuewire_shared::doc::{self, Name};
use cuewire_shared::expr::{self, Expr, Operator};
use cuewire_shared::value::Type;
use cuewire_shared::{Code, Mistake};

use crate::compile::{Compiler, Place};
use crate::program::act::{Awaited, Call, Pick, PickCase};
use crate::program::{Act, ScopeIx, StepIx};

impl Compiler<'_> {
    /// Runs `check` with the names that a step's expressions may use.
    pub fn in_scope<T>(
        &mut self,
        scope: ScopeIx,
        check: impl FnOnce(&mut expr::Scope<'_>) -> T,
    ) -> T {
        let project = &self.bundle.project;
        let step_id = &mut |name: &str| {
            let step = self.step(scope, name)?;
            let step = &mut self.program.steps[step];
            step.counted = true;
            let id = step.memory_id().0.clone();
            self.program.shared_counts.extend(step.shared_memory.clone());
            self.program.counted.insert(step.origin.name.clone(), id.clone());
            Ok(id)
        };
        check(&mut expr::Scope { project, step_id })
    }

    pub(super) fn expression(
        &mut self,
        place: Place<'_>,
        text: &str,
        wanted: Option<Type>,
    ) -> Option<(Expr, Type)> {
        let checked = self.in_scope(self.scope_of(place), |scope| {
            let mut expr = Expr::parse(text)?;
            match (expr.check(scope)?, wanted) {
                (found, Some(wanted)) if found != wanted => {
                    let hint = match wanted {
                        Type::Bool => "compare it, as in gold > 0",
                        Type::Text => "put a text in quotes, or write text(…)",
                        Type::Number => "write a number or a sum, without quotes inside",
                    };
                    Err(Mistake::new(
                        format!("`{text}` is {found}, where {wanted} is needed"),
                        hint,
                    ))
                }
                (found, _) => Ok((expr, found)),
            }
        });
        self.accept(place, Code::BadExpression, checked)
    }

    /// A condition with a mistake never holds.
    pub fn condition(&mut self, place: Place<'_>, text: &str) -> Expr {
        let checked = self.expression(place, text, Some(Type::Bool));
        checked.map_or(Expr::Literal(false.into()), |(expr, _)| expr)
    }

    pub fn set(&mut self, step: StepIx, set: &doc::Set) -> Act {
        let (place, variables) = (Place::Action(step, "values"), &self.bundle.project.variables);
        let values = set.values.iter().filter_map(|(name, text)| {
            let wanted = variables.get(name).map(Type::of);
            if wanted.is_none() {
                self.cannot_set(place, name);
            }
            let (expr, _) = self.expression(place, text, Some(wanted?))?;
            Some((name.clone(), expr))
        });
        Act::Set(values.collect())
    }

    fn cannot_set(&mut self, place: Place<'_>, name: &str) {
        let project = &self.bundle.project;
        if let Some(from) = project.derived.get(name) {
            let cause = format!("`{name}` is derived, so it cannot be set");
            return self.wrong(place, Code::BadValue, cause, format!("set what `{from}` reads"));
        }
        let hint =
            self.suggest(name, project.variables.names(), "add it to the project's variables");
        self.wrong(place, Code::UnknownName, format!("there is no variable `{name}`"), hint);
    }

    pub fn pick(&mut self, step: StepIx, pick: &doc::Pick) -> Act {
        let (place, mut ids) = (Place::Action(step, "cases"), BTreeSet::new());
        let cases = pick.cases.iter().enumerate().map(|(index, case)| {
            let id = case.own_id(index);
            if !ids.insert(id.clone()) {
                let cause = format!("two cases of `{}` have the id `{id}`", self.name_of(step));
                self.wrong(place, Code::DuplicateId, cause, "give the newer an `id` of its own");
            }
            PickCase {
                when: case.when.as_ref().map(|when| self.condition(place, when)),
                once: case.once,
                memory_id: format!("{}.{id}", self.program.steps[step].memory_id()).into(),
                specificity: usize::from(case.once) + case.when.as_deref().map_or(0, conditions_in),
            }
        });
        Act::Pick(Box::new(Pick { how: pick.how, cases: cases.collect() }))
    }

    pub fn branch(&mut self, step: StepIx, branch: &doc::Branch) -> Act {
        let place = Place::Action(step, "cases");
        Act::Branch(branch.cases.iter().map(|case| self.condition(place, &case.when)).collect())
    }

    pub fn wait_for(&mut self, step: StepIx, event: &doc::Awaited) -> Act {
        let place = Place::Action(step, "event");
        Act::WaitFor(match event {
            doc::Awaited::Click => Awaited::Click,
            doc::Awaited::Signal(signal) => {
                let declared = self.bundle.project.signals.iter().map(Name::as_str);
                self.check_declared(place, "signal", signal, declared);
                Awaited::Signal(signal.clone())
            }
            doc::Awaited::Condition(text) => Awaited::Condition(self.condition(place, text)),
            doc::Awaited::Arrived(actor) => {
                self.actor(place, actor).map_or(Awaited::Click, Awaited::Arrived)
            }
        })
    }

    /// A project that declares none of a kind may use any.
    fn check_declared<'n>(
        &mut self,
        place: Place<'_>,
        kind: &str,
        name: &str,
        declared: impl Iterator<Item = &'n str> + Clone,
    ) {
        if name.is_empty() {
            self.wrong(
                place,
                Code::BadValue,
                format!("the {kind} has no name"),
                "give it the name that the game uses",
            );
        } else if declared.clone().next().is_some() && !declared.clone().any(|known| known == name)
        {
            let hint = self.suggest(name, declared, &format!("add it to the project's {kind}s"));
            self.wrong(
                place,
                Code::UnknownName,
                format!("the project declares no {kind} `{name}`"),
                hint,
            );
        }
    }

    pub fn call(&mut self, step: StepIx, call: &doc::Call) -> Act {
        let (name, calls) = (&call.name, &self.bundle.project.calls);
        self.check_declared(Place::Action(step, "name"), "call", name, calls.names());
        let place = Place::Action(step, "args");
        let checked = call.args.iter().filter_map(|arg| self.expression(place, arg, None));
        let (args, types): (Vec<_>, Vec<_>) = checked.unzip();
        if let Some(declared) =
            calls.get(name).filter(|d| args.len() == call.args.len() && !d.accepts(&types))
        {
            let (wanted, given) = (Type::list(&declared.args), Type::list(&types));
            let cause = format!("`{name}` takes {wanted}, but is given {given}");
            let hint = "change the arguments, or the call's declaration in the project";
            self.wrong(place, Code::BadExpression, cause, hint);
        }
        let into = call.into.clone().filter(|into| self.takes_answer(step, call, into));
        Act::Call(Box::new(Call { args, into, ..Call::named(name, call.skippable) }))
    }

    fn takes_answer(&mut self, step: StepIx, call: &doc::Call, into: &Name) -> bool {
        let (project, name) = (&self.bundle.project, &call.name);
        let answer = project.calls.get(name).and_then(|call| call.preview.as_ref()).map(Type::of);
        let (code, cause, hint) = match project.variables.get(into).map(Type::of) {
            None => {
                self.cannot_set(Place::Action(step, "into"), into);
                return false;
            }
            Some(_) if !call.wait => {
                let cause =
                    format!("`{name}` is not waited for, so no answer can go into `{into}`");
                (Code::BadValue, cause, "give it `wait: true`")
            }
            Some(holds) => {
                let Some(answer) = answer.filter(|answer| *answer != holds) else { return true };
                let cause = format!("`{name}` answers {answer}, but `{into}` holds {holds}");
                (Code::BadValue, cause, "pick another variable, or change the call's `preview`")
            }
        };
        self.wrong(Place::Action(step, "into"), code, cause, hint);
        false
    }

    pub fn goto(&mut self, step: StepIx, goto: &doc::Goto) -> Act {
        let place = Place::Action(step, "step");
        let name = goto.scene.clone().unwrap_or_else(|| self.program.name.clone());
        if goto.scene.is_none() && self.scope_of(place) != ScopeIx::ROOT {
            let cause =
                format!("`{}` is a Goto in a template, and names no scene", self.name_of(step));
            self.wrong(place, Code::Template, cause, "name the scene, or use a wire");
            return Act::Wait;
        }
        // The export has checked the step.
        if self.bundle.is_elsewhere(&name) {
            return Act::Goto { scene: name, step: goto.step.clone() };
        }
        let Some(scene) = self.scene(Place::Action(step, "scene"), &name) else { return Act::Wait };
        if let Some(target) = goto.step.as_ref().filter(|target| !scene.steps.contains_key(target))
        {
            let hint =
                self.suggest(target, scene.steps.names(), "leave `step` out to go to its start");
            self.wrong(place, Code::UnknownName, format!("`{name}` has no step `{target}`"), hint);
            return Act::Wait;
        }
        Act::Goto { scene: name, step: goto.step.clone() }
    }
}

/// As it is written, so a derived variable counts as one.
fn conditions_in(text: &str) -> usize {
    let mut count = 1;
    Expr::parse(text).iter().for_each(|expr| {
        expr.walk(&mut |part| {
            if let Expr::Chain(_, rest) = part {
                count += rest
                    .iter()
                    .filter(|(it, _)| matches!(it, Operator::And | Operator::Or))
                    .count();
            }
        });
    });
    count
}
