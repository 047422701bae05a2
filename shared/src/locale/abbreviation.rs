//! Whether a full stop ends an abbreviation, rather than a sentence.

use super::{cldr, language, look_up};

/// Titles and ranks, which stand before names in any language and which the CLDR's lists often lack.
const TITLES: &str = "Adm Atty Avv Brig Capt Cdre Col Comdr Cte Dña Doc Dott Dra Eng Esq Gen Gov Hon \
    Ing Insp Lic Lieut Maj Messrs Mevr Mlle Mme Pres Prof Profa Rev Sen Sig Sra Sres Srta Sta Ste Supt \
    Тов Проф Акад";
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
    let (letters, lower) = (word.chars().count(), word.to_lowercase());
    if word.chars().all(|c| c.is_ascii_digit()) {
        let is_ordinal = lists(DOTTED_ORDINALS, &language(locale).to_lowercase());
        return is_ordinal && (1..=2).contains(&letters);
    } else if !word.ends_with(|c: char| c.is_lowercase() || c.is_uppercase()) {
        return false;
    }
    let has_no_vowel =
        lower.chars().all(|c| "bcdfghjklmnpqrstvwxzбвгджзклмнпрстфхцчшщ".contains(c));
    let is_dotted =
        word.contains('.') && word.split('.').all(|part| (1..=4).contains(&part.chars().count()));
    let is_initial = letters == 1 && word != "I";
    let is_counter = letters <= 4 && word.starts_with(char::is_uppercase);
    is_initial
        || is_dotted
        || (has_no_vowel && letters <= 4 && !lists(NOISES, &lower))
        || following.starts_with(char::is_lowercase)
        || (is_counter && following.starts_with(|c: char| c.is_ascii_digit()))
        || lists(TITLES, word)
        || (lower == "prof" || lower == "ing")
        || look_up(cldr::ABBREVIATIONS, locale).is_some_and(|listed| lists(listed, word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_abbreviations_from_the_ends_of_sentences() {
        for word in ["Dr", "(Mrs", "Capt", "J", "U.S", "e.g", "Sgt", "Prof", "Mme"] {
            assert!(is_abbreviation(word, "Vane", "en"), "{word}");
        }
        for word in ["rain", "Vane", "I", "Hmm", "1999", "Wait..", "", "No", "来た"] {
            assert!(!is_abbreviation(word, "Then", "en"), "{word}");
        }
        assert!(is_abbreviation("No", "5", "en") && is_abbreviation("approx", "ten", "en"));
        assert!(is_abbreviation("3", "Mai", "de-AT") && !is_abbreviation("3", "May", "en"));
        assert!(is_abbreviation("evtl", "Regen", "de") && is_abbreviation("г", "Москва", "ru"));
    }
}
