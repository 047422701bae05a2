//! The encodings in which translators' programs save.

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, file};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::{language, refusal};

/// Those for which Excel's plain CSV is Windows-1252. For any other it is another code page,
/// which would read as the wrong letters with no sign of it.
const WESTERN: &[&str] = &[
    "af", "br", "ca", "da", "de", "en", "es", "eu", "fi", "fil", "fo", "fr", "fy", "ga", "gd",
    "gl", "id", "is", "it", "lb", "ms", "nb", "nl", "nn", "no", "oc", "pt", "sv", "sw", "tl",
];
const SAVE_AS_UTF_8: &str = "save it again as UTF-8; Excel calls that \"CSV UTF-8\"";

/// The text, with LF for every line end.
pub(super) fn decode(bytes: &[u8], locale: &str) -> Outcome<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(refusal(None, "the file is a workbook or an archive", "save the sheet as CSV"));
    }
    let text = match file::decode(bytes) {
        Err(error) if error.code == Code::Syntax && error.line.is_some() => {
            let encoding = declared(bytes).or_else(|| guessed(bytes, locale));
            let text =
                encoding.and_then(|e| e.decode_without_bom_handling_and_without_replacement(bytes));
            let cause = format!("the file is not UTF-8, and its {locale} letters cannot be told");
            text.ok_or_else(|| refusal(error.line, cause, SAVE_AS_UTF_8))?.into_owned()
        }
        decoded => decoded?,
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    if text.trim().is_empty() {
        return Err(refusal(None, "the file is empty", "ask for it again"));
    } else if text.contains('\0') {
        return Err(refusal(None, "the file is not text", "import a CSV or a PO file"));
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// What a PO file's header names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(bytes);
    let (_, rest) = text.split_once("\"Content-Type: text/plain; charset=")?;
    Encoding::for_label(rest.split(['\\', '"']).next()?.as_bytes()).filter(|e| *e != UTF_8)
}

fn guessed(bytes: &[u8], locale: &str) -> Option<&'static Encoding> {
    // Chance seldom makes a UTF-8 letter, so a file with many of them is damaged UTF-8.
    let (letters, strays) = bytes.utf8_chunks().fold((0, 0), |(letters, strays), chunk| {
        let own = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        (letters + own, strays + usize::from(!chunk.invalid().is_empty()))
    });
    (letters < strays && WESTERN.contains(&language(locale).as_str())).then_some(WINDOWS_1252)
}
