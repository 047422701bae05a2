//! A scene's roles, and who may play each.

use cuewire_shared::doc::{Casting, Name, Role};
use cuewire_workbench::{Command, Named, Selection, fresh_key};

use crate::form::{Form, Names};
use crate::icons;

pub(super) fn roles(form: &mut Form<'_, '_>) {
    let (scene, cast) = (form.cx.scene, &form.cx.bench.project().cast);
    form.hint("A role speaks and acts as anyone of the cast whom the game names for it.");
    for role in scene.roles.keys() {
        let mut card = form.card(&format!("Role {role}"));
        let is_removed = card
            .icon(icons::TRASH, "Remove, and leave it to whoever usually plays it", false)
            .clicked();
        card.left(1.0, "name").rename(Named::Actor, role);
        card.end_line();
        casting(&mut card, role);
        if is_removed {
            let usual = scene.member_for(role).into();
            card.scene_mut().roles.remove(role);
            replace(&mut card, role, &usual);
        }
    }
    let is_taken = |name: &str| scene.roles.contains_key(name) || cast.contains_key(name);
    if let Some(role) = form.add_word("role", is_taken) {
        let free = cast.keys().find(|key| !scene.actors.contains_key(key)).or(cast.keys().next());
        form.scene_mut().roles.insert(role, Casting::Open(free.cloned().unwrap_or_default()));
    }
}

/// In this scene alone, unlike a rename.
fn replace(form: &mut Form<'_, '_>, old: &Name, new: &Name) {
    let project = form.cx.bench.project();
    form.scene_mut().visit_in(project, &mut |role, text| {
        if role == Role::Actor && *text == old.0 {
            text.clone_from(&new.0);
        }
    });
}

pub(super) fn of_actor(form: &mut Form<'_, '_>, name: &Name) {
    let (scene, cast) = (form.cx.scene, &form.cx.bench.project().cast);
    if scene.roles.contains_key(name) {
        casting(form, name);
    } else if cast.contains_key(name)
        && form.row("Role").button(icons::MASK_HAPPY, "Let others play this part").clicked()
    {
        let role = fresh_key("someone", |key| {
            cast.contains_key(key)
                || scene.roles.contains_key(key)
                || scene.actors.contains_key(key)
        });
        replace(form, name, &role);
        form.scene_mut().roles.insert(role.clone(), Casting::Open(name.clone()));
        form.run(Command::Select(Selection::Actor(role)));
    }
}

fn casting(form: &mut Form<'_, '_>, role: &Name) {
    let Some(old) = form.cx.scene.roles.get(role) else { return };
    let first = old.members().first().cloned().unwrap_or_default();
    let listed = old.members().get(1..).unwrap_or_default();
    let (mut usual, mut others) = (first.clone(), listed.to_vec());
    form.row("Played by").name(Names::Member, &mut usual);
    others.retain_mut(|member| {
        let mut row = form.wide(&format!("Or by {member}"));
        let mut row = row.row("Or by");
        let is_removed = row.icon(icons::X, "Remove", false).clicked();
        row.name(Names::Member, member);
        !is_removed
    });
    let actors = &form.cx.scene.actors;
    let mut row = form.row(" ");
    let add = row.button(icons::PLUS, "Add an understudy");
    let added = row.pick_name(&add, Names::Member, None, |name| {
        old.members().contains(name) || actors.contains_key(name)
    });
    drop(row);
    others.extend(added.flatten());
    // Whoever was listed changes places with the usual player, and is not lost.
    others.iter_mut().filter(|other| **other == usual).for_each(|other| other.clone_from(&first));
    form.hint(match others.is_empty() {
        true => {
            "Anyone may play it. Add understudies to allow only them, and to check and record each."
        }
        false => "Only they may play it. The Takes menu shows each.",
    });
    if usual != first || others != listed {
        let new = match others.is_empty() {
            true => Casting::Open(usual),
            false => Casting::Among([usual].into_iter().chain(others).collect()),
        };
        form.scene_mut().roles.insert(role.clone(), new);
    }
}
