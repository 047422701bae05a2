//! Reads and writes lines in the form `Voss: Hold your course.`

use cuewire_shared::doc::{CastMember, Name, Project, Say, Scene};
use cuewire_shared::names;
use cuewire_workbench::fresh_key;

/// The second is how Japanese and Chinese type it.
const COLONS: [char; 2] = [':', '：'];
const LONGEST_NAME: usize = 30;

/// Who may speak: each key with the name that is shown for it.
pub struct Speakers(Vec<(Name, String)>);

#[derive(Debug, PartialEq)]
pub enum Who<'a> {
    Narrator,
    Known(Name),
    New(&'a str),
}

#[derive(Debug, PartialEq)]
pub struct Typed<'a> {
    pub who: Who<'a>,
    pub text: &'a str,
    /// The bytes up to and including the speaker's colon.
    pub prefix: usize,
}

/// "Old Man" and "guard 2" do; "He said" and "Well, look" do not.
fn looks_like_a_name(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let is_word = |word: &&str| {
        let bare = word.strip_suffix('.').filter(|title| title.len() <= 3).unwrap_or(word);
        bare.chars().all(|c| names::is_name_char(c) || "'’-".contains(c))
    };
    text.starts_with(char::is_alphabetic)
        && text.chars().count() <= LONGEST_NAME
        && words.len() <= 3
        && words.iter().all(is_word)
        && !words.iter().skip(1).any(|word| word.starts_with(char::is_lowercase))
}

impl Speakers {
    pub fn of(project: &Project, scene: &Scene) -> Self {
        let cast = project.cast.iter().map(|(key, member)| {
            let name = member.name.trim();
            (key.clone(), if name.is_empty() { key.to_string() } else { name.to_owned() })
        });
        let roles = scene.roles.keys().filter(|role| !scene.actors.contains_key(role));
        let actors = scene.actors.keys().chain(roles).filter(|key| !project.cast.contains_key(key));
        Self(cast.chain(actors.map(|key| (key.clone(), key.to_string()))).collect())
    }

    /// What to type for a speaker: their name, unless that would read as someone else.
    pub fn label<'a>(&'a self, who: &'a Name) -> &'a str {
        let name = self.0.iter().find(|(key, _)| key == who).map(|(_, name)| name.as_str());
        name.filter(|name| !name.contains(COLONS) && self.find(name) == Some(who)).unwrap_or(who)
    }

    /// By key or by name, in any case, or by a word of a name that only one of them has.
    fn find(&self, typed: &str) -> Option<&Name> {
        let lower = typed.to_lowercase();
        let first = |matches: &dyn Fn(&str, &str) -> bool| {
            self.0.iter().find(|(key, name)| matches(key, name))
        };
        let by_word = || {
            let has_word = |name: &str| name.to_lowercase().split(' ').any(|word| word == lower);
            let mut found = self.0.iter().filter(|(_, name)| has_word(name));
            found.next().filter(|_| found.next().is_none())
        };
        first(&|key, _| key == typed)
            .or_else(|| first(&|_, name| name.to_lowercase() == lower))
            .or_else(|| first(&|key, _| key.to_lowercase().replace('_', " ") == lower))
            .or_else(by_word)
            .map(|(key, _)| key)
    }

    /// A line that begins with a colon is the narrator's, whatever follows.
    pub fn read<'a>(&self, line: &'a str) -> Typed<'a> {
        let narrated = Typed { who: Who::Narrator, text: line.trim(), prefix: 0 };
        let Some((head, text)) = line.split_once(COLONS) else { return narrated };
        let (name, prefix) = (head.trim(), line.len() - text.len());
        // Not a time of day or a web address.
        let is_apart = text.is_empty()
            || text.starts_with(char::is_whitespace)
            || line[..prefix].ends_with('：');
        let who = match self.find(name) {
            _ if name.is_empty() && is_apart => Who::Narrator,
            Some(key) => Who::Known(key.clone()),
            None if is_apart && looks_like_a_name(name) => Who::New(name),
            None => return narrated,
        };
        Typed { who, text: text.trim(), prefix }
    }

    pub fn write(&self, who: Option<&Name>, text: &str) -> String {
        match who {
            Some(who) => format!("{}: {text}", self.label(who)),
            None if self.read(text).prefix > 0 => format!(": {text}"),
            None => text.to_owned(),
        }
    }

    /// The speakers that the start of a line could be the start of.
    pub fn completions(&self, typed: &str) -> Vec<&str> {
        let typed = typed.trim_start().to_lowercase();
        let fits = |text: &str| !typed.is_empty() && text.to_lowercase().starts_with(&typed);
        let mut found: Vec<_> = (self.0.iter())
            .filter(|(key, name)| fits(name) || fits(key) || name.split(' ').any(fits))
            .collect();
        found.sort_by_key(|(_, name)| !fits(name));
        found.into_iter().map(|(key, _)| self.label(key)).collect()
    }
}

