//! A text of a string table: a line as the script has it, with numbers for its expressions.

use cuewire_shared::expr::literal;
use cuewire_shared::{Mistake, markup};

use super::syntax::{Expr, Unit};
use super::text::{Speaker, Text, Values};

/// Yarn puts this before a translation each time that its line changes.
const NEEDS_UPDATE: &str = "(NEEDS UPDATE)";

/// The text that a row translates, as the project has it.
pub struct Original<'a> {
    pub id: &'a str,
    /// `None` for an option or a narrator's line. Only its placeholders count.
    pub speaker: Option<&'a str>,
    pub text: &'a str,
    /// Its step's.
    pub note: &'a str,
}

/// In Cuewire's markup.
pub struct Translated {
    pub speaker: Option<String>,
    pub text: String,
    pub needs_update: bool,
    pub losses: Vec<Mistake>,
}

/// The expressions that `{0}`, `{1}` and so on stand for.
struct Numbered(Vec<String>);

impl Values for Numbered {
    fn shown(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Value(value) => literal(value),
            Expr::Variable(written) => written.clone(),
            _ => String::new(),
        }
    }

    /// Compiling the text will tell.
    fn may_be_number(&self, _: &Expr) -> bool {
        true
    }
}

/// For each placeholder, whether the script had an expression there, and not a form's `%` or `#`.
fn mark_scripted(pieces: &[markup::Piece], select: Option<&markup::Forms>, marks: &mut Vec<bool>) {
    use cuewire_shared::expr::Expr::Literal;
    for piece in pieces {
        match piece {
            markup::Piece::Placeholder(expr) => marks.push(select.is_none_or(|forms| {
                !matches!(expr, Literal(_)) && (forms.counting.is_some() || *expr != forms.subject)
            })),
            markup::Piece::Forms(forms) => {
                marks.push(!matches!(forms.subject, Literal(_)));
                forms.forms.iter().for_each(|(_, inner)| mark_scripted(inner, Some(forms), marks));
            }
            _ => {}
        }
    }
}

/// The script's expressions, as far as an imported text shows them.
fn values_in(text: &str) -> Vec<String> {
    let (mut marks, mut values) = (Vec::new(), Vec::new());
    mark_scripted(&markup::parse(text).unwrap_or_default(), None, &mut marks);
    let mut marks = marks.into_iter();
    markup::map_placeholders(text, &mut |value| {
        values.extend((marks.next() == Some(true)).then(|| value.trim().to_owned()));
        String::new()
    });
    values
}

fn note_label(id: &str) -> String {
    format!("Yarn's values in {id}: ")
}

/// A note that keeps a line's numbering, where its imported text no longer shows it.
pub(super) fn numbering_note(id: &str, imported: &str, values: &[String]) -> Option<String> {
    let listed = || values.iter().map(|value| format!("{{{value}}}")).collect::<Vec<_>>().join(" ");
    (values_in(imported) != values).then(|| note_label(id) + &listed())
}

impl Numbered {
    fn of(Original { id, speaker, text, note }: &Original<'_>) -> Self {
        let label = note_label(id);
        Self(match note.lines().find_map(|line| line.strip_prefix(&label)) {
            Some(noted) => values_in(noted),
            None => speaker.iter().chain([text]).flat_map(|text| values_in(text)).collect(),
        })
    }

    /// Yarn's compiler has taken out each backslash but those that its markup needs.
    fn units(&self, text: &str, original: &Original<'_>) -> Result<Vec<Unit>, Mistake> {
        let (mut units, mut chars) = (Vec::new(), text.chars());
        let shown = markup::plain(original.text);
        while let Some(c) = chars.next() {
            let rest = chars.as_str();
            let (digits, after) = match c {
                '{' => {
                    rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ' ').unwrap_or(0))
                }
                _ => ("", ""),
            };
            match digits.trim().parse::<usize>().ok().zip(after.strip_prefix('}')) {
                Some((number, after)) if number < self.0.len() => {
                    units.push(Unit::Expr(Expr::Variable(self.0[number].clone())));
                    chars = after.chars();
                }
                Some((number, _)) if !original.text.contains(&format!("{{{{{number}}}")) => {
                    let cause = format!("its line has no value for `{{{number}}}`");
                    return Err(Mistake::new(cause, "number the line's values from {0}"));
                }
                _ if c == '\\' && rest.starts_with(['[', ']', ':', '"', '%']) => {
                    units.extend(chars.next().map(Unit::Escaped));
                }
                // The script had a backslash here, if its tag stayed as text.
                _ if c == '#' && ["<#", "=#"].iter().any(|start| shown.contains(start)) => {
                    units.push(Unit::Escaped(c));
                }
                _ => units.push(Unit::Char(c)),
            }
        }
        Ok(units)
    }
}

/// Converts a row's text as the script's line was converted.
pub fn translated(row: &str, original: &Original<'_>) -> Result<Translated, Mistake> {
    let mut written = row.trim_ascii();
    while let Some(rest) = written.strip_prefix(NEEDS_UPDATE) {
        written = rest.trim_ascii();
    }
    let mut values = Numbered::of(original);
    let mut units = values.units(written, original)?;
    let mut writer = Text::new(&mut values);
    let (speaker, text) = if original.speaker.is_some() {
        // Chinese and Japanese keyboards give a wide one.
        let colon = units.iter_mut().find(|unit| matches!(unit, Unit::Char(':' | '：')));
        let was_wide = colon.map(|colon| std::mem::replace(colon, Unit::Char(':')));
        match writer.line(&units) {
            (None, text) if was_wide == Some(Unit::Char('：')) => {
                (None, text.replacen(':', "：", 1))
            }
            line => line,
        }
    } else {
        (None, writer.whole(&units))
    };
    let speaker = speaker.map(|speaker| match speaker {
        Speaker::Named(name) => markup::escape(&name),
        Speaker::Computed(name) => name,
    });
    Ok(Translated {
        speaker,
        text,
        needs_update: written != row.trim_ascii(),
        losses: writer.losses,
    })
}
