//! Which form of a word goes with a number, by the Unicode CLDR's rules for each language.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

/// Every category that a language can have.
pub const CATEGORIES: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// One coin, two coins.
    Cardinal,
    /// First, second.
    Ordinal,
}

pub struct Rules(Option<PluralRules>, Counting);

/// The cardinal rules that ask whether a number's last digits are in a range. The library asks
/// that of the whole number, and so gets Arabic 103 and Lithuanian 22 wrong.
fn by_last_digits(language: &str, number: u64) -> Option<&'static str> {
    let (last, last_two) = (number % 10, number % 100);
    let is_teen = (11..=19).contains(&last_two);
    Some(match (language, last, last_two) {
        ("ar" | "ars", _, 3..=10) => "few",
        ("ar" | "ars", _, 11..) => "many",
        ("be", 2..=4, _) | ("lt", 2.., _) if !is_teen => "few",
        ("be" | "lt", 1, _) if !is_teen => "one",
        ("be", ..) => "many",
        ("lt", ..) => "other",
        ("lv" | "prg", ..) if is_teen => "zero",
        ("ro" | "mo", _, 1..=19) if number > 1 => "few",
        ("mt", _, 3..=10) => "few",
        ("mt", ..) if is_teen => "many",
        _ => return None,
    })
}

impl Rules {
    /// A language that the CLDR lacks, such as a made-up one, counts as English does.
    pub fn of(locale: &str, counting: Counting) -> Self {
        let kind = match counting {
            Counting::Cardinal => PluralRuleType::CARDINAL,
            Counting::Ordinal => PluralRuleType::ORDINAL,
        };
        let create = |code: &str, kind| {
            PluralRules::create(code.parse::<LanguageIdentifier>().ok()?, kind).ok()
        };
        let language = locale.split(['-', '_']).next().unwrap_or(locale);
        let is_known = create(language, PluralRuleType::CARDINAL).is_some();
        let codes = [locale, if is_known { language } else { "en" }];
        Self(codes.into_iter().find_map(|code| create(code, kind)), counting)
    }

    pub fn category(&self, number: f64) -> &'static str {
        let Some(rules) = &self.0 else { return "other" };
        let is_whole = number.fract() == 0.0 && self.1 == Counting::Cardinal;
        let language = rules.get_locale().language;
        let corrected = by_last_digits(language.as_str(), number.abs() as u64).filter(|_| is_whole);
        if let Some(category) = corrected {
            return category;
        }
        match rules.select(number.abs().to_string().as_str()) {
            Ok(PluralCategory::ZERO) => "zero",
            Ok(PluralCategory::ONE) => "one",
            Ok(PluralCategory::TWO) => "two",
            Ok(PluralCategory::FEW) => "few",
            // The tables still give Hebrew a form for round tens, which the CLDR has withdrawn.
            Ok(PluralCategory::MANY) if language != "he" => "many",
            _ => "other",
        }
    }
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
