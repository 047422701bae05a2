//! The speakers' names, which a Yarn table translates at the head of each line.

use std::collections::BTreeMap;

use cuewire_runtime::tooling::{TextEntry, TextKind};
use cuewire_shared::doc::{Action, Bundle, CastMember, Markup, TextId, Translation};
use cuewire_shared::{Code, Diagnostic};

use super::{Row, stored};

/// The name that a line shows.
pub(super) struct Speaker {
    id: TextId,
    pub source: Markup,
    /// Markup with the expressions that the script had in it, which a table numbers first.
    pub numbered: String,
}

impl Speaker {
    pub fn of(bundle: &Bundle, entry: &TextEntry) -> Option<Self> {
        if entry.kind != TextKind::Line {
            return None;
        } else if let Some((key, name)) = entry.speaker.as_ref().zip(entry.speaker_name.as_ref()) {
            // The key is the script's own name, where the cast's may have been changed since.
            let numbered = if key.contains('{') { name.replace('[', "[[") } else { String::new() };
            return Some(Self {
                id: CastMember::name_id(key),
                source: name.as_str().into(),
                numbered,
            });
        }
        let step = bundle.scenes.get(&entry.scene)?.steps.get(&entry.step)?;
        let Action::Say(say) = &step.action else { return None };
        let id = format!("{}.alias", entry.id).into();
        say.alias.as_ref().map(|alias| Self {
            id,
            source: alias.clone(),
            numbered: alias.to_string(),
        })
    }
}

/// One way in which a file translates a name.
struct Spelling<'a> {
    text: String,
    first_row: &'a Row,
    /// The rows that are up to date; in a stale one, the speaker may have been another.
    votes: usize,
}

#[derive(Default)]
pub(super) struct Names<'a>(BTreeMap<TextId, (Markup, Vec<Spelling<'a>>)>);

impl<'a> Names<'a> {
    pub fn add(&mut self, speaker: Speaker, text: String, row: &'a Row, is_stale: bool) {
        let (_, spellings) = self.0.entry(speaker.id).or_insert((speaker.source, Vec::new()));
        let votes = usize::from(!is_stale);
        match spellings.iter_mut().find(|spelling| spelling.text == text) {
            Some(spelling) => spelling.votes += votes,
            None => spellings.push(Spelling { text, first_row: row, votes }),
        }
    }

    /// Each name's most used translation, where that is new. The others are reported.
    pub fn settle(
        self,
        bundle: &Bundle,
        locale: &str,
        findings: &mut Vec<Diagnostic>,
    ) -> Vec<(TextId, Translation)> {
        let mut changes = Vec::new();
        for (id, (source, mut spellings)) in self.0 {
            let is_untouched =
                |spelling: &Spelling<'_>| spelling.text.replace("[[", "[") == source.as_str();
            spellings
                .sort_by_key(|own| (own.votes == 0, is_untouched(own), usize::MAX - own.votes));
            let Some((best, others)) = spellings.split_first() else { continue };
            for Spelling { text, first_row, .. } in others.iter().filter(|own| !is_untouched(own)) {
                let what = format!(
                    "the name `{text}` is left out: `{source}` is `{}` in other rows",
                    best.text
                );
                let hint = "a speaker has one name in each language; give such a line an alias";
                findings.push(first_row.finding(Code::BadTranslation, &what, hint, locale));
            }
            let is_new = match stored(bundle, locale, &id) {
                Some(old) => {
                    old.text.as_str() != best.text && !is_untouched(best) && best.votes > 0
                }
                None => !is_untouched(best) || !source.contains('{'),
            };
            if is_new {
                changes.push((
                    id,
                    Translation { text: best.text.as_str().into(), source: source.clone() },
                ));
            }
        }
        changes
    }
}
