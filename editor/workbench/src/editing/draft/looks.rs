//! Renames a mood or a pose, which is a name only together with its owner's.

use std::sync::Arc;

use cuewire_shared::doc::{LookKind, Name, Step};

use super::rename::check;
use super::{Done, Draft};

/// The fields of a step that name one of `owner`'s looks.
fn mentions<'s>(step: &'s mut Step, owner: &Name, look: LookKind) -> Vec<&'s mut Option<Name>> {
    let looks = step.action.looks_mut().into_iter();
    looks.filter(|(kind, who, _)| *kind == look && *who == owner).map(|(.., name)| name).collect()
}

impl Draft<'_> {
    /// In every scene if the cast has the picture, else in the open one.
    pub(super) fn rename_look(
        &mut self,
        owner: &Name,
        look: LookKind,
        old: &Name,
        new: &Name,
    ) -> Done {
        let mut project = (*self.out.bundle.project).clone();
        let lent = project.cast.get_mut(owner).map(|member| match look {
            LookKind::Mood => &mut member.portraits,
            LookKind::Pose => &mut member.poses,
        });
        let own = self
            .scene()
            .ok()
            .and_then(|scene| scene.actors.get(owner))
            .filter(|_| look == LookKind::Pose);
        let is_taken = lent.as_ref().is_some_and(|lent| lent.contains_key(new))
            || own.is_some_and(|actor| actor.poses.contains_key(new));
        check(new, !new.trim().is_empty(), is_taken)?;
        let everywhere = lent.as_ref().is_some_and(|lent| lent.contains_key(old));
        lent.into_iter().for_each(|lent| lent.rename(old, new));
        let follow = |field: &mut Option<Name>| {
            field.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.clone())
        };
        if let Some(member) = project.cast.get_mut(owner).filter(|_| everywhere) {
            if look == LookKind::Pose {
                [&mut member.talk_pose, &mut member.walk_pose].into_iter().for_each(follow);
            }
            self.out.bundle.project = Arc::new(project);
        }
        // What the cast calls by the old name would no longer find a pose of the actor's own.
        let member = self.out.bundle.project.cast.get(owner).cloned().unwrap_or_default();
        let current = self.current.clone();
        self.change_scenes(|_, name, scene| {
            if !everywhere && *name != current {
                return;
            }
            if let Some(actor) = scene.actors.get_mut(owner).filter(|_| look == LookKind::Pose) {
                if !actor.poses.contains_key(new) {
                    actor.poses.rename(old, new);
                }
                for (own, lent) in [
                    (&mut actor.talk_pose, &member.talk_pose),
                    (&mut actor.walk_pose, &member.walk_pose),
                ] {
                    *own = own.take().or(lent.clone().filter(|lent| lent == old));
                    follow(own);
                }
                follow(&mut actor.pose);
            }
            for shared in scene.steps.values_mut() {
                let mut step = Step::clone(shared);
                mentions(&mut step, owner, look).into_iter().for_each(follow);
                if step != **shared {
                    *shared = Arc::new(step);
                }
            }
        });
        Ok(())
    }
}
