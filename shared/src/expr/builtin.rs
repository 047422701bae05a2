use crate::value::Type;

/// A function that every project has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Abs,
    Floor,
    Ceil,
    Round,
    Sqrt,
    Pow,
    Min,
    Max,
    Clamp,
    Random,
    If,
    Text,
}

/// Each function with how it is called.
const USAGES: [(Builtin, &str); 12] = [
    (Builtin::Abs, "abs(number)"),
    (Builtin::Floor, "floor(number)"),
    (Builtin::Ceil, "ceil(number)"),
    (Builtin::Round, "round(number)"),
    (Builtin::Sqrt, "sqrt(number)"),
    (Builtin::Pow, "pow(number, power)"),
    (Builtin::Min, "min(number, number, …)"),
    (Builtin::Max, "max(number, number, …)"),
    (Builtin::Clamp, "clamp(number, lowest, highest)"),
    (Builtin::Random, "random() or random(lowest, highest)"),
    (Builtin::If, "if(condition, a, b), with a and b of one type"),
    (Builtin::Text, "text(value)"),
];

fn name_in(usage: &str) -> &str {
    usage.split('(').next().unwrap_or(usage)
}

impl Builtin {
    pub fn names() -> impl Iterator<Item = &'static str> {
        USAGES.into_iter().map(|(_, usage)| name_in(usage))
    }

    pub fn named(name: &str) -> Option<Self> {
        let found = USAGES.into_iter().find(|(_, usage)| name_in(usage) == name);
        found.map(|(builtin, _)| builtin)
    }

    pub fn usage(self) -> &'static str {
        let found = USAGES.into_iter().find(|(builtin, _)| *builtin == self);
        found.map_or("", |(_, usage)| usage)
    }

    /// The type of the result, if the function takes such arguments.
    pub(super) fn result(self, args: &[Type]) -> Option<Type> {
        let count_fits = match (self, args) {
            (Self::If, [Type::Bool, a, b]) => return (a == b).then_some(*a),
            (Self::Text, [_]) => return Some(Type::Text),
            (Self::If | Self::Text, _) => false,
            (Self::Abs | Self::Floor | Self::Ceil | Self::Round | Self::Sqrt, _) => args.len() == 1,
            (Self::Pow, _) => args.len() == 2,
            (Self::Min | Self::Max, _) => !args.is_empty(),
            (Self::Clamp, _) => args.len() == 3,
            (Self::Random, _) => matches!(args.len(), 0 | 2),
        };
        (count_fits && args.iter().all(|arg| *arg == Type::Number)).then_some(Type::Number)
    }
}
