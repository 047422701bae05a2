//! Writes CSV for spreadsheets, which must take no cell for a formula.

/// Excel takes a file for UTF-8 only if it starts with this.
pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// Apostrophes count for nothing here, so that a text which has its own gets one more.
fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// A cell as it was before [`write_row`] guarded it.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}

pub fn write_row(out: &mut String, cells: &[&str], delimiter: &str) {
    let cells = cells.iter().map(|cell| {
        let guard = if looks_like_formula(cell) { "'" } else { "" };
        // Every delimiter, since a spreadsheet may split at its own.
        if cell.contains([',', ';', '\t', '"', '\n', '\r']) {
            format!("\"{guard}{}\"", cell.replace('"', "\"\""))
        } else {
            format!("{guard}{cell}")
        }
    });
    *out += &cells.collect::<Vec<_>>().join(delimiter);
    *out += "\r\n";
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
}
