//! What a step must have from the game, which decides whether the game hears the news first.

use cuewire_shared::expr::Expr;
use cuewire_shared::markup;
use serde::{Deserialize, Serialize};

use super::act::{Awaited, FieldSource};
use super::{Act, Playable, StepIx};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Asks {
    Variables,
    /// And perhaps variables too.
    Functions,
}

impl Asks {
    pub fn of(expr: &Expr) -> Option<Self> {
        let asks = if expr.asks_the_game() { Self::Functions } else { Self::Variables };
        (!matches!(expr, Expr::Literal(_))).then_some(asks)
    }
}

impl Act {
    /// Those that decide where the flow goes.
    pub fn each_condition<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        if let Self::Choice(choice) = self {
            choice.options.iter().flat_map(|option| &option.when).for_each(visit);
        } else if let Self::Branch(cases) = self {
            cases.iter().for_each(visit);
        } else if let Self::Pick(pick) = self {
            pick.cases.iter().flat_map(|case| &case.when).for_each(visit);
        } else if let Self::WaitFor(Awaited::Condition(condition)) = self {
            visit(condition);
        }
    }
}

impl<'a> Playable<'a> {
    /// Those whose values go to the player or the game, in this language.
    pub fn each_shown_value(self, step: StepIx, visit: &mut dyn FnMut(&'a Expr)) {
        let act = &self.step(step).act;
        if let Act::Call(call) = act {
            call.args.iter().for_each(&mut *visit);
            for (_, source) in call.fields.iter().flatten() {
                if let FieldSource::Read(expr) = source {
                    visit(expr);
                }
            }
        }
        for (_, text) in act.facts().texts() {
            markup::each_expression(self.words(text).markup(), visit);
        }
    }

    /// As it starts, in this language.
    pub fn asks(self, step: StepIx) -> Option<Asks> {
        let (act, mut most) = (&self.step(step).act, None);
        let mut note = |expr: &Expr| most = most.max(Asks::of(expr));
        act.each_condition(&mut note);
        self.each_shown_value(step, &mut note);
        if let Act::Set(values) = act {
            values.iter().for_each(|(_, expr)| note(expr));
        }
        most
    }
}