/// `like`, with the speaker and the text that `line` gives. A new speaker joins `project`'s cast.
pub fn say(project: &mut Project, scene: &Scene, line: &str, like: &Say) -> Say {
    let speakers = Speakers::of(project, scene);
    let typed = speakers.read(line);
    let own = like.who.as_ref().and_then(|who| {
        let text = line.strip_prefix(speakers.label(who))?.strip_prefix(':')?;
        Some((who.clone(), text.trim()))
    });
    let (who, text) = match (own, typed.who) {
        // Such as a template's `$hero`, which is in no cast.
        (Some((who, text)), _) => (Some(who), text),
        (_, Who::Narrator) => (None, typed.text),
        (_, Who::Known(key)) => {
            // An actor who has only a key gets the name as it is typed, for their plate.
            let name = line[..typed.prefix].trim_end_matches(COLONS).trim();
            let is_unnamed = project.cast.get(&key).is_none_or(|member| member.name.is_empty());
            if is_unnamed
                && !scene.roles.contains_key(&key)
                && name != key.as_str()
                && name.to_lowercase() == key.to_lowercase().replace('_', " ")
            {
                name.clone_into(&mut project.cast.get_or_default(key.clone()).name);
            }
            (Some(key), typed.text)
        }
        (_, Who::New(name)) => {
            let wanted = names::from_content(name, 3).unwrap_or("speaker".to_owned());
            let is_taken = |key: &str| speakers.0.iter().any(|(known, _)| known.as_str() == key);
            let key = fresh_key(&wanted, is_taken);
            let member = CastMember { name: name.to_owned(), ..CastMember::default() };
            project.cast.insert(key.clone(), member);
            (Some(key), typed.text)
        }
    };
    // Moods are each speaker's own.
    let mood = like.mood.clone().filter(|_| who == like.who);
    Say { who, mood, text: text.into(), ..like.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn speakers() -> Speakers {
        let cast = [("admiral", "Admiral Voss"), ("a", "Guard"), ("b", "Guard"), ("pip", "pip")];
        Speakers(cast.map(|(key, name)| (key.into(), name.to_owned())).to_vec())
    }

    #[test]
    fn only_a_name_before_the_first_colon_is_a_speaker() {
        let who = |line| speakers().read(line).who;
        for line in ["voss: Go", "ADMIRAL:Go", " admiral voss : Go: now"] {
            assert_eq!(who(line), Who::Known("admiral".into()), "{line}");
        }
        for (line, name) in [("Dr. Oda: Hi", "Dr. Oda"), ("cook:", "cook"), ("花子：はい", "花子")]
        {
            assert_eq!(who(line), Who::New(name), "{line}");
        }
        for line in ["He said: run", "At 12:30", "https://x", "Stop. Now: go", "[b]No: x", ": A: b"]
        {
            assert_eq!(who(line), Who::Narrator, "{line}");
        }
    }

    #[test]
    fn what_is_written_reads_back() {
        let speakers = speakers();
        for who in [None, Some("admiral"), Some("a"), Some("b")].map(|who| who.map(Name::from)) {
            for text in ["", "Note: this", ": odd", ":-)", "Voss: an echo"] {
                let line = speakers.write(who.as_ref(), text);
                let typed = speakers.read(&line);
                assert_eq!(
                    (typed.who, typed.text),
                    (who.clone().map_or(Who::Narrator, Who::Known), text)
                );
            }
        }
    }

    #[test]
    fn a_speaker_completes_from_any_word() {
        assert_eq!(speakers().completions("vo"), ["Admiral Voss"]);
        assert_eq!(speakers().completions("g"), ["Guard", "b"]);
        assert!(speakers().completions("Voss: x").is_empty());
    }
}
