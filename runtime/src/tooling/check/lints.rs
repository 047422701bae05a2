//! Things that play, but are unlikely to be what the author meant.

use std::collections::{BTreeSet, HashMap};

use cuewire_shared::{Code, Diagnostic, Time, asset_path, locale, names, stable_hash};

use crate::Story;
use crate::program::{Act, Lane, Program, ScopeIx, StepIx, TextSource};
use crate::tooling::routes::Route;

/// A pinned cue may outlast the flow by this much before the scene seems to hang.
const LONGEST_HOLD: Time = Time::from_secs(10);

pub(super) fn warn(
    program: &Program,
    step: StepIx,
    code: Code,
    what: &str,
    hint: &str,
) -> Diagnostic {
    let message = format!("`{}` {what}", program.steps[step].origin.local);
    program.blame(step, &[], Diagnostic::new(code, message, hint))
}

pub(super) fn dry_choices(program: &Program, found: &mut Vec<Diagnostic>) {
    for (index, step) in program.indexed_steps() {
        let leaves_template = |next: StepIx| matches!(program.steps[next].act, Act::Return(_));
        if matches!(&step.act, Act::Choice(choice) if choice.can_run_dry())
            && step.next.is_none_or(leaves_template)
        {
            let hint = "wire its `next` to what happens then, or add an option that is always open";
            found.push(warn(
                program,
                index,
                Code::RunsDry,
                "can run out of open options, and then has no exit",
                hint,
            ));
        }
    }
}

pub(super) fn held_scene(program: &Program, route: &Route, found: &mut Vec<Diagnostic>) {
    // With no flow at all, the pinned steps are the scene.
    let Some(flow_end) = route.flow_end.filter(|_| program.start.is_some()) else { return };
    let pinned = route.cues.iter().filter(|(step, ..)| program.steps[*step].lane != Lane::Flow);
    // Of those that reach the end, the last to start is the one that is not merely open.
    let last = pinned.max_by_key(|(_, start, end)| (*end, *start));
    let is_flows_own = |end: Time| {
        route.cues.iter().any(|&(step, _, until)| {
            let step = &program.steps[step];
            step.lane == Lane::Flow && until == end && !step.is_open()
        })
    };
    if let Some(&(step, _, end)) =
        last.filter(|(_, _, end)| *end - flow_end > LONGEST_HOLD && !is_flows_own(*end))
    {
        let what = format!("holds the scene for {} after the flow has ended", end - flow_end);
        let hint = "give it an `until`, or wire a Wait that lasts until its end if that is meant";
        found.push(warn(program, step, Code::HoldsScene, &what, hint));
    }
}

