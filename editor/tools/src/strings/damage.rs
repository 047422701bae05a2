//! What a trip through other programs does to a text, and how to know it.

use cuewire_shared::{Mistake, markup};
use unicode_normalization::UnicodeNormalization;

use crate::files::csv::looks_like_value;

/// A text without what such a trip may change, though nobody has touched it.
pub(super) fn words(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\u{4}'], "");
    text.trim_ascii().nfc().collect()
}

/// Whether `returned` is what a spreadsheet saves for the text `sent`: `7` for `007`.
pub(super) fn is_respelt(sent: &str, returned: &str) -> bool {
    let (sent, returned) = (sent.trim(), returned.trim());
    if !looks_like_value(sent) {
        return false;
    }
    let number = |text: &str| text.trim_end_matches('%').replace(',', ".").parse::<f64>().ok();
    let parts = |text: &str| -> Vec<u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
    };
    match (number(sent), number(returned)) {
        (Some(own), Some(theirs)) => own == theirs || sent.replace([',', '.'], "") == returned,
        // A time gains its seconds, and a date its year.
        _ if sent.contains([':', '/']) => {
            let (sent, returned) = (parts(sent), parts(returned));
            returned.len() == sent.len() + 1 && returned.starts_with(&sent)
        }
        _ => sent.eq_ignore_ascii_case(returned),
    }
}

/// Whether a file's source column still says what the project's text does.
pub(super) fn is_same_source(sent: &str, returned: &str) -> bool {
    let [a, b] = [sent, returned].map(words);
    a.trim_matches('"').split_whitespace().eq(b.trim_matches('"').split_whitespace())
        || is_respelt(sent, returned)
        || is_formula_error(returned, sent)
}

/// Spreadsheets name their errors in their own language, so these go by shape: `#NAME?`,
/// `#¿NOMBRE?`, `#Н/Д`, and LibreOffice's `Err:509` or `Fehler:509`.
fn is_formula_error(text: &str, source: &str) -> bool {
    let text = text.trim();
    if let Some(name) = text.strip_prefix('#') {
        let is_part = |c: char| c.is_uppercase() || c.is_ascii_digit() || "/_.?!¿¡".contains(c);
        let is_hashtag =
            source.strip_prefix('#').is_some_and(|s| s.starts_with(char::is_alphabetic));
        return !is_hashtag && name.contains(char::is_uppercase) && name.chars().all(is_part);
    }
    text.split_once(':').is_some_and(|(word, code)| {
        let is_word = !word.is_empty() && word.trim_end().chars().all(char::is_alphabetic);
        is_word
            && code.parse().is_ok_and(|code: u16| (500..600).contains(&code))
            && !source.contains(code)
    })
}

/// Saving as Windows-1252 turns each letter that it lacks into a question mark.
fn has_lost_letters(text: &str, source: &str) -> bool {
    let count = |text: &str, is_one: fn(char) -> bool| text.chars().filter(|c| is_one(*c)).count();
    let (text, source) = (markup::plain(text), markup::plain(source));
    let marks = count(&text, |c| c == '?').saturating_sub(count(&source, |c| c == '?'));
    let is_in_a_word =
        |text: &str| text.split('?').skip(1).any(|rest| rest.starts_with(char::is_lowercase));
    let is_suspect = (marks > 1 && marks >= count(&text, char::is_alphabetic))
        || (marks > 0 && is_in_a_word(&text) && !is_in_a_word(&source));
    // One letter from outside that encoding shows that none was lost.
    is_suspect && !encoding_rs::WINDOWS_1252.encode(&text).2
}

/// Why a translation is no longer what its translator wrote, if that shows.
pub(super) fn of(text: &str, source: &str) -> Option<Mistake> {
    if is_formula_error(text, source) {
        let cause = format!("the spreadsheet has made `{text}` of it");
        Some(Mistake::new(cause, "type it again, with a ' in front"))
    } else if has_lost_letters(text, source) {
        let cause = "its letters have become `?`, as when a file is saved as ANSI";
        Some(Mistake::new(cause, "save the original as CSV UTF-8"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lost_letters_are_told_from_questions() {
        for text in ["??????, ??????.", "[b]?????[/b] {gold}.", "Dzie? dobry, ma?y."] {
            assert!(has_lost_letters(text, "Hello, traveller."), "{text}");
        }
        for (text, source) in
            [("Quoi ???", "What?"), ("???", "???"), ("Что???", "Eh"), ("Ja? Nein?", "Well")]
        {
            assert!(!has_lost_letters(text, source), "{text}");
        }
    }

    #[test]
    fn formula_errors_are_known_in_any_language() {
        let errors =
            "#NAME? #NOM? #¿NOMBRE? #ИМЯ? #¡DIV/0! #N/A #NV #Н/Д #ΟΝΟΜΑ? Err:509 Ошибка:510";
        for text in errors.split(' ').chain(["Err :509"]) {
            assert!(is_formula_error(text, "- Hello"), "{text}");
        }
        for (text, source) in
            [("#1!", "No. 1!"), ("#YOLO", "#blessed"), ("Raum:501", "Room 501"), ("#Nom", "Name")]
        {
            assert!(!is_formula_error(text, source), "{text}");
        }
    }

    #[test]
    fn a_value_in_another_spelling_is_no_new_wording() {
        for (sent, returned) in [
            ("3.", "3"),
            ("007", "7"),
            ("1.50", "1,5"),
            ("1,000", "1000"),
            ("50%", "50.00%"),
            ("1e3", "1.00E+03"),
            ("9:30", "09:30:00 AM"),
            ("1/2", "01/02/26"),
            ("true", "TRUE"),
        ] {
            assert!(is_same_source(sent, returned), "{sent}");
        }
        for (sent, returned) in [("4.", "3"), ("9:30", "9:45"), ("Hi", "HI"), ("7", "007")] {
            assert!(!is_same_source(sent, returned), "{sent}");
        }
    }
}
