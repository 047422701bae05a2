//! What differs between two bundles, and which compiled scenes that puts out of date.

use std::collections::HashSet;
use std::sync::Arc;

use cuewire_shared::Code;
use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{Asset, Bundle, Name, Project, Settings, Strings, TextId};

use super::locale::family::without_numbers;
use super::{Compiled, IdStems};
use crate::program::{Act, Program, Step, TextSource};

/// How much of the work on a scene must be done again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Redo {
    Nothing,
    /// Picking its texts and files for each locale.
    Localizing,
    Compiling,
}

pub(crate) struct Changes<'a> {
    new: &'a Bundle,
    /// Something that every scene is compiled from.
    pub rules: bool,
    /// Variables, functions, actions, calls or signals.
    logic: bool,
    /// Locales, their fonts, or whether they are subtitled.
    locales: bool,
    cast: HashSet<&'a str>,
    /// Those that were added or removed. A scene holds no more of a skin than its name.
    skins: HashSet<&'a Name>,
    /// Those that were added, removed, or play otherwise.
    scenes: HashSet<&'a str>,
    has_other_scenes: bool,
    /// The ids whose translation or recording changed, in any locale.
    texts: HashSet<&'a str>,
    /// Those ids [`without_numbers`], since a translation may show for any id of its family.
    families: HashSet<String>,
    id_stems: IdStems,
    /// As scenes name them: a locale's own file stands for the one that it replaces too.
    files: HashSet<&'a str>,
    sheets: HashSet<&'a str>,
}

impl<'a> Changes<'a> {
    pub fn between(old: &'a Bundle, new: &'a Bundle) -> Self {
        // Listed in full, so that a new field cannot be forgotten here.
        let Project {
            locales,
            fonts,
            subtitled,
            stage,
            settings,
            skins,
            cast,
            variables,
            derived,
            actions,
            calls,
            signals,
            functions,
            version: _,
            name: _,
            first_scene: _,
            triggers: _,
            comments: _,
        } = &*new.project;
        let was = &*old.project;
        let scenes = old.scenes.differing(&new.scenes, |a, b| Arc::ptr_eq(a, b) || a.plays_like(b));
        let scenes: HashSet<_> = scenes.map(Name::as_str).collect();
        let is_in_both =
            |name: &&str| old.scenes.contains_key(name) && new.scenes.contains_key(name);
        let rules = |settings: &Settings| Settings { skin: None, ..settings.clone() };
        let mut changes = Self {
            new,
            rules: (stage, rules(settings), cast.is_empty(), locales.first())
                != (&was.stage, rules(&was.settings), was.cast.is_empty(), was.locales.first()),
            logic: (variables, functions, calls, signals)
                != (&was.variables, &was.functions, &was.calls, &was.signals)
                || (actions, derived) != (&was.actions, &was.derived),
            locales: (locales, fonts, subtitled) != (&was.locales, &was.fonts, &was.subtitled),
            cast: was.cast.differing(cast, PartialEq::eq).map(Name::as_str).collect(),
            skins: was.skins.differing(skins, |_, _| true).collect(),
            has_other_scenes: !scenes.iter().all(is_in_both),
            scenes,
            texts: HashSet::new(),
            families: HashSet::new(),
            id_stems: IdStems::default(),
            files: HashSet::new(),
            sheets: HashSet::new(),
        };
        changes.rules |= old.word_breaks != new.word_breaks;
        changes.compare_strings(old);
        let lines = changes.texts.iter().filter_map(|id| Some(id.rsplit_once('@')?.0));
        changes.texts.extend(Vec::from_iter(lines));
        changes.families = changes.texts.iter().filter_map(|id| without_numbers(id)).collect();
        if !Arc::ptr_eq(&old.assets, &new.assets) {
            changes.compare_assets(old);
        }
        changes.id_stems = IdStems::of(changes.texts.iter().copied());
        changes
    }

    fn compare_strings(&mut self, old: &'a Bundle) {
        for locale in old.strings.differing(&self.new.strings, Arc::ptr_eq) {
            let (Some(old), Some(new)) = (old.strings.get(locale), self.new.strings.get(locale))
            else {
                let only = old.strings.get(locale).or(self.new.strings.get(locale));
                let ids =
                    |strings: &'a Arc<Strings>| strings.texts.names().chain(strings.voices.names());
                self.texts.extend(only.into_iter().flat_map(ids));
                continue;
            };
            let texts = old.texts.differing(&new.texts, PartialEq::eq);
            let voices = old.voices.differing(&new.voices, PartialEq::eq);
            self.texts.extend(texts.chain(voices).map(Name::as_str));
        }
    }

