//! Gettext's PO. It is read here because a report needs each entry's line.

use cuewire_shared::Mistake;
use cuewire_shared::diagnostic::Outcome;

use super::{Returned, Review, Row, refusal};

const ESCAPES: [(char, char); 9] = [
    ('\\', '\\'),
    ('"', '"'),
    ('n', '\n'),
    ('t', '\t'),
    ('r', '\r'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('f', '\x0c'),
    ('v', '\x0b'),
];
const MEND: &str = "mend that line, or save the file again from a PO editor";

pub(super) fn looks_like(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| line.starts_with("msgid \"") || line.starts_with("msgctxt \""))
}

/// Writes `keyword "text"`, with each of the text's lines on one of its own.
pub(super) fn write_field(out: &mut String, prefix: &str, keyword: &str, text: &str) {
    *out += &format!("{prefix}{keyword} \"");
    for line in text.split_inclusive('\n') {
        if text.contains('\n') {
            *out += &format!("\"\n{prefix}\"");
        }
        for c in line.chars() {
            match ESCAPES.iter().find(|(_, plain)| *plain == c) {
                Some((escaped, _)) => out.extend(['\\', *escaped]),
                None => out.push(c),
            }
        }
    }
    *out += "\"\n";
}

fn unquote(quoted: &str) -> Option<String> {
    let (mut text, mut chars) = (String::new(), quoted.strip_prefix('"')?.chars());
    loop {
        match chars.next()? {
            '"' => return chars.as_str().is_empty().then_some(text),
            '\\' => {
                let escaped = chars.next()?;
                text.push(ESCAPES.iter().find(|(known, _)| *known == escaped)?.1);
            }
            c => text.push(c),
        }
    }
}

#[derive(Default)]
struct Entry<'a> {
    is_fuzzy: bool,
    /// Each keyword, with its line and its text.
    fields: Vec<(&'a str, usize, String)>,
}

impl Entry<'_> {
    fn field(&self, keyword: &str) -> Option<&String> {
        self.fields.iter().find(|(own, ..)| *own == keyword).map(|(.., text)| text)
    }

    fn is_whole(&self) -> bool {
        self.fields.last().is_some_and(|(keyword, ..)| keyword.starts_with("msgstr"))
    }

    fn finish(self, returned: &mut Returned) -> Outcome<()> {
        let Some(&(_, line, _)) = self.fields.last() else { return Ok(()) };
        let text = self.field("msgstr").or(self.field("msgstr[0]"));
        let Some((source, text)) = self.field("msgid").zip(text) else {
            return Err(refusal(Some(line), "an entry lacks its msgid or its msgstr", MEND));
        };
        if source.is_empty() && self.field("msgctxt").is_none() {
            returned.locale =
                text.lines().find_map(|l| l.strip_prefix("Language:")).map(Into::into);
            return Ok(());
        }
        let hint = "write the forms in one msgstr: {gold, plural, one {…} other {…}}";
        returned.rows.push(Row {
            line,
            id: self.field("msgctxt").cloned().unwrap_or_default(),
            source: Some(source.clone()),
            text: text.clone(),
            review: if self.is_fuzzy { Review::Fuzzy } else { Review::Done },
            fault: self.field("msgid_plural").map(|_| Mistake::new("it has a msgid_plural", hint)),
            ..Row::default()
        });
        Ok(())
    }
}

pub(super) fn read(text: &str) -> Outcome<Returned> {
    let (mut returned, mut entry) = (Returned::default(), Entry::default());
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, l)| !l.is_empty()) {
        if entry.is_whole() && !line.starts_with('"') && !line.starts_with("msgstr[") {
            std::mem::take(&mut entry).finish(&mut returned)?;
        }
        if let Some(comment) = line.strip_prefix('#') {
            let flags = comment.strip_prefix(',').unwrap_or_default();
            entry.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
            // The flags of an obsolete entry end with it.
            entry.is_fuzzy &= !comment.starts_with('~');
            continue;
        }
        let wrong = |cause: &str| refusal(Some(number), cause, MEND);
        let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
        let keyword = keyword.trim_end();
        let is_known = ["", "msgctxt", "msgid", "msgid_plural", "msgstr"].contains(&keyword);
        if !is_known && !keyword.starts_with("msgstr[") {
            return Err(wrong("the line is neither a comment nor a part of an entry"));
        } else if entry.field(keyword).is_some() {
            return Err(wrong(&format!("an entry has a second {keyword} before its msgstr")));
        }
        let text =
            unquote(quoted).ok_or_else(|| wrong("a quote or a backslash is out of place"))?;
        match (keyword, entry.fields.last_mut()) {
            ("", Some((.., before))) => *before += &text,
            ("", None) => return Err(wrong("a text has no keyword before it")),
            _ => entry.fields.push((keyword, number, text)),
        }
    }
    entry.finish(&mut returned)?;
    Ok(returned)
}
