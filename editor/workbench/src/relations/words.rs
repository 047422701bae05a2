//! Times in an artist's words.

use cuewire_shared::Time;
use cuewire_shared::time_expr::{Edge, Sign, Term, TimeExpr, TimeRef};
use cuewire_tools::scene::diagram::TimeField;

/// To the millisecond: `3.55 s`.
pub fn seconds(time: Time) -> String {
    format!("{} s", (time.as_secs_f64() * 1000.0).round() / 1000.0 + 0.0)
}

pub fn time(time: &TimeRef) -> String {
    let name = &time.name;
    match time.edge {
        Some(Edge::Start) => format!("the start of “{name}”"),
        Some(Edge::End) => format!("the end of “{name}”"),
        Some(Edge::Duration) => format!("the length of “{name}”"),
        None => format!("the timing “{name}”"),
    }
}

pub fn expr(sum: &TimeExpr) -> String {
    let terms = sum.terms.iter().enumerate().map(|(place, (sign, term))| {
        let sign = match (place, sign) {
            (0, Sign::Plus) => "",
            (0, Sign::Minus) => "−",
            (_, Sign::Plus) => " + ",
            (_, Sign::Minus) => " − ",
        };
        let term = match term {
            Term::Amount(amount) => seconds(*amount),
            Term::Ref(read) => time(read),
            Term::Max(options) => {
                let options: Vec<_> = options.iter().map(expr).collect();
                format!("the later of {}", options.join(" and "))
            }
        };
        format!("{sign}{term}")
    });
    terms.collect()
}

/// As in "ends at the start of “blast”".
pub fn field(field: TimeField, value: &TimeExpr) -> String {
    format!("{} {}", field.label(), expr(value))
}
