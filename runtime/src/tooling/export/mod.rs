//! The bundle that a game loads: all that can play, and nothing else.

mod cut;
mod lend;
mod points;
mod split;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use cuewire_shared::doc::{
    Asset, AssetPath, Bundle, Casting, Name, Project, Strings, Table, Translation, Voice,
};
use cuewire_shared::{Diagnostic, file};

use crate::compile::locale::translations::matched;
use crate::folder::assets::{add_path, add_role_pictures, add_voices, paths_of_scenes};
use crate::program::{Act, LocaleIx, Look, Program, SceneIx, Subject, TextSource};
use crate::story::Locales;
use crate::text::pages::{dictionary, page_count, page_ends};
use crate::{Story, parallel};

pub use lend::{BorrowedStory, lent_chapters, lent_index};
pub use split::SplitExport;

/// The text of a story's bundle: its scenes, translations and clip lengths, and nothing that
/// only authors need.
pub fn export(story: &Story) -> String {
    file::write(&exported(story))
}

pub fn exported(story: &Story) -> Bundle {
    let cut = Story::compile(cut::without_cut_steps(story), Some(story));
    // A template can put a step's name together from its arguments, which no search for it finds.
    let story = if cut.diagnostics().any(Diagnostic::is_error) { story } else { &cut };
    let Bundle { project, scenes, strings, .. } = story.bundle();
    let strings =
        Vec::from_iter(strings.iter().filter(|(locale, _)| project.locales.contains(locale)));
    let strings = parallel::map(&strings, |&(locale, strings)| {
        let is_source = locale.as_str() == project.source_locale();
        let texts =
            if is_source { Table::default() } else { shown_texts(programs(story), strings) };
        let voices = owned_voices(story, strings);
        (locale.clone(), Arc::new(Strings { texts, voices, ..Strings::default() }))
    });
    let mut project = Project { comments: Default::default(), ..Project::clone(project) };
    project.cast.values_mut().for_each(|member| member.scratch_voices.clear());
    let mut bundle = Bundle {
        project: Arc::new(project),
        scenes: scenes
            .iter()
            .map(|(name, scene)| (name.clone(), Arc::new(scene.for_game())))
            .collect(),
        strings: strings.into_iter().collect(),
        word_breaks: Arc::new(spaced(story, (0..story.scene_count()).map(SceneIx::new))),
        ..Bundle::default()
    };
    bundle.assets = Arc::new(needed_assets(story, &bundle.strings));
    points::drop_unused(&mut bundle);
    bundle
}

fn programs(story: &Story) -> impl Iterator<Item = &Program> {
    story.all_scenes().iter().map(|scene| &scene.compiled.program)
}

/// Each under its text's id, since a bundle does not say what a translation was made from.
fn shown_texts<'a>(
    programs: impl Iterator<Item = &'a Program>,
    strings: &Strings,
) -> Table<Translation> {
    let all = programs.flat_map(|program| program.texts.iter().zip(matched(program, strings)));
    let shown = all.filter_map(|(text, filed)| {
        let (id, translation) = filed?;
        let is_filed_right = text.ids().any(|own| own.as_str() == id.as_str());
        let id = if is_filed_right { id.clone() } else { Name(text.id.0.clone()) };
        Some((id, Translation { text: translation.text.clone(), ..Translation::default() }))
    });
    shown.collect()
}

fn owned_voices(story: &Story, strings: &Strings) -> Table<Voice> {
    let texts = programs(story)
        .filter(|_| !strings.voices.is_empty())
        .flat_map(|program| program.texts.iter());
    let ids: HashSet<_> = texts.flat_map(TextSource::ids).map(|id| id.as_str()).collect();
    let owned = strings.voices.iter().filter(|(id, voice)| {
        (voice.file.is_some() || voice.from.is_some())
            && (ids.contains(id.as_str()) || ids.contains(Casting::line_of(id)))
    });
    owned
        .map(|(id, voice)| (id.clone(), Voice { words: None, by: None, ..voice.clone() }))
        .collect()
}

