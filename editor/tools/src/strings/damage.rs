//! What a trip through other programs does to a text, and how to know it.

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Mistake, markup};
use encoding_rs::{MACINTOSH, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use super::alphabet::{Alphabet, Letter};
use super::decode::SAVE_AS_UTF_8;
use super::matching::Index;
use super::{Row, refusal};
use crate::files::csv::looks_like_value;

/// A text without what such a trip may change, though nobody has touched it.
pub(super) fn words(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\0', '\u{4}'], "");
    if text.is_ascii() { text.trim_ascii().to_owned() } else { text.trim_ascii().nfc().collect() }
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
fn has_lost_letters(text: &str, source: &str, alphabet: Option<Alphabet>) -> bool {
    if !text.contains('?') {
        return false;
    }
    let count = |text: &str, is_one: fn(char) -> bool| text.chars().filter(|c| is_one(*c)).count();
    let (text, source) = (markup::plain(text), markup::plain(source));
    let marks = count(&text, |c| c == '?').saturating_sub(count(&source, |c| c == '?'));
    let is_in_a_word =
        |text: &str| text.split('?').skip(1).any(|rest| rest.starts_with(char::is_lowercase));
    // `Cze?? przyjacielu`. In a language that loses no letter, that is only an excited question.
    let is_in_a_sentence = |text: &str| {
        let goes_on = |rest: &str| {
            rest.trim_start_matches(' ')
                .starts_with(|c: char| c.is_lowercase() || ",;:".contains(c))
                || rest.starts_with('.') && !rest.starts_with("..")
        };
        text.split('?').skip(1).any(goes_on)
    };
    let ends_a_word = || {
        let is_odd = is_in_a_sentence(&text) && !is_in_a_sentence(&source)
            || text.contains("??") && !source.contains('?');
        is_odd && alphabet.is_some_and(Alphabet::is_beyond_ansi)
    };
    let is_suspect = (marks > 1 && marks >= count(&text, char::is_alphabetic))
        || (marks > 0 && (is_in_a_word(&text) && !is_in_a_word(&source) || ends_a_word()));
    // One letter from outside that encoding shows that none was lost.
    is_suspect && !WINDOWS_1252.encode(&text).2
}

/// What a program leaves for a byte that it cannot read.
fn is_unread_byte(c: char) -> bool {
    matches!(c, char::REPLACEMENT_CHARACTER | '\u{80}'..='\u{9f}')
}

/// Whether some program has opened UTF-8 in an old code page, and made `Ã¼` of `ü`.
fn is_mojibake(text: &str, alphabet: Alphabet) -> bool {
    // `Spaß…` is such a pair too, but for nothing that German is written with.
    let is_likely = |c: char| match alphabet.letter(c) {
        Letter::Own => !c.is_ascii(),
        Letter::Borrowed => !c.is_ascii() && c.is_lowercase(),
        Letter::Foreign => matches!(c, '\u{a0}'..='\u{bf}' | '\u{2010}'..='\u{20ac}'),
    };
    [WINDOWS_1252, WINDOWS_1250, WINDOWS_1251, MACINTOSH].into_iter().any(|page| {
        let (bytes, _, is_beyond) = page.encode(text);
        !is_beyond && str::from_utf8(&bytes).is_ok_and(|meant| meant.chars().any(is_likely))
    })
}

/// Why a translation is no longer what its translator wrote, if that shows.
pub(super) fn of(text: &str, source: &str, alphabet: Option<Alphabet>) -> Option<Mistake> {
    let is_garbled = || {
        text.chars().any(|c| is_unread_byte(c) && !source.contains(c))
            || text != source && alphabet.is_some_and(|alphabet| is_mojibake(text, alphabet))
    };
    if is_formula_error(text, source) {
        let cause = format!("the spreadsheet has made `{text}` of it");
        Some(Mistake::new(cause, "type it again, with a ' in front"))
    } else if has_lost_letters(text, source, alphabet) {
        let cause = "its letters have become `?`, as when a file is saved as ANSI";
        Some(Mistake::new(
            cause,
            "save the original as CSV UTF-8; if it is meant so, type it in the editor",
        ))
    } else if !text.is_ascii() && is_garbled() {
        let cause = "its letters are garbled, as when a file is opened in the wrong encoding";
        Some(Mistake::new(cause, "go back to the original, and open and save it as UTF-8"))
    } else {
        None
    }
}

/// Whether no one would write `c` between those two.
fn is_out_of_place([before, c, after]: [char; 3], alphabet: Option<Alphabet>) -> bool {
    const IN_WORDS: &str = "’‘´·–—…\u{a0}\u{ad}";
    const NEVER_BY_A_WORD: &str = "§†‡¤¢¥¦¨¬¯¶¸˜‰¹";
    const NEVER_AFTER_A_WORD: &str = "‚„¡¿";
    let (follows, leads) = (before.is_ascii_alphabetic(), after.is_ascii_alphabetic());
    match alphabet.map(|alphabet| alphabet.letter(c)) {
        _ if is_unread_byte(c) => true,
        Some(Letter::Own) => false,
        Some(Letter::Foreign) if c.is_alphabetic() => !"ºªµ".contains(c),
        _ if c.is_alphabetic() => {
            c.is_uppercase() && (before.is_lowercase() || follows && after.is_lowercase())
        }
        _ => {
            follows && leads && c < '\u{3000}' && !IN_WORDS.contains(c)
                || (follows || leads) && NEVER_BY_A_WORD.contains(c)
                || follows && NEVER_AFTER_A_WORD.contains(c)
        }
    }
}

/// Judges a guessed encoding by the text that it gives. A row with a character that is out of
/// place gets a fault. If most are, the rows that look right are wrong too, so the file is refused.
pub(super) fn check_guess(
    rows: &mut [Row],
    index: &Index<'_>,
    encoding: &str,
    locale: &str,
) -> Outcome<()> {
    let alphabet = Alphabet::of(locale);
    let (mut own, mut misplaced, mut first) = (0, 0, None);
    for row in rows.iter_mut().filter(|row| !row.text.is_ascii()) {
        let source = index.find(&row.id).map_or("", |entry| entry.source.as_str());
        let text: Vec<_> = format!(" {} ", row.text).nfc().collect();
        for around in text.windows(3).filter(|w| !w[1].is_ascii() && !source.contains(w[1])) {
            let c = around[1];
            own += usize::from(alphabet.is_some_and(|alphabet| alphabet.letter(c) == Letter::Own));
            if is_out_of_place([around[0], c, around[2]], alphabet) {
                misplaced += 1;
                let cause = || {
                    format!(
                        "read as {encoding}, it has `{}`, which is out of place in {locale}",
                        c.escape_debug()
                    )
                };
                row.fault.get_or_insert_with(|| Mistake::new(cause(), SAVE_AS_UTF_8));
                first.get_or_insert_with(|| (row.line, cause()));
            }
        }
    }
    first.filter(|_| misplaced >= own).map_or(Ok(()), |(line, cause)| {
        Err(refusal(
            Some(line),
            format!("the file does not name its encoding; {cause}"),
            SAVE_AS_UTF_8,
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lost_letters_are_told_from_questions() {
        for text in ["??????, ??????.", "[b]?????[/b] {gold}.", "Dzie? dobry, ma?y."] {
            assert!(has_lost_letters(text, "Hello, traveller.", None), "{text}");
        }
        for (text, source) in
            [("Quoi ???", "What?"), ("???", "???"), ("Что???", "Eh"), ("Ja? Nein?", "Well")]
        {
            assert!(!has_lost_letters(text, source, None), "{text}");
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
