//! Commands: their words, and the calls that they add up to.

use cuewire_shared::doc::{DeclaredCall, Table};
use cuewire_shared::value::Type;
use cuewire_shared::{Mistake, Value};

use super::Report;
use super::formula::Formulas;
use super::syntax::{Argument, Command, Expr, Kind, Place, Statement, Unit};

pub fn read(units: Vec<Unit>, place: Place, report: &mut Report) -> Result<Kind, Mistake> {
    let mut args = words(units);
    let Some(first) = args.first() else {
        return Err(Mistake::new("the command is empty", "name it, as in <<fade_in 2>>"));
    };
    let name = match first.spelling.clone() {
        Some(name) => {
            args.remove(0);
            name
        }
        None => {
            let cause = "a call has a fixed name, so this command becomes the call `command`";
            report.warn(
                place,
                cause,
                "have the game run the command that its first argument names",
            );
            "command".to_owned()
        }
    };
    if name == "wait" {
        if let [Argument { value, spelling }] = args.as_slice()
            && let Some(seconds) = seconds(value, spelling.as_deref())
        {
            return Ok(Kind::Wait(seconds));
        }
        let cause = "this wait is no fixed number of seconds, so it becomes the call `wait`";
        report.warn(place, cause, "have the game finish that call when the time is up");
    }
    Ok(Kind::Command(Command { name, args, is_waited: true }))
}

fn seconds(value: &Expr, spelling: Option<&str>) -> Option<f64> {
    let Expr::Value(value) = value else { return None };
    let seconds = value.as_number().or_else(|| spelling?.parse().ok());
    seconds.filter(|seconds| seconds.is_finite() && *seconds >= 0.0)
}

/// Splits at spaces that are outside quotes.
fn words(units: Vec<Unit>) -> Vec<Argument> {
    let (mut words, mut word) = (Vec::new(), Vec::new());
    let (mut in_quotes, mut had_quotes) = (false, false);
    for unit in units {
        match unit {
            Unit::Char('"') => (in_quotes, had_quotes) = (!in_quotes, true),
            Unit::Char(c) if c.is_whitespace() && !in_quotes => {
                words.extend(argument(std::mem::take(&mut word), std::mem::take(&mut had_quotes)));
            }
            _ => word.push(unit),
        }
    }
    words.extend(argument(word, had_quotes));
    words
}

fn argument(word: Vec<Unit>, is_quoted: bool) -> Option<Argument> {
    let (mut parts, mut text) = (Vec::new(), String::new());
    let taken =
        |text: &mut String| (!text.is_empty()).then(|| Expr::Value(std::mem::take(text).into()));
    for unit in word {
        match unit {
            Unit::Char(c) | Unit::Escaped(c) => text.push(c),
            Unit::Expr(expr) => parts.extend(taken(&mut text).into_iter().chain([expr])),
        }
    }
    let (value, spelling) = match (parts.len(), text.is_empty(), is_quoted) {
        (0, _, true) => (Expr::Value(text.into()), None),
        (0, true, false) => return None,
        (0, false, false) => (Expr::Value(bare_value(&text)), Some(text)),
        (1, true, false) => (parts.pop()?, None),
        _ => (Expr::Join(parts.into_iter().chain(taken(&mut text)).collect()), None),
    };
    Some(Argument { value, spelling })
}

/// `+1` and `007` stay texts, since a number would lose what they say.
fn bare_value(word: &str) -> Value {
    let shortest = if word.contains('.') { word.trim_end_matches('0') } else { word };
    let number = Type::Number
        .parse(word)
        .filter(|number| cuewire_shared::expr::literal(number) == shortest.trim_end_matches('.'));
    let flag = || word.parse::<bool>().ok().map(Value::from);
    number.or_else(flag).unwrap_or_else(|| word.into())
}

/// One declaration for each command, which fits all its uses: an argument whose type varies is a
/// text, and one that some use leaves out is optional.
pub fn declare(statements: &[&Statement], formulas: &Formulas) -> Table<DeclaredCall> {
    let mut calls = Table::<DeclaredCall>::default();
    for statement in statements {
        let Kind::Command(Command { name, args, is_waited }) = &statement.kind else { continue };
        let given: Vec<_> = args.iter().map(|arg| formulas.types.of(&arg.value)).collect();
        let first_use = || DeclaredCall { args: given.clone(), ..DeclaredCall::default() };
        let call = calls.get_or_insert_with(name.as_str().into(), first_use);
        let required = given.len().min(call.args.len() - call.optional);
        for (declared, _) in call.args.iter_mut().zip(&given).filter(|(a, b)| **a != **b) {
            *declared = Type::Text;
        }
        call.args.extend(given.iter().skip(call.args.len()));
        call.optional = call.args.len() - required;
        // Most commands take no time, so a take should not dwell on them.
        call.length = call.length.take().or_else(|| is_waited.then(|| "0s".into()));
    }
    calls
}
