//! Amounts of time as people type them: `1500`, `250ms`, `1.5s`.

use crate::{Mistake, Time, limits};

const HINT: &str = "write an amount as 1500, 250ms or 1.5s";

/// Reads one amount. A bare number is milliseconds; the unit may be spaced or in capitals.
pub fn parse(text: &str) -> Result<Time, Mistake> {
    let text = text.trim();
    let number_end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let (number, unit) = text.split_at(number_end);
    if unit.starts_with(',') {
        return Err(decimal_comma(text));
    }
    let not_an_amount = || Mistake::new(format!("`{text}` is not an amount of time"), HINT);
    let micros_per_unit = match unit.trim_start() {
        unit if unit.is_empty() || unit.eq_ignore_ascii_case("ms") => 1e3,
        unit if unit.eq_ignore_ascii_case("s") => 1e6,
        _ => return Err(not_an_amount()),
    };
    let number: f64 = number.parse().map_err(|_| not_an_amount())?;
    if unit.is_empty() && number.fract() != 0.0 {
        let hint = format!("did you mean `{text}s`? A bare number is whole milliseconds");
        return Err(Mistake::new(format!("`{text}` has no unit"), hint));
    }
    let time = Time::from_micros((number * micros_per_unit).round() as i64);
    if time > limits::TIME {
        return Err(Mistake::new(
            format!("`{text}` is longer than 1,000 hours"),
            "check the unit: a bare number is milliseconds",
        ));
    }
    Ok(time)
}

pub(crate) fn decimal_comma(text: &str) -> Mistake {
    Mistake::new(
        format!("`{text}` has a comma in a number"),
        "write decimals with a point, as in 1.5s, and thousands with nothing, as in 1500",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        for text in ["1500", "1500ms", "1.5s", " 1.5 S ", "1500 MS"] {
            assert_eq!(parse(text), Ok(Time::from_millis(1500)), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_an_amount() {
        for text in ["", "s", "2 parsecs", "1.5", "1.2.3s", "-1s", "NaN", "3600001s"] {
            assert!(parse(text).is_err(), "{text}");
        }
        assert!(parse("1,5s").unwrap_err().hint.contains("point"));
    }

    #[test]
    fn reads_what_time_prints() {
        for micros in [0, 1, 999, 250_000, 1_000_000, 1_000_001, 3_599_999_999_999] {
            let time = Time::from_micros(micros);
            assert_eq!(parse(&time.to_string()), Ok(time));
        }
    }
}