/// A game loads every asset that the bundle lists, so those that nothing names are left out.
fn needed_assets(story: &Story, strings: &Table<Arc<Strings>>) -> Table<Asset> {
    let (assets, mut used) = (&story.bundle().assets, paths_of_scenes(story));
    add_voices(&mut used, strings);
    let is_among = |files: &BTreeSet<String>, path: &str| {
        let shared = path.strip_prefix("locales/").and_then(|rest| Some(rest.split_once('/')?.1));
        files.contains(path) || shared.is_some_and(|shared| files.contains(shared))
    };
    let mut needed: BTreeSet<_> = assets.names().filter(|path| is_among(&used, path)).collect();
    // An alias may lead to a sheet, and that to its picture.
    for _ in 0..2 {
        let next = needed.iter().filter_map(|path| assets.get(path)?.leads_to());
        needed.extend(next.map(AssetPath::as_str).collect::<Vec<_>>());
    }
    let kept = assets.iter().filter(|(path, asset)| {
        needed.contains(path.as_str()) && !matches!(asset, Asset::Refused(_))
    });
    let (measured, mut of_roles) = (measured_files(story), BTreeSet::new());
    add_role_pictures(&mut of_roles, story);
    let voices = strings.values().flat_map(|strings| &strings.voices);
    let voices = voices.filter(|(id, _)| Casting::line_of(id) != id.as_str());
    voices.flat_map(|(_, voice)| &voice.file).for_each(|file| add_path(&mut of_roles, file));
    let as_needed = |path: &Name, asset: &Asset| {
        let is_measured = measured.contains(path) || is_among(&of_roles, path);
        if is_measured { asset.clone() } else { asset.plain() }
    };
    kept.map(|(path, asset)| (path.clone(), as_needed(path, asset))).collect()
}

/// The clips whose loudness a mouth follows, and the pictures whose size a shot fits.
fn measured_files(story: &Story) -> BTreeSet<Name> {
    let mut files = BTreeSet::new();
    for (scene, program) in programs(story).enumerate() {
        let voices = program.steps.iter().filter_map(|step| {
            let Act::Say(say) = &step.act else { return None };
            say.voice.filter(|_| say.actor.is_some_and(|actor| program.actors[actor].talks()))
        });
        let fitted = program.shots.iter().flat_map(|shot| match &shot.subject {
            Subject::Group(actors) => &actors[..],
            Subject::Place(_) | Subject::Actor(_) => &[],
        });
        let pictures = fitted.flat_map(|actor| program.actors[*actor].looks()).filter_map(|look| {
            if let Look::File(asset, _) = program.looks[look] { Some(asset) } else { None }
        });
        let assets: Vec<_> = voices.chain(pictures).collect();
        for locale in (0..story.locales().count()).filter(|_| !assets.is_empty()) {
            let story = story.detached();
            let own =
                story.playable(SceneIx::new(scene), Locales::both(LocaleIx::new(locale))).text;
            files.extend(assets.iter().map(|asset| own.media[*asset].path.clone()));
        }
    }
    files
}

/// What the dictionary says of those texts of some scenes whose pages could depend on it.
fn spaced(story: &Story, scenes: impl Iterator<Item = SceneIx>) -> Vec<String> {
    let runs =
        parallel::map(&Vec::from_iter(scenes), |scene| unspaced_runs(&story.detached(), *scene));
    let runs: BTreeSet<_> = runs.into_iter().flatten().collect();
    runs.iter().map(|run| dictionary::spaced(run, &story.bundle().word_breaks)).collect()
}

fn unspaced_runs(story: &Story, scene: SceneIx) -> Vec<String> {
    let (mut runs, program) = (Vec::new(), &story.scene(scene).compiled.program);
    let has_runs = |text: &str| !text.is_ascii() && dictionary::runs(text).next().is_some();
    let is_in_source = program.texts.iter().any(|text| has_runs(&text.source));
    for (locale, code) in story.locales().enumerate() {
        let filed =
            story.bundle().strings.get(code).into_iter().flat_map(|it| matched(program, it));
        if !is_in_source && !filed.flatten().any(|(_, translation)| has_runs(&translation.text)) {
            continue;
        }
        for text in story.playable(scene, Locales::both(LocaleIx::new(locale))).all_words() {
            let parts = text.written_parts();
            let mut own = parts.iter().flat_map(|part| dictionary::runs(part)).peekable();
            let is_short = || {
                let (plain, pace) = (&parts[0], &program.pace);
                // With no range to look up, the pages are those that a game would make.
                let unaided = page_ends(plain, &[], &text.locale, pace).len();
                text.is_fixed() && (unaided, page_count(plain, &text.locale, pace)) == (1, 1)
            };
            if own.peek().is_some() && !is_short() {
                runs.extend(own.map(|(_, run)| run.to_owned()));
            }
        }
    }
    runs
}