pub(super) fn fades_cut_short(program: &Program, route: &Route, found: &mut Vec<Diagnostic>) {
    let (open, notice) = &route.left_open;
    for &step in open {
        let act = &program.steps[step].act;
        let fades = if let Act::Show(show) = act {
            Some(show.fades)
        } else {
            act.facts().audio.and_then(|audio| audio.fades)
        };
        let Some(wanted) = fades.map(|fades| fades.fade_out).filter(|out| out > notice) else {
            continue;
        };
        let what = match *notice {
            Time::ZERO => "cannot fade out: the scene's end is not known until it comes".to_owned(),
            _ => format!(
                "has only {notice} of its {wanted} to fade out: the scene's end is known no sooner"
            ),
        };
        let hint = format!(
            "wire a Wait of {wanted} after the last click or choice, or shorten `fade_out`"
        );
        found.push(warn(program, step, Code::FadeCutShort, &what, &hint));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sighting {
    Never,
    ForNoTime,
    Seen,
}

/// The best that any route has done for each step.
pub(super) struct Seen(Vec<Sighting>);

impl Seen {
    pub fn new(program: &Program) -> Self {
        Self(vec![Sighting::Never; program.steps.len()])
    }

    pub fn add(&mut self, route: &Route) {
        for &(step, start, end) in &route.cues {
            let lasted = end > start || route.cut_at == Some(end);
            self.0[step] =
                self.0[step].max(if lasted { Sighting::Seen } else { Sighting::ForNoTime });
        }
    }

    fn unseen<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (StepIx, Sighting)> + 'a {
        let steps = program.indexed_steps().filter(|(_, step)| !step.is_hidden());
        let unseen = steps.filter(|(index, step)| match self.0[*index] {
            // Of a template that never plays, the `Use` alone is named.
            Sighting::Never => program.scopes[step.origin.scope]
                .used_by
                .is_none_or(|user| self.0[user] != Sighting::Never),
            Sighting::ForNoTime => step.is_open() || step.act.facts().must_be_seen,
            Sighting::Seen => false,
        });
        unseen.map(|(index, _)| (index, self.0[index]))
    }

    /// Whether a slower player might still see something that no route has shown.
    pub fn is_in_doubt(&self, program: &Program) -> bool {
        self.unseen(program).any(|(step, _)| !program.steps[step].is_adrift())
    }

    pub fn report(&self, program: &Program, reachable: &[bool], found: &mut Vec<Diagnostic>) {
        let stopped_early = self
            .unseen(program)
            .any(|(step, sighting)| sighting == Sighting::Never && reachable[step.0 as usize]);
        for (index, sighting) in self.unseen(program) {
            let step = &program.steps[index];
            let has_until = matches!(step.extent, crate::program::Extent::Until(_));
            let (code, what, hint) = match sighting {
                Sighting::Never if step.is_adrift() => (
                    Code::NeverPlays,
                    "can never play: nothing leads to it",
                    "wire it into the flow, or pin it with `at` or `ends_at`",
                ),
                // It may play on a route that the search had no time for.
                _ if stopped_early => continue,
                Sighting::Never if step.lane == Lane::Flow => (
                    Code::NeverPlays,
                    "can never play: the step before it always goes another way",
                    "wire an option to it, or look for a `Goto` in the template before it",
                ),
                Sighting::Never if !has_until => (
                    Code::NeverPlays,
                    "can never play: the time that it is pinned to is never known, or never comes",
                    "pin it to a step that plays, and that ends before the scene does",
                ),
                _ => (
                    Code::NeverSeen,
                    "is never seen: it does not last past its start",
                    "end it later, or let the scene go on after it",
                ),
            };
            found.push(warn(program, index, code, what, hint));
        }
    }
}

/// Two scenes share ids when one was copied or renamed outside the editor.
pub(super) fn ids_across_scenes(story: &Story, found: &mut Vec<Diagnostic>) {
    let programs = story.all_scenes().iter().map(|scene| &scene.compiled.program);
    let texts = programs.flat_map(|program| program.texts.iter().map(move |text| (program, text)));
    let own = texts.filter(|(program, text)| {
        program.steps[text.step].origin.scope == ScopeIx::ROOT && !text.is_cast_name()
    });
    // A map of a whole game's ids would take megabytes, so only those whose hashes repeat get in.
    let hash = |text: &TextSource| stable_hash(text.id.bytes());
    let mut hashes = Vec::from_iter(own.clone().map(|(_, text)| hash(text)));
    hashes.sort_unstable();
    let repeated: BTreeSet<_> = hashes.windows(2).filter(|it| it[0] == it[1]).flatten().collect();
    let mut owners = HashMap::new();
    for (program, text) in
        own.filter(|(_, text)| !repeated.is_empty() && repeated.contains(&hash(text)))
    {
        let owner = *owners.entry(&text.id).or_insert(&program.name);
        if *owner != program.name {
            let what = format!("has the id `{}`, which a text of `{owner}` has too", text.id);
            let hint = "give the copy an `id` of its own";
            found.push(warn(program, text.step, Code::DuplicateId, &what, hint));
        }
    }
}

/// A line that is the `same_as` one which is gone, or says something else, gets no translation.
pub(super) fn repeated_lines(story: &Story, found: &mut Vec<Diagnostic>) {
    let programs = story.all_scenes().iter().map(|scene| &scene.compiled.program);
    let texts = programs.flat_map(|program| program.texts.iter().map(move |text| (program, text)));
    let own =
        texts.filter(|(program, text)| program.steps[text.step].origin.scope == ScopeIx::ROOT);
    let repeats: Vec<_> = own.clone().filter(|(_, text)| text.is_repeat).collect();
    let originals = own.take_while(|_| !repeats.is_empty()).filter(|(_, text)| !text.is_repeat);
    let words: HashMap<_, _> = originals.map(|(_, text)| (&text.id, &text.source)).collect();
    for (program, text) in repeats {
        let Some(id) = text.shared_id.as_ref().filter(|id| words.get(id) != Some(&&text.source))
        else {
            continue;
        };
        let what = format!("is the same as `{id}`, but no line of that id has its words");
        found.push(warn(
            program,
            text.step,
            Code::UnknownId,
            &what,
            "give both the same words, or make it a line of its own",
        ));
    }
}

pub(super) fn subtitled_locales(story: &Story, found: &mut Vec<Diagnostic>) {
    let project = &story.bundle().project;
    for locale in project.subtitled.iter().filter(|locale| !project.locales.contains(locale)) {
        let message = format!("`{locale}` is subtitled, but is not one of the project's locales");
        let hint =
            names::suggest(locale, story.locales(), "add it to `locales`, or remove it here");
        let unknown = Diagnostic::new(Code::UnknownName, message, hint);
        found.push(unknown.in_file(asset_path::PROJECT_FILE).at(&["subtitled"]));
    }
}

/// A game's locale would find only the first, and on some disks their folders are one.
pub(super) fn respelt_locales(story: &Story, found: &mut Vec<Diagnostic>) {
    for (place, second) in story.locales().enumerate() {
        let mut earlier = story.locales().take(place);
        if let Some(first) = earlier.find(|first| *first != second && locale::same(first, second)) {
            let message = format!("`{first}` and `{second}` are one locale, spelt in two ways");
            let twice = Diagnostic::new(
                Code::BadName,
                message,
                "keep one, and move the other's files to its folder",
            );
            found.push(twice.in_file(asset_path::PROJECT_FILE).at(&["locales"]));
        }
    }
}
