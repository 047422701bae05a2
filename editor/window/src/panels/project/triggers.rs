//! Scenes that the game's director starts by itself.

use cuewire_shared::doc::{Project, Trigger};
use cuewire_shared::value::Type;

use crate::form::{Form, Names};
use crate::icons;

pub(super) fn triggers(form: &mut Form<'_, '_>, project: &mut Project) {
    form.hint(
        "A trigger starts a scene in the game when a condition comes true or a signal comes.",
    );
    project.triggers.retain(|key, trigger| {
        let mut card = form.card(&format!("Trigger {key}"));
        let is_removed = card.icon(icons::TRASH, "Remove", false).clicked();
        card.title(key);
        card.row("Scene").name(Names::Scene, &mut trigger.scene);
        card.row("When").or_blank(&mut trigger.when, |row, when| {
            row.expression(when, Some(Type::Bool), "gold >= 5")
        });
        card.row("Signal").optional_name(Names::Signal, &mut trigger.signal, "None");
        if trigger.when.is_none() && trigger.signal.is_none() {
            card.hint("Give it a condition or a signal.");
        }
        card.row("Repeat").flag(&mut trigger.repeat, "Each time, not only once");
        card.row("Screen").flag(&mut trigger.screen, "Waits to have it alone");
        if trigger.screen {
            card.row("Priority").number(&mut trigger.priority, i32::MIN..=i32::MAX, 0.1);
        }
        card.row("Opening").optional_name(Names::Scene, &mut trigger.opening, "No flourish");
        card.row("Closing").optional_name(Names::Scene, &mut trigger.closing, "No flourish");
        !is_removed
    });
    if let Some(key) = form.add_named("trigger", |key| project.triggers.contains_key(key)) {
        let scene = form.cx.bench.story().first_scene().unwrap_or_default().into();
        project.triggers.insert(key, Trigger { scene, ..Trigger::default() });
    }
}
