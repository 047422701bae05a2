//! Who a playbook's free-text name stands for.

use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Default, PartialEq)]
pub struct Character {
    pub who: String,
    pub alias: Option<String>,
    pub mood: Option<String>,
}

impl Character {
    /// `None` for a blank name.
    pub fn named(name: &str) -> Option<Self> {
        // However an accent was typed, it is one person.
        let name: String = name.nfc().collect();
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let as_written = || Self { who: name.clone(), ..Self::default() };
        (!name.is_empty()).then(|| Self::disguised(&name).unwrap_or_else(as_written))
    }

    /// `Alias (Who - Mood)`, `??? (Who)` or `Who (2 - Mood)`.
    fn disguised(name: &str) -> Option<Self> {
        let (shown, inside) = last_brackets(name)?;
        let dash = [" - ", " – ", " — "].into_iter().find_map(|dash| inside.rsplit_once(dash));
        let (who, mood) = dash.map_or((inside, None), |(who, mood)| (who, Some(mood.to_owned())));
        if who.chars().all(char::is_numeric) {
            return mood.is_some().then(|| Self {
                who: format!("{shown} ({who})"),
                alias: None,
                mood,
            });
        }
        let is_mystery = !shown.is_empty() && shown.chars().all(|c| "?？".contains(c));
        let alias = (!shown.is_empty() && shown != who).then(|| shown.to_owned());
        (mood.is_some() || is_mystery).then(|| Self { who: who.to_owned(), alias, mood })
    }
}

/// What stands before the brackets that end a name, and what stands in them.
fn last_brackets(name: &str) -> Option<(&str, &str)> {
    let (body, mut depth) = (name.strip_suffix(')')?, 1);
    let open = body.rfind(|c| {
        depth += i32::from(c == ')') - i32::from(c == '(');
        depth == 0
    })?;
    Some((body[..open].trim(), body[open + 1..].trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_dash_or_question_marks_make_a_disguise() {
        for (name, who, alias, mood) in [
            ("Guard (2)", "Guard (2)", None, None),
            ("Mira (young)", "Mira (young)", None, None),
            ("Jean-Luc - the Elder", "Jean-Luc - the Elder", None, None),
            ("Zoe\u{308}", "Zoë", None, None),
            ("??? (2)", "??? (2)", None, None),
            ("??? (Mira - Silhouette)", "Mira", Some("???"), Some("Silhouette")),
            (" ???  (Mira)", "Mira", Some("???"), None),
            ("Mira (Mira – Sad)", "Mira", None, Some("Sad")),
            ("Voice (Guard (2) - Far)", "Guard (2)", Some("Voice"), Some("Far")),
            ("Guard (2 - Angry)", "Guard (2)", None, Some("Angry")),
        ] {
            let found = Character::named(name).unwrap();
            assert_eq!(
                (&*found.who, found.alias.as_deref(), found.mood.as_deref()),
                (who, alias, mood)
            );
        }
        assert_eq!(Character::named(" "), None);
    }
}
