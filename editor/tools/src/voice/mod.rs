//! From lines to recordings: scripts for actors, their files coming back, and scratch voice.
//!
//! This writes sounds and scripts. What a locale's `voices` should then say comes back as
//! [`Listing`]s, for the workbench or the command line to put in.

mod espeak;
mod import;
mod in_point;
mod names;
mod piper;
mod recording_script;
mod replaced;
mod scratch;
mod staleness;
mod text_to_speech;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, TextEntry, VoiceLine};
use cuewire_shared::asset_path;
use cuewire_shared::doc::{Action, AssetPath, Bundle, Name, TextId, TimeText, Voice};

pub use import::{ImportReport, LeftOut, Reason, Replace, add_recordings};
pub use in_point::in_point;
pub use recording_script::Scripts;
pub use replaced::ReplacedFile;
pub use scratch::{Scratched, make_scratch};
pub use staleness::notes_after_edit;
pub use text_to_speech::{ESPEAK, PIPER, SpeechProgram};

/// Whoever says a line that has no speaker.
pub const NARRATOR: &str = "narrator";

/// A change to one entry of a locale's `voices`. A source recording's `from` goes to its step.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub locale: Name,
    pub id: TextId,
    pub voice: Option<Voice>,
}

impl Listing {
    /// Makes `file` a recording of the line's present words; `None` is the file that it names.
    pub fn recording(locale: &str, line: &VoiceLine, file: Option<AssetPath>) -> Self {
        let voice = Voice { file, words: Some(line.words.clone()), ..Voice::default() };
        Self { locale: locale.into(), id: line.id.clone(), voice: Some(voice) }
    }

    /// Keeps the line's recording, as one of its present words.
    pub fn accepting(bundle: &Bundle, locale: &str, line: &VoiceLine) -> Self {
        let mut listing =
            Self::recording(locale, line, listed_recording(bundle, locale, line).cloned());
        listing
            .voice
            .iter_mut()
            .for_each(|voice| voice.from = in_point(bundle, locale, line).cloned());
        listing
    }

    /// Keeps the line's clip, and begins it at `from`.
    pub fn trimming(
        bundle: &Bundle,
        locale: &str,
        line: &VoiceLine,
        from: Option<TimeText>,
    ) -> Self {
        // A recording that has turned up under the line's own name plays in place of scratch voice.
        let is_scratch = line.state == tooling::VoiceState::Scratch;
        let entry = listed(bundle, locale, &line.id).filter(|voice| voice.scratch == is_scratch);
        let voice = Voice { from, ..entry.cloned().unwrap_or_default() };
        Self { locale: locale.into(), id: line.id.clone(), voice: Some(voice) }
    }

    pub fn apply(mut self, bundle: &mut Bundle) {
        let is_scratch = self.voice.as_ref().is_some_and(|voice| voice.scratch);
        if self.locale.as_str() == bundle.project.source_locale() && !is_scratch {
            let none = &mut None;
            let from = self.voice.as_mut().map_or(none, |voice| &mut voice.from);
            in_point::move_to_step(bundle, &self.id, from);
        }
        let voices = &mut Arc::make_mut(bundle.strings.get_or_default(self.locale)).voices;
        match self.voice.filter(|voice| *voice != Voice::default()) {
            Some(voice) => drop(voices.insert(Name(self.id.0), voice)),
            None => drop(voices.remove(self.id.as_str())),
        }
    }
}

pub fn listed<'a>(bundle: &'a Bundle, locale: &str, id: &str) -> Option<&'a Voice> {
    bundle.strings.get(locale)?.voices.get(id)
}

fn listed_recording<'a>(
    bundle: &'a Bundle,
    locale: &str,
    line: &VoiceLine,
) -> Option<&'a AssetPath> {
    listed(bundle, locale, &line.id).filter(|voice| !voice.scratch)?.file.as_ref()
}

/// A line to record.
pub struct Line {
    pub voice: VoiceLine,
    /// Its file's name, with no extension.
    pub name: String,
    pub context: Option<TextEntry>,
}

/// Each line that needs a clip of its own, in script order.
pub fn lines(story: &Story, locale: &str) -> Vec<Line> {
    let scenes = &tooling::bundle(story).scenes;
    let steps = scenes.values().flat_map(|scene| scene.steps.values());
    let used: BTreeSet<_> = steps
        .filter_map(
            |step| if let Action::Use(used) = &step.action { Some(&used.scene) } else { None },
        )
        .collect();
    // A template's lines come from its uses, with their arguments.
    let played =
        scenes.iter().filter(|(name, scene)| scene.params.is_empty() || !used.contains(name));
    let mut by_id = BTreeMap::new();
    for line in played.flat_map(|(name, _)| tooling::voice_lines(story, name, locale)) {
        by_id.entry(line.id.clone()).or_insert(line);
    }
    by_id.retain(|_, line| !line.words.is_empty());
    let texts = tooling::texts(story).into_iter().enumerate();
    let texts: HashMap<_, _> =
        texts.map(|(place, text)| (text.id.clone(), (place, text))).collect();
    let names = names::distinct(&by_id.keys().map(TextId::as_str).collect::<Vec<_>>());
    let lines = by_id.into_values().zip(names).map(|(voice, name)| {
        let (place, context) = texts.get(&voice.text_id).cloned().unzip();
        (place.unwrap_or(usize::MAX), Line { voice, name, context })
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by_key(|(place, _)| *place);
    lines.into_iter().map(|(_, line)| line).collect()
}

/// Where a locale keeps a clip of this file name.
fn clip_path(bundle: &Bundle, locale: &str, file: &str) -> String {
    let path = format!("voice/{file}");
    if locale == bundle.project.source_locale() {
        path
    } else {
        asset_path::localized(locale, &path)
    }
}

/// Whether a locale is among `named`, or with none named is one that has voices of its own.
fn is_wanted(project: &cuewire_shared::doc::Project, named: &[String], locale: &str) -> bool {
    let is_voiced = || !project.subtitled.contains(&locale.into());
    asset_path::is_locale(locale)
        && if named.is_empty() {
            is_voiced()
        } else {
            named.iter().any(|name| cuewire_shared::locale::same(name, locale))
        }
}

/// The locale that a folder of recordings is named for, as the recording scripts' folders are.
pub fn locale_of_folder<'a>(
    project: &'a cuewire_shared::doc::Project,
    folder: &std::path::Path,
) -> Option<&'a Name> {
    let folder = folder.canonicalize().ok()?;
    let name = folder.file_name()?;
    project.locales.iter().find(|code| name.eq_ignore_ascii_case(code.as_str()))
}
