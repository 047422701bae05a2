//! Which form of a word goes with a number, by the Unicode CLDR's rules for each language.

use super::{cldr, look_up};
use crate::Value;

/// Every category that a language can have.
pub const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// One coin, two coins.
    Cardinal,
    /// First, second.
    Ordinal,
}

/// A language's conditions, in the syntax of Unicode Technical Standard #35.
pub struct Rules(&'static str);

impl Rules {
    /// A language that the CLDR lacks, such as a made-up one, counts as English does.
    pub fn of(locale: &str, counting: Counting) -> Self {
        let locale = if look_up(cldr::CARDINAL, locale).is_some() { locale } else { "en" };
        let table = match counting {
            Counting::Cardinal => cldr::CARDINAL,
            Counting::Ordinal => cldr::ORDINAL,
        };
        Self(look_up(table, locale).unwrap_or_default())
    }

    /// Of the number as a placeholder shows it, so that 7.000000000000001 counts as 7.
    pub fn category(&self, number: f64) -> &'static str {
        let shown = Value::Number(number.abs()).to_string();
        let (whole, decimals) = shown.split_once('.').unwrap_or((&shown, ""));
        let is_met = |relation: &str| holds(relation, whole, decimals);
        let mut rules = self.0.split(';').filter_map(|rule| rule.split_once(": "));
        let found =
            rules.find(|(_, rule)| rule.split(" or ").any(|all| all.split(" and ").all(is_met)));
        found.map_or("other", |(category, _)| category)
    }
}

/// Whether a relation such as `n % 100 != 11..19,71` holds for a number with these digits.
fn holds(relation: &str, whole: &str, decimals: &str) -> bool {
    let Some((left, ranges)) = relation.split_once("= ") else { return false };
    let (operand, modulus) = left.split_once(" % ").unwrap_or((left, ""));
    let value = match operand.chars().next() {
        // A range holds whole numbers alone.
        Some('n') if !decimals.is_empty() => None,
        Some('n' | 'i') => Some(value_of(whole)),
        // No zero is shown at the end of the decimals, so each pair is one.
        Some('v' | 'w') => Some(decimals.len() as u64),
        Some('f' | 't') => Some(value_of(decimals)),
        // The exponent of a short form such as "1.2 million".
        _ => Some(0),
    };
    let modulus = modulus.trim_end_matches([' ', '!']).parse::<u64>().ok();
    let value = value.map(|value| modulus.map_or(value, |modulus| value % modulus));
    let is_in = |range: &str| {
        let (low, high) = range.split_once("..").unwrap_or((range, range));
        value.is_some_and(|value| (value_of(low)..=value_of(high)).contains(&value))
    };
    ranges.split(',').any(is_in) != left.ends_with('!')
}

/// A number too long to hold keeps its last digits and stays large, which is all that a rule asks.
fn value_of(digits: &str) -> u64 {
    let (first, last) = digits.split_at(digits.len().saturating_sub(18));
    last.parse().unwrap_or(0) + if first.is_empty() { 0 } else { 10_u64.pow(18) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn categories(locale: &str, counting: Counting, numbers: &[f64]) -> String {
        let rules = Rules::of(locale, counting);
        numbers.iter().map(|n| rules.category(*n)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_language_counts_its_own_way() {
        for (locale, numbers, expected) in [
            ("en", &[0.0, 1.0, -1.0, 1.5, 1e300][..], "other one one other other"),
            ("fr-CA", &[0.0, 1.5, 2.0], "one one other"),
            ("pt_BR", &[0.0], "one"),
            ("pt-PT", &[0.0], "other"),
            ("ru", &[1.0, 3.0, 11.0, 21.0, 112.0, 1.5], "one few many one many other"),
            ("pl", &[1.0, 22.0, 21.0], "one few many"),
            ("ar", &[0.0, 1.0, 2.0, 3.0, 11.0, 100.0], "zero one two few many other"),
            ("ar", &[103.0, 111.0], "few many"),
            ("lt", &[22.0, 111.0, 121.0], "few other one"),
            ("be", &[22.0, 111.0, 25.0], "few many many"),
            ("ro", &[1.0, 20.0, 102.0], "one other few"),
            ("lv", &[112.0], "zero"),
            ("lt", &[2.5, 21.5], "many many"),
            ("ar", &[3.5, 11.5], "other other"),
            ("be", &[1.5, 2.5], "other other"),
            ("lv", &[0.5, 0.1, 10.11], "other one zero"),
            ("br", &[23.0, 1e6, 71.0], "few many other"),
            ("es", &[1e6, 1e21, 1_000_001.0], "many many other"),
            ("is", &[21.0, 0.1, 11.0], "one one other"),
            ("ru", &[100.0 * 0.07, 0.1 * 3.0 / 0.3], "many one"),
            ("he", &[2.0, 20.0], "two other"),
            ("zh-Hans", &[1.0], "other"),
            ("elvish", &[1.0, 2.0], "one other"),
        ] {
            assert_eq!(categories(locale, Counting::Cardinal, numbers), expected, "{locale}");
        }
        let places = [1.0, 2.0, 3.0, 11.0, 22.0, 113.0];
        assert_eq!(categories("en", Counting::Ordinal, &places), "one two few other two other");
        assert_eq!(categories("de", Counting::Ordinal, &[1.0]), "other");
    }
}
