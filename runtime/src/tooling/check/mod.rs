//! Every scene, locale and branch. Each kind of finding is a small pass of its own.

mod combinations;
mod fit;
mod lints;
mod orphans;
mod overflow;
mod overlaps;
mod relevance;
mod roles;
mod translations;
mod voices;

use cuewire_shared::{Code, Diagnostic, Time};

use super::{Recording, TakePlan, routes};
use crate::Story;
use crate::program::LocaleIx;
use crate::story::Locales;

pub use fit::{check_fit, concerns_fit};
pub use orphans::{Refiling, check_orphans, filed_as_shown, is_filed_as_shown, refiling};
pub use voices::{VoiceLine, VoiceState, voice_line, voice_lines};

/// The name of the pseudo-locale, which every project can be played in.
pub const PSEUDO: &str = crate::compile::locale::pseudo::NAME;

/// A player who walks away, so that whatever is meant for an idle player shows.
const IDLE_WAIT: Time = Time::from_secs(3600);

/// What is wrong with the project's own file, and between its scenes.
pub fn check_project(story: &Story) -> Vec<Diagnostic> {
    let mut found = story.project_diagnostics().to_vec();
    if story.is_split() {
        return found;
    }
    lints::ids_across_scenes(story, &mut found);
    lints::repeated_lines(story, &mut found);
    lints::subtitled_locales(story, &mut found);
    lints::respelt_locales(story, &mut found);
    translations::of_cast(story, &mut found);
    found
}

/// All that is wrong with one scene, once for each code, step, locale and casting.
pub fn check_scene(story: &Story, name: &str) -> Vec<Diagnostic> {
    roles::in_each_casting(story, name, |story| check_casting(story, name))
}

fn check_casting(story: &Story, name: &str) -> Vec<Diagnostic> {
    let Some(scene) = story.find_scene(name) else { return Vec::new() };
    let mut found = story.scene(scene).compiled.diagnostics.clone();
    let locales = || (0..story.locales().count().max(1)).map(LocaleIx::new);
    for locale in locales() {
        found.extend(story.playable(scene, Locales::both(locale)).text.diagnostics.iter().cloned());
    }
    // A scene with errors does not play as its author means, so more findings would mislead.
    if found.iter().any(Diagnostic::is_error) {
        return found;
    }
    let program = &story.scene(scene).compiled.program;
    let mut played = Vec::new();
    let mut seen = lints::Seen::new(program);
    let mut keyed = overlaps::Keyed::new(program);
    translations::of_scene(story, scene, &mut played);
    lints::dry_choices(program, &mut played);
    for locale in locales() {
        fit::measure(story, scene, locale, &mut played, &mut |route, played| {
            lints::held_scene(program, route, played);
            lints::fades_cut_short(program, route, played);
            overlaps::speakers(program, route, played);
            keyed.add(route);
            seen.add(route);
        });
    }
    keyed.report(program, &mut played);
    if seen.is_in_doubt(program) {
        routes::each_route(story, scene, LocaleIx::SOURCE, IDLE_WAIT, &mut |route| seen.add(route));
    }
    seen.report(program, &routes::reachable(story.scene(scene)), &mut played);
    // Only real variables show a loop that never ends, or a division by zero.
    let plan = TakePlan { most_laps: 20, most_gotos: 8, ..TakePlan::new(name) };
    if let Ok(take) = Recording::new(story, &plan) {
        let needs_variables = |d: &Diagnostic| matches!(d.code, Code::Stuck | Code::Arithmetic);
        played.extend(
            take.diagnostics
                .into_iter()
                .filter(|d| needs_variables(d) && d.scene.as_deref() == Some(name)),
        );
    }
    found.extend(fit::worst_of_each(played));
    found
}
