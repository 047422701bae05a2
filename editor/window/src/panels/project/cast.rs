//! Who speaks, and how they look.

use cuewire_shared::asset_path::AssetKind;
use cuewire_shared::doc::{CastMember, LookKind, Name, Project};
use cuewire_shared::markup;
use cuewire_workbench::Named;

use crate::form::{Form, Names, add_to_cast};
use crate::icons;
use crate::panels::inspector::{Acting, acting, pictures, style_and_skin};

pub(super) fn cast(form: &mut Form<'_, '_>, project: &mut Project) {
    if project.cast.is_empty() {
        form.hint("The cast speak the lines, and lend their pictures to actors in every scene.");
    }
    // The key that is open, and the one that it is being renamed to.
    let mut opened: Vec<Name> = form.recall("opened").unwrap_or_default();
    if opened.first().is_some_and(|key| !project.cast.contains_key(key)) {
        opened.remove(0);
    }
    project.cast.retain(|key, member| {
        let mut card = form.card(key);
        let is_removed = card.icon(icons::TRASH, "Remove", false).clicked();
        card.thumbnail(member.portrait.as_ref().or(member.sprite.as_ref()).map_or("", |path| path));
        let (title, was_open) = (
            if member.name.is_empty() { key.as_str() } else { &member.name },
            opened.first() == Some(key),
        );
        if card.disclosure(title, key, was_open) != was_open {
            opened = (!was_open).then(|| key.clone()).into_iter().collect();
        }
        if was_open {
            if let Some(new) = card.row("Key").rename(Named::Actor, key) {
                opened = vec![key.clone(), new];
            }
            fields(&mut card, key, member);
        }
        !is_removed
    });
    if let Some(name) = form.add_named("cast member", |_| false) {
        opened = vec![add_to_cast(project, &name)];
    }
    form.remember("opened", opened);
}

fn fields(form: &mut Form<'_, '_>, key: &Name, member: &mut CastMember) {
    form.row("Name").text(&mut member.name, "As the player reads it");
    let name = if member.name.is_empty() { key.as_str() } else { &member.name };
    form.translation("Name", CastMember::name_id(key), &markup::escape(name).into());
    form.row("Colour").optional_color(&mut member.color);
    style_and_skin(form, None, &mut member.style, &mut member.skin);
    form.heading("In the dialogue box");
    form.row("Portrait").optional_asset(AssetKind::Picture, &mut member.portrait);
    pictures(form, key, LookKind::Mood, &mut member.portraits);
    form.heading("On stage");
    form.row("Sprite").optional_asset(AssetKind::Picture, &mut member.sprite);
    pictures(form, key, LookKind::Pose, &mut member.poses);
    let CastMember { talk_pose, walk_pose, mouths, .. } = member;
    acting(form, Names::CastPose(key), None, Acting { talk_pose, walk_pose, mouths });
}
