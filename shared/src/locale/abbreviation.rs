//! Whether a full stop ends an abbreviation, rather than a sentence.

use super::{cldr, language, look_up};

/// Titles, ranks and the like, which stand before names and which the CLDR's lists often lack.
const TITLES: &str = "adm adv alb arq atty av avda avv brig capt cdre cmte col comdr cte dña doc doç dott dra \
    dott.ssa eng esq fam gen gov gral hon ifj ing inż insp kand kapt kol lic lieut maj mej messrs mevr mlle mme \
    özv pani plut por ppor pres prof profa prof.ssa rag rev sen sierż sig sra sres srta sta ste sto supt ul \
    акад вул ген гр доц им кап пер пос пров проф тов ул";
/// Languages that write an ordinal number with a full stop: `am 3. Mai`.
const DOTTED_ORDINALS: &str = "bs cs da de et fi fo hr hu is lv nb nn no pl sk sl sr tr";
/// Words with no vowel that are said as they are written.
const NOISES: &str = "brr grr hm hmm hmph mm mmm pff pfft psst sh shh shhh tsk zzz";

fn lists(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// `word` stands before the full stop, and `following` after it and its spaces.
pub fn is_abbreviation(word: &str, following: &str, locale: &str) -> bool {
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    // An elided article is no part of it, as in `l'Avv.`, but the end of `don't` is.
    let elided = word.rsplit_once(['\'', '’']).filter(|(_, rest)| rest.chars().count() > 2);
    let word = elided.map_or(word, |(_, rest)| rest);
    let (letters, lower) = (word.chars().count(), word.to_lowercase());
    if word.chars().all(|c| c.is_ascii_digit()) {
        let is_ordinal = lists(DOTTED_ORDINALS, &language(locale).to_lowercase());
        return is_ordinal && (1..=2).contains(&letters);
    } else if !word.ends_with(|c: char| c.is_lowercase() || c.is_uppercase()) {
        return false;
    }
    let has_no_vowel =
        lower.chars().all(|c| "bcdfghjklmnpqrstvwxzčćłńňřśšźżžбвгджзклмнпрстфхцчшщ".contains(c));
    let is_dotted =
        word.contains('.') && word.split('.').all(|part| (1..=4).contains(&part.chars().count()));
    let is_initial = letters == 1 && word != "I";
    let is_counter = letters <= 4 && word.starts_with(char::is_uppercase);
    // Spanish doubles the initials of a plural: `EE. UU.`
    let is_doubled = matches!(word.as_bytes(), [a, b] if a == b && a.is_ascii_uppercase());
    is_initial
        || is_doubled
        || is_dotted
        || (has_no_vowel && letters <= 4 && !lists(NOISES, &lower))
        || following.starts_with(char::is_lowercase)
        || (is_counter && following.starts_with(|c: char| c.is_ascii_digit()))
        || lists(TITLES, &lower)
        || look_up(cldr::ABBREVIATIONS, locale).is_some_and(|listed| lists(listed, word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_abbreviations_from_the_ends_of_sentences() {
        for word in [
            "Dr", "(Mrs", "Capt", "J", "U.S", "e.g", "Sgt", "Prof", "Mme", "EE", "l'Avv", "mevr",
            "inż", "św",
        ] {
            assert!(is_abbreviation(word, "Vane", "en"), "{word}");
        }
        for word in
            ["rain", "Vane", "I", "Hmm", "1999", "Wait..", "", "No", "来た", "don't", "I'll"]
        {
            assert!(!is_abbreviation(word, "Then", "en"), "{word}");
        }
        assert!(is_abbreviation("No", "5", "en") && is_abbreviation("approx", "ten", "en"));
        assert!(is_abbreviation("3", "Mai", "de-AT") && !is_abbreviation("3", "May", "en"));
        assert!(is_abbreviation("evtl", "Regen", "de") && is_abbreviation("г", "Москва", "ru"));
    }
}