    fn compare_assets(&mut self, old: &'a Bundle) {
        let new = self.new;
        let changed: HashSet<_> =
            old.assets.differing(&new.assets, PartialEq::eq).map(Name::as_str).collect();
        let is_alias =
            |asset: &Asset| matches!(asset, Asset::Alias(file) if changed.contains(file.as_str()));
        let aliases = new.assets.iter().filter(|(_, asset)| is_alias(asset));
        for path in
            aliases.map(|(path, _)| path.as_str()).chain(Vec::from_iter(changed.iter().copied()))
        {
            let replaced = path.strip_prefix("locales/").and_then(|rest| rest.split_once('/'));
            let paths = replaced.map(|(_, path)| path).into_iter().chain([path]);
            if AssetKind::of(path) == Some(AssetKind::Sheet) {
                self.sheets.extend(paths.clone());
            }
            self.files.extend(paths);
        }
        let is_changed = |file: &str| {
            self.files.contains(file)
                || asset_path::normalize(file).is_ok_and(|file| self.files.contains(&*file))
        };
        self.locales |= new.project.fonts.values().flatten().any(|font| is_changed(font));
        let voices = new.strings.values().flat_map(|strings| &strings.voices);
        let listed = voices.filter(|(_, voice)| voice.file.as_deref().is_some_and(is_changed));
        self.texts.extend(listed.map(|(id, _)| id.as_str()));
    }

    /// Whether the scene's own file plays as it did.
    pub fn spares(&self, scene: &str) -> bool {
        !self.scenes.contains(scene)
    }

    /// What is to be done for a scene that it [spares](Self::spares).
    pub fn redo(&self, compiled: &Compiled) -> Redo {
        let program = &compiled.program;
        if self.rules
            // Only the editor's own story may have its steps in another order than a game's.
            || program.appended > 0
            || self.may_mend(compiled)
            || compiled.read.iter().any(|(name, _)| self.breaks_link(program, name))
            || (self.logic && has_logic(program))
            || (!self.cast.is_empty() && people(program).any(|who| self.cast.contains(who)))
            || (!self.skins.is_empty() && skins(program).any(|skin| self.skins.contains(skin)))
            || names_any(program, &self.sheets)
        {
            Redo::Compiling
        } else if self.locales
            // A translation may use a variable where its source does not.
            || self.logic
            || names_any(program, &self.files)
            || (self.id_stems.meet(&compiled.id_stems) && ids(program).any(|id| self.bears_on(id)))
        {
            Redo::Localizing
        } else {
            Redo::Nothing
        }
    }

    fn bears_on(&self, id: &str) -> bool {
        let family = || without_numbers(id).filter(|own| self.families.contains(own));
        self.texts.contains(id) || (!self.families.is_empty() && family().is_some())
    }

    /// A name that was not found is in no list of the program, and hints look at every name.
    fn may_mend(&self, compiled: &Compiled) -> bool {
        !compiled.diagnostics.is_empty()
            && (self.logic
                || self.has_other_scenes
                || (!self.scenes.is_empty()
                    && compiled.diagnostics.iter().any(|d| d.code == Code::Limit))
                || !self.cast.is_empty()
                || !self.skins.is_empty()
                || compiled.read.iter().any(|(name, _)| !self.spares(name)))
    }

    /// A template is a part of the program, but a `Goto` needs only its target to be there.
    fn breaks_link(&self, program: &Program, other: &Name) -> bool {
        if self.spares(other) {
            return false;
        }
        let Some(target) = self.new.scenes.get(other) else { return true };
        let is_lost = |step: &Step| {
            matches!(&step.act, Act::Goto { scene, step: Some(step) }
                if scene == other && !target.steps.contains_key(step))
        };
        program.scopes.iter().any(|scope| scope.scene.as_ref() == Some(other))
            || program.steps.iter().any(is_lost)
    }
}

fn names_any(program: &Program, files: &HashSet<&str>) -> bool {
    !files.is_empty() && program.assets.iter().any(|asset| files.contains(asset.path.as_str()))
}

pub(super) fn ids(program: &Program) -> impl Iterator<Item = &str> {
    program.texts.iter().flat_map(TextSource::ids).map(TextId::as_str)
}

/// Whoever was looked up in the cast.
fn people(program: &Program) -> impl Iterator<Item = &str> {
    let faces = program.steps.iter().flat_map(|step| step.act.facts().faces).flatten();
    let actors = program.actors.iter().map(|actor| &actor.key);
    let roles = program.roles.iter().flat_map(|(role, it)| it.members().iter().chain([role]));
    faces.map(|face| &face.who).chain(actors).chain(roles).map(Name::as_str)
}

fn skins(program: &Program) -> impl Iterator<Item = &Name> {
    program.steps.iter().filter_map(|step| step.act.facts().skin)
}

fn has_logic(program: &Program) -> bool {
    let is_logic = |step: &Step| {
        let facts = step.act.facts();
        facts.names_logic || facts.options.iter().any(|option| option.when.is_some())
    };
    program.steps.iter().any(is_logic) || program.texts.iter().any(|text| !text.parsed.is_fixed())
}
