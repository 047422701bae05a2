//! How far each line's voice has got.

use cuewire_shared::doc::{Casting, Name, TextId};
use cuewire_shared::{Code, Diagnostic, Time};

use super::lints::warn;
use crate::Story;
use crate::compile::locale::{pseudo, voices};
use crate::program::act::Part;
use crate::program::{LocaleIx, SceneIx, StepIx};
use crate::story::Locales;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoiceState {
    Unrecorded,
    Scratch,
    Recorded,
}

/// One line in one locale.
#[derive(Clone, Debug, PartialEq)]
pub struct VoiceLine {
    pub scene: Name,
    pub step: Name,
    /// The template's, if every use can share the clip.
    pub text_id: TextId,
    /// What its clip is listed under: for a role's line, that with whoever plays it.
    pub id: TextId,
    pub who: Option<Name>,
    /// Whether they play a role in place of its usual member, whose voice the step names.
    pub is_understudy: bool,
    /// Without tags, and with `…` for each placeholder.
    pub words: String,
    /// Whether the words are this locale's, and not the source's for want of a translation.
    pub is_translated: bool,
    /// Where the file that the step names belongs in this locale.
    pub named: Option<Name>,
    /// The locale's own clip, with its length.
    pub clip: Option<(Name, Time)>,
    pub state: VoiceState,
    /// What the clip was made from, if that was noted.
    pub recorded_words: Option<String>,
    index: StepIx,
}

impl VoiceLine {
    pub fn is_stale(&self) -> bool {
        self.recorded_words.as_ref().is_some_and(|words| *words != self.words)
    }
}

/// A scene's lines, those in its templates too. A role's come once for each member that it lists.
pub fn voice_lines(story: &Story, scene: &str, locale: &str) -> Vec<VoiceLine> {
    let place = story.find_scene(scene).zip(story.locale_named(Some(locale)).ok());
    let Some((scene, locale)) = place else { return Vec::new() };
    let mut all = lines(story, scene, locale);
    for (_, member, story) in story.understudies(scene) {
        let is_theirs = |line: &VoiceLine| line.is_understudy && line.who.as_ref() == Some(member);
        all.extend(lines(&story, scene, locale).into_iter().filter(is_theirs));
    }
    all
}

pub fn voice_line(story: &Story, scene: &str, step: &str, locale: &str) -> Option<VoiceLine> {
    let (scene, locale) = story.find_scene(scene).zip(story.locale_named(Some(locale)).ok())?;
    line(story, scene, locale, story.scene(scene).compiled.program.step_named(step)?)
}

fn lines(story: &Story, scene: SceneIx, locale: LocaleIx) -> Vec<VoiceLine> {
    let steps = story.scene(scene).compiled.program.indexed_steps();
    steps.filter_map(|(index, _)| line(story, scene, locale, index)).collect()
}

fn line(story: &Story, scene: SceneIx, locale: LocaleIx, index: StepIx) -> Option<VoiceLine> {
    let (bundle, playable) = (story.bundle(), story.playable(scene, Locales::both(locale)));
    let (program, code) = (playable.program, story.locale_name(locale));
    let listed = bundle.strings.get(code).map(|strings| &strings.voices);
    let (step, say) = (playable.step(index), playable.say(index)?);
    let (text, asset) = (&program.texts[say.text], &program.assets[say.voice?]);
    let (own, shown) = (voices::search(bundle, program, asset, code), playable.words(say.text));
    let is_listed = |id: &TextId| listed.is_some_and(|voices| voices.contains_key(id.as_str()));
    let shared = text.shared_id.as_ref().filter(|_| say.shares_voice && !is_listed(&text.id));
    let text_id = shared.unwrap_or(&text.id);
    let members = say.speaker.as_ref().map(|face| Casting::voice_id(&text.id, &face.who));
    // A line that was recorded before it became a role's keeps that recording.
    let members = members.filter(|members| match say.part {
        Part::Own => false,
        Part::UsualRole => is_listed(members) || !is_listed(text_id),
        Part::Understudy => true,
    });
    Some(VoiceLine {
        scene: program.name.clone(),
        step: step.name().clone(),
        text_id: text_id.clone(),
        id: members.unwrap_or_else(|| text_id.clone()),
        who: say.speaker.as_ref().map(|face| face.who.clone()),
        is_understudy: say.part == Part::Understudy,
        words: shown.filled_with("…").split_whitespace().collect::<Vec<_>>().join(" "),
        is_translated: locale == LocaleIx::SOURCE || !std::ptr::eq(shown, &text.parsed),
        named: voices::named_path(bundle, asset, code),
        state: match (&own.clip, own.entry) {
            (None, _) => VoiceState::Unrecorded,
            (_, Some(entry)) if entry.scratch => VoiceState::Scratch,
            _ => VoiceState::Recorded,
        },
        recorded_words: own.entry.and_then(|entry| entry.words.clone()),
        clip: own.clip.and_then(|clip| Some((clip.path, clip.length?))),
        index,
    })
}

/// Scratch voice, and recordings of other words.
pub(super) fn unfinished(
    story: &Story,
    scene: SceneIx,
    locale: LocaleIx,
    found: &mut Vec<Diagnostic>,
) {
    let (bundle, code) = (story.bundle(), story.locale_name(locale));
    let lists_none = bundle.strings.get(code).is_none_or(|strings| strings.voices.is_empty());
    if lists_none || locale == pseudo::locale(bundle) {
        return;
    }
    let program = &story.scene(scene).compiled.program;
    for line in lines(story, scene, locale) {
        let (kind, what, hint) = match (line.state, line.recorded_words.as_ref()) {
            (VoiceState::Scratch, _) if line.is_stale() => (
                Code::ScratchVoice,
                format!("has scratch voice of its earlier words in {code}"),
                "make scratch voice again, or add a recording",
            ),
            (VoiceState::Scratch, _) => (
                Code::ScratchVoice,
                format!("has scratch voice in {code}"),
                "add a recording before you ship",
            ),
            (_, Some(words)) if line.is_stale() => (
                Code::Stale,
                format!("was reworded, and its recording in {code} still says \"{words}\""),
                "record it again, or accept the recording as it is",
            ),
            _ => continue,
        };
        found.push(warn(program, line.index, kind, &what, hint).in_locale(code));
    }
}
