//! Values of variables that would make a condition hold, or fail. These are guesses: whoever asks
//! plays the take to find out.

use cuewire_shared::Value;
use cuewire_shared::doc::{Name, Table};
use cuewire_shared::expr::{Expr, Operator, World};

/// An `and` of many `or`s has more ways than are worth trying.
const MOST_WAYS: usize = 16;
/// For a number in a sum that cannot be solved: far enough to tip it.
const FAR: f64 = 1000.0;

/// Variables to set together.
pub type Way = Vec<(Name, Value)>;

/// `now` holds the variables as they are when the condition is read.
pub fn ways_to(condition: &Expr, wanted: bool, now: &Table<Value>) -> Vec<Way> {
    let mut ways = match condition {
        Expr::Variable(name) => vec![vec![(Name(name.clone()), wanted.into())]],
        Expr::Not(inner) => ways_to(inner, !wanted, now),
        Expr::Chain(first, rest) => match &rest[..] {
            [(joint @ (Operator::And | Operator::Or), _), ..] => {
                let parts = std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
                let parts = parts.map(|part| ways_to(part, wanted, now));
                if (*joint == Operator::And) == wanted {
                    all_of(parts)
                } else {
                    parts.flatten().collect()
                }
            }
            [(operator, second)] => {
                let mut ways = compare(first, second, now, |a, b| holds(a, *operator, b) == wanted);
                ways.extend(compare(second, first, now, |b, a| holds(a, *operator, b) == wanted));
                ways
            }
            _ => Vec::new(),
        },
        _ => Vec::new(),
    };
    ways.truncate(MOST_WAYS);
    ways
}

fn all_of(parts: impl Iterator<Item = Vec<Way>>) -> Vec<Way> {
    parts.filter(|part| !part.is_empty()).fold(vec![Vec::new()], |so_far, part| {
        // Both orders, since two bounds on one variable are met only by the tighter one's value.
        let pairs = so_far.iter().flat_map(|a| part.iter().flat_map(move |b| [[a, b], [b, a]]));
        let mut ways: Vec<Way> = Vec::new();
        for pair in pairs {
            let way: Table<Value> = pair.into_iter().flatten().cloned().collect();
            let way = Vec::from_iter(way);
            if !ways.contains(&way) && ways.len() < MOST_WAYS {
                ways.push(way);
            }
        }
        ways
    })
}

/// A world with variables and nothing else, for expressions that read nothing else.
struct Variables<'a>(&'a Table<Value>);

impl World for Variables<'_> {
    fn variable(&self, name: &str) -> Value {
        self.0.get(name).cloned().unwrap_or(false.into())
    }

    fn visits(&self, _: &str) -> u64 {
        0
    }

    fn random(&mut self) -> f64 {
        0.0
    }

    fn supplied(&mut self, _: &str, _: &[Value]) -> Value {
        false.into()
    }

    fn no_result(&mut self) {}
}

fn holds(a: &Value, operator: Operator, b: &Value) -> bool {
    let [a, b] = [a, b].map(|value| Expr::Literal(value.clone()));
    Expr::Chain(a.into(), vec![(operator, b)]).holds(&mut Variables(&Table::default()))
}

/// Whether it is one value, so that the other side can be solved for.
fn is_plain(expr: &Expr, now: &Table<Value>) -> bool {
    match expr {
        Expr::Literal(_) => true,
        Expr::Variable(name) => now.contains_key(name),
        Expr::Negate(inner) => is_plain(inner, now),
        _ => false,
    }
}

/// Ways to change `own` so that it `fits` the other side.
fn compare(
    own: &Expr,
    other: &Expr,
    now: &Table<Value>,
    fits: impl Fn(&Value, &Value) -> bool,
) -> Vec<Way> {
    let other = is_plain(other, now).then(|| other.eval(&mut Variables(now)));
    let (Expr::Variable(name), Some(other)) = (own, other) else {
        let far = |name: Name| [FAR, 0.0, -FAR].map(|far| vec![(name.clone(), far.into())]);
        return variables_in(own).into_iter().flat_map(far).collect();
    };
    let near: Vec<Value> = match &other {
        Value::Number(number) => [*number, number + 1.0, number - 1.0].map(Value::from).into(),
        Value::Bool(flag) => vec![(*flag).into(), (!flag).into()],
        _ => vec![other.clone(), "".into(), "other".into()],
    };
    let fitting = near.into_iter().find(|value| fits(value, &other));
    fitting.map(|value| vec![(Name(name.clone()), value)]).into_iter().collect()
}

fn variables_in(expr: &Expr) -> Vec<Name> {
    match expr {
        Expr::Variable(name) => vec![Name(name.clone())],
        Expr::Not(inner) | Expr::Negate(inner) => variables_in(inner),
        Expr::Chain(first, rest) => {
            rest.iter().map(|(_, part)| part).chain([&**first]).flat_map(variables_in).collect()
        }
        Expr::Builtin(_, args) => args.iter().flat_map(variables_in).collect(),
        Expr::Literal(_) | Expr::Visits(_) | Expr::Supplied(..) => Vec::new(),
    }
}
