//! The same story with other cast members in its roles. A scene is compiled again when first played.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use cuewire_shared::doc::Name;
use cuewire_shared::{Code, limits};

use super::slots::Slots;
use super::{Locales, SceneData, Story};
use crate::compile::{self, Binding};
use crate::program::{LocaleIx, SceneIx};
use crate::{Error, ErrorKind};

/// How many bindings keep their compiled scenes while nothing plays them.
const MOST_KEPT: usize = 32;

pub(super) struct Recast {
    binding: Binding,
    scenes: Slots<Arc<SceneData>>,
}

/// The latest last.
#[derive(Default)]
pub(super) struct Recasts(Mutex<Vec<Arc<Recast>>>);

impl Story {
    /// A scene that lacks one of these roles, or does not allow that member, is as it was.
    pub(crate) fn cast_as(&self, binding: &Binding) -> Self {
        let new = || {
            Arc::new(Recast { binding: binding.clone(), scenes: Slots::new(self.scene_count()) })
        };
        if binding.is_empty() || self.held.is_some() {
            return Self { recast: (!binding.is_empty()).then(new), ..self.clone() };
        }
        let mut kept = self.content.recasts.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|recast| recast.binding == *binding);
        let recast = known.map_or_else(new, |place| kept.remove(place));
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        kept.push(recast.clone());
        Self { recast: Some(recast), ..self.clone() }
    }

    pub(crate) fn binding(&self) -> Binding {
        self.recast.as_ref().map(|recast| recast.binding.clone()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn scene(&self, scene: SceneIx) -> &Arc<SceneData> {
        match (&self.held, &self.recast) {
            (None, None) => &self.content.scenes[scene],
            _ => self.own_scene(scene),
        }
    }

    #[inline(never)]
    fn own_scene(&self, scene: SceneIx) -> &Arc<SceneData> {
        let usual = self.uncast(scene);
        let Some(Recast { binding, scenes }) = self.recast.as_deref() else { return usual };
        scenes.slot(scene).get_or_init(|| {
            if usual.compiled.program.roles.iter().all(|(role, _)| !binding.contains_key(role)) {
                return usual.clone();
            }
            let SceneData { source, entries, .. } = &**usual;
            let compiled = compile::compile(
                self.bundle_of(scene, LocaleIx::SOURCE),
                usual.name(),
                source,
                entries,
                binding,
                None,
                limits::STORY_STEPS,
            );
            usual.with(Arc::new(compiled))
        })
    }

    /// Whether some scene has each role, the cast has each member, and `scene` allows them.
    pub(crate) fn check_roles(
        &self,
        scene: Option<SceneIx>,
        binding: &Binding,
    ) -> Result<(), Error> {
        let cast = &self.bundle().project.cast;
        let own = scene.map_or(&[][..], |scene| &self.uncast(scene).compiled.program.roles);
        for (role, member) in binding {
            let casting = own.iter().find(|(name, _)| name == role).map(|(_, casting)| casting);
            let all = || {
                let own = self.all_scenes().iter().flat_map(|it| &it.compiled.program.roles);
                let listed = self.content.split.iter().flat_map(|split| &split.roles);
                own.map(|(role, _)| role).chain(listed).map(Name::as_str)
            };
            if casting.is_none() && all().all(|name| name != role.as_str()) {
                return Err(Error::unknown(
                    ErrorKind::UnknownName,
                    "role",
                    role,
                    BTreeSet::from_iter(all()).iter().copied(),
                ));
            } else if !cast.is_empty() && !cast.contains_key(member) {
                return Err(Error::unknown(
                    ErrorKind::UnknownName,
                    "cast member",
                    member,
                    cast.names(),
                ));
            } else if let Some(casting) = casting.filter(|casting| !casting.admits(member)) {
                let members: Vec<_> = casting.members().iter().map(Name::as_str).collect();
                let message =
                    format!("`{member}` may not play `{role}`; name {}", members.join(" or "));
                return Err(Error::new(ErrorKind::WrongValue, message));
            }
        }
        Ok(())
    }

    /// Like [`Self::cast_as`], for a play that begins in this scene. Until that is loaded, only
    /// the names can be checked.
    pub(crate) fn cast_for(&self, scene: &str, binding: &Binding) -> Result<Self, Error> {
        let scene = self.scene_named(scene)?;
        let is_judged =
            !binding.is_empty() && self.take_hold(scene, Locales::both(LocaleIx::SOURCE));
        let scene = is_judged.then_some(scene);
        self.check_roles(scene, binding)?;
        let story = self.cast_as(binding);
        let mut found = scene.into_iter().flat_map(|it| &story.scene(it).compiled.diagnostics);
        match found.find(|found| found.code == Code::RoleClash) {
            Some(clash) => {
                Err(Error::new(ErrorKind::WrongValue, format!("{}; {}", clash.message, clash.hint)))
            }
            None => Ok(story.clone()),
        }
    }

    /// For each member that one of a scene's roles lists besides its usual one: the role, the
    /// member, and the story with them in it.
    pub(crate) fn understudies(
        &self,
        scene: SceneIx,
    ) -> impl Iterator<Item = (&Name, &Name, Self)> {
        let roles = self.uncast(scene).compiled.program.roles.iter();
        roles.flat_map(move |(role, casting)| {
            let story = move |member: &Name| self.cast_as(&[(role.clone(), member.clone())].into());
            casting.members().iter().skip(1).map(move |member| (role, member, story(member)))
        })
    }
}
