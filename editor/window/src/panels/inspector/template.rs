//! A `Use` as a form to fill in, and a template's own list of parameters.

use cuewire_shared::asset_path::AssetKind;
use cuewire_shared::doc::{Name, Position, Role, Table, Use, UseMemory};
use cuewire_shared::{Point, Value};
use cuewire_workbench::Named;

use super::dialogue::fresh_id;
use super::logic::open_scene;
use super::parameters::{Usage, usages};
use crate::form::{Form, ListChange, Names};
use crate::{icons, widgets};

pub(super) fn used(form: &mut Form<'_, '_>, used: &mut Use) {
    let bundle = form.cx.bench.bundle();
    let mut row = form.row("Template");
    open_scene(&mut row, &used.scene, "Open the template");
    if let Some(scene) = row.edit(&used.scene, |form, scene| form.name(Names::Template, scene)) {
        (used.memory, used.scene) = (bundle.use_of(&scene).memory, scene);
    }
    drop(row);
    let memories =
        [(UseMemory::Shared, "Wherever it is used"), (UseMemory::PerUse, "For this use alone")];
    form.row("Remembers").choice(&mut used.memory, &memories);
    let Some(template) = bundle.scenes.get(&used.scene) else {
        return form.hint(
            "Any scene can be a template. To make one, select some steps and turn them into one.",
        );
    };
    if !template.note.is_empty() {
        form.hint(&template.note);
    }
    let usages = usages(bundle, template);
    if used.each.is_empty() || form.fold("For every item", !used.args.is_empty()) {
        arguments(form, &template.params, &usages, &mut used.args);
    }
    let mut inherited = template.params.clone();
    inherited
        .iter_mut()
        .for_each(|(name, value)| *value = used.args.get(name).unwrap_or(value).clone());
    if used.each.is_empty() {
        form.hint("With items, it plays once for each.");
    }
    let opened = form.recall("opened").unwrap_or(Some(0));
    let mut opens = opened;
    let change = form.list("Item", &mut used.each, |form, index, item| {
        let text = item.iter().find(|(name, _)| usages.get(name) == Some(&Usage::As(Role::Markup)));
        let title = format!(
            "{}  {}",
            index + 1,
            text.map(|(_, text)| text.to_string()).unwrap_or_default()
        );
        let was_open = opened == Some(index);
        if form.disclosure(&title, &form.name.clone(), was_open) != was_open {
            opens = (!was_open).then_some(index);
        }
        if was_open {
            arguments(form, &inherited, &usages, item);
        }
    });
    if let Some(change) = change {
        opens = (change == ListChange::Add).then_some(used.each.len());
        for (index, item) in used.each.iter_mut().enumerate() {
            item.get_or_insert_with(Use::ITEM_ID.into(), || (index + 1).to_string().into());
        }
        change.apply(&mut used.each, |others| {
            let id = fresh_id(|id| {
                others
                    .iter()
                    .any(|other| other.get(Use::ITEM_ID).and_then(Value::as_text) == Some(id))
            });
            Table::from([(Use::ITEM_ID, id.as_str().into())])
        });
    }
    form.remember("opened", opens);
}

fn label(parameter: &str) -> String {
    widgets::sentence(&parameter.replace('_', " "))
}

/// A row for each parameter. One that is left at its default stays out of `args`.
fn arguments(
    form: &mut Form<'_, '_>,
    defaults: &Table<Value>,
    usages: &Table<Usage>,
    args: &mut Table<Value>,
) {
    for (name, default) in defaults {
        let mut row = form.row(&label(name));
        if args.contains_key(name)
            && row.icon(icons::ARROW_COUNTER_CLOCKWISE, "Back to the default", false).clicked()
        {
            args.remove(name);
        }
        let changed = row.edit(args.get(name).unwrap_or(default), |row, value| {
            argument(row, usages.get(name).copied(), value)
        });
        changed.into_iter().for_each(|value| drop(args.insert(name.clone(), value)));
    }
    args.retain(|name, value| {
        let is_known = defaults.contains_key(name) || name.as_str() == Use::ITEM_ID;
        is_known
            || !form.row(&label(name)).button(icons::TRASH, &format!("Not used: {value}")).clicked()
    });
}

fn argument(form: &mut Form<'_, '_>, usage: Option<Usage>, value: &mut Value) {
    fn as_text<T: Clone + PartialEq + From<String> + ToString>(
        value: &mut Value,
        field: impl FnOnce(&mut T),
    ) {
        let before = T::from(value.to_string());
        let mut after = before.clone();
        field(&mut after);
        if after != before {
            *value = after.to_string().into();
        }
    }
    let role = match usage.filter(|_| value.as_text().is_some()) {
        Some(Usage::As(role)) => role,
        Some(Usage::Sound) => return as_text(value, |path| form.asset(AssetKind::Sound, path)),
        None => return form.value(value),
    };
    let names = match role {
        Role::Asset => return as_text(value, |path| form.asset(AssetKind::Picture, path)),
        Role::Markup => return as_text(value, |text| form.markup(text, "", 1)),
        Role::Time => return as_text(value, |time| form.amount(time)),
        Role::Expression => return as_text(value, |text| form.expression(text, None, "")),
        Role::Mark => return as_text(value, |place| position(form, place)),
        Role::Actor => Names::Cast,
        Role::Member => Names::Member,
        Role::GameAction => Names::GameAction,
        Role::Scene => Names::Scene,
        Role::Variable => Names::Variable,
        Role::Signal => Names::Signal,
        Role::Call => Names::Call,
        Role::Skin => Names::Skin,
        Role::Shot => Names::Shot,
        Role::Step | Role::ForeignStep | Role::Argument | Role::Label | Role::Field => {
            return form.value(value);
        }
    };
    as_text(value, |name| form.name(names, name));
}

/// An argument gives a place as a mark's name, or as `x, y`.
fn position(form: &mut Form<'_, '_>, text: &mut Name) {
    let numbers: Option<Vec<f64>> = text
        .trim()
        .trim_matches(['(', ')'])
        .split(',')
        .map(|part| part.trim().parse().ok().filter(|n: &f64| n.is_finite()))
        .collect();
    let place = match numbers.as_deref() {
        Some(&[x, y]) => Position::At(Point::new(x, y)),
        Some(&[x, y, z]) => Position::At(Point { x, y, z }),
        _ => Position::Mark(text.clone()),
    };
    match form.edit(&place, Form::position) {
        Some(Position::Mark(mark)) => *text = mark,
        Some(Position::At(Point { x, y, z: 0.0 })) => *text = format!("{x}, {y}").into(),
        Some(Position::At(Point { x, y, z })) => *text = format!("{x}, {y}, {z}").into(),
        None => {}
    }
}

/// The open scene's parameters, with their defaults.
pub(super) fn parameters(form: &mut Form<'_, '_>, params: &mut Table<Value>) {
    let usages = usages(form.cx.bench.bundle(), form.cx.scene);
    form.hint("Each is a field of the Use that plays this scene. Here, $name stands for it.");
    params.retain(|name, default| {
        let mut card = form.card(name);
        let is_removed = card.icon(icons::TRASH, "Remove", false).clicked();
        card.wide("Name").rename(Named::Parameter, name);
        match usages.get(name).filter(|_| default.as_text().is_some()) {
            Some(usage) => argument(&mut card.row("Default"), Some(*usage), default),
            None => card.row("Default").any_value(default),
        }
        !is_removed
    });
    if let Some(name) = form.add_word("parameter", |name| params.contains_key(name)) {
        params.insert(name, "".into());
    }
}
