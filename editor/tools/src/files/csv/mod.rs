//! CSV for spreadsheets, which must take no text for a formula, a number or a date.

mod read;

pub use read::{Cell, Record, records};

/// Excel takes a file for UTF-8 only if it starts with this.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';
/// A longer whole number comes back as `1.23457E+11`.
const MOST_PLAIN_DIGITS: usize = 11;
/// What may stand beside digits in a number, a time or a date.
const WORDS_IN_VALUES: &str = "e am pm jan january feb february mar march apr april may jun june \
    jul july aug august sep sept september oct october nov november dec december";

/// Whether a spreadsheet would read it as a value, and save it in a spelling of its own.
pub(crate) fn looks_like_value(text: &str) -> bool {
    let text = text.trim();
    let is_one_of =
        |word: &str, words: &str| words.split(' ').any(|w| w.eq_ignore_ascii_case(word));
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.len() > MOST_PLAIN_DIGITS || text.len() > 1 && text.starts_with('0');
    } else if !text.contains(|c: char| c.is_ascii_digit()) {
        return is_one_of(text, "true false");
    }
    let is_sign = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,:/-+%()$€£¥".contains(c);
    text.split(is_sign).all(|word| word.is_empty() || is_one_of(word, WORDS_IN_VALUES))
}

/// Apostrophes and spaces count for nothing here, so that a text which has its own gets one more.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    text.starts_with(['=', '+', '-', '@']) || looks_like_value(text)
}

/// A cell as it was before [`text_cell`] guarded it.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.trim_start_matches(' ').strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// A cell that a spreadsheet keeps as it is.
pub fn text_cell(text: &str) -> String {
    let guard = if needs_guard(text) { "'" } else { "" };
    // Every delimiter, since a spreadsheet may split at its own.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

/// Writes cells that are guarded and quoted already.
pub(crate) fn write_cells(out: &mut String, cells: &[String], delimiter: &str) {
    *out += &cells.join(delimiter);
    *out += "\r\n";
}

pub(crate) fn write_row(out: &mut String, texts: &[&str], delimiter: &str) {
    write_cells(out, &texts.iter().copied().map(text_cell).collect::<Vec<_>>(), delimiter);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_guarded_behind_spaces_and_apostrophes_too() {
        let mut row = String::new();
        write_row(&mut row, &["=1", " +1", "\t@a", "'-b", "'tis", "a, \"b\""], ",");
        assert_eq!(row, "'=1,' +1,\"'\t@a\",''-b,'tis,\"a, \"\"b\"\"\"\r\n");
        assert_eq!(["' +1", "''-b", "'tis"].map(unguarded), [" +1", "'-b", "'tis"]);
    }

    #[test]
    fn what_would_be_respelt_is_guarded_and_nothing_else() {
        for text in
            ["3.", "007", "1.50", "1/2", "10:30", "50%", "(5)", "1e3", "May 5", "true", "'05"]
        {
            let cell = text_cell(text);
            assert_eq!((cell.as_str(), unguarded(&cell)), (format!("'{text}").as_str(), text));
        }
        for text in ["", "0", "42", "'99", "...", "Room 5", "3!", "main.a.1", "line:0e8"] {
            assert_eq!((text_cell(text).as_str(), unguarded(text)), (text, text));
        }
    }
}
