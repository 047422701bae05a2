//! A `Do`, held to what the project declares.

use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{self, FieldType, FieldValue, Name, Position};
use cuewire_shared::value::Type;
use cuewire_shared::{Code, Color, Value, amount};

use crate::action::Field;
use crate::compile::fields::misfit;
use crate::compile::{Compiler, Place};
use crate::program::act::{Call, FieldSource};
use crate::program::{Act, Purpose, StepIx};

impl Compiler<'_> {
    pub fn game_action(&mut self, step: StepIx, doing: &doc::Do) -> Act {
        let (what, actions) = (&doing.what, &self.bundle.project.actions);
        let (place, mut call) = (Place::Action(step, "fields"), Call::named(what, doing.skippable));
        let sources = call.fields.insert(Vec::new());
        let Some(declared) = actions.get(what) else {
            let hint = self.suggest(what, actions.names(), "add it to the project's actions");
            let cause = format!("the project declares no action `{what}`");
            self.wrong(Place::Action(step, "what"), Code::UnknownName, cause, hint);
            return Act::Call(Box::new(call));
        };
        for name in doing.fields.names().filter(|name| !declared.fields.contains_key(name)) {
            let hint = self.suggest(name, declared.fields.names(), "remove it, or declare it");
            self.wrong(place, Code::UnknownName, format!("`{what}` has no field `{name}`"), hint);
        }
        for (name, field) in &declared.fields {
            let is_no_file = |value: &&FieldValue| {
                field.kind == FieldType::Asset && **value == FieldValue::Text("".into())
            };
            let given =
                doing.fields.get(name).filter(|it| field.default.is_some() || !is_no_file(it));
            let Some(value) = given.or(field.default.as_ref()) else {
                let cause = format!("`{what}` needs its field `{name}`");
                self.wrong(place, Code::BadValue, cause, "fill it in, or declare a default");
                continue;
            };
            match misfit(name, &field.kind, value) {
                // A default's is the project's mistake, and is reported there.
                Some(mistake) if doing.fields.contains_key(name) => {
                    self.report(place, Code::BadValue, mistake)
                }
                Some(_) => {}
                None => sources
                    .extend(self.field(place, &field.kind, value).map(|it| (name.clone(), it))),
            }
        }
        call.length =
            declared.length.as_ref().and_then(|it| amount::parse(it).ok()).unwrap_or_default();
        Act::Call(Box::new(call))
    }

    fn field(
        &mut self,
        place: Place<'_>,
        kind: &FieldType,
        value: &FieldValue,
    ) -> Option<FieldSource> {
        let fixed = |value: Value| Some(FieldSource::Fixed(Field::Value(value)));
        let text = match value {
            FieldValue::Number(number) => return fixed(number.get().into()),
            FieldValue::Bool(flag) => return fixed((*flag).into()),
            FieldValue::Point(point) => return Some(FieldSource::Fixed(Field::Position(*point))),
            FieldValue::Text(text) => Name(text.clone()),
        };
        match kind {
            FieldType::Number | FieldType::Bool => {
                let wanted = if *kind == FieldType::Bool { Type::Bool } else { Type::Number };
                Some(FieldSource::Read(self.expression(place, &text, Some(wanted))?.0))
            }
            FieldType::Text | FieldType::OneOf(_) => fixed(Value::Text(text.0)),
            FieldType::Actor => {
                // A declared default may name a role, and only the scene's own strings are swapped.
                let played = self.scopes[self.scope_of(place)].roles.get(&text);
                let actor = self.actor(place, &played.map_or(text, |it| it.member.clone()))?;
                fixed(Value::Text(self.program.actors[actor].name.0.clone()))
            }
            FieldType::Position => self.spot(place, &Position::Mark(text)).map(FieldSource::Place),
            FieldType::Color => Some(FieldSource::Fixed(Field::Color(Color::parse(&text)?))),
            FieldType::Asset => self.file(place, &text),
        }
    }

    /// A picture or a sound is checked and localised. Any other file is the game's own affair.
    fn file(&mut self, place: Place<'_>, path: &str) -> Option<FieldSource> {
        let (file, tag) = asset_path::split_tag(path);
        let purpose = match AssetKind::of(file) {
            Some(AssetKind::Sound) => Purpose::Sound,
            Some(AssetKind::Picture | AssetKind::Sheet) => Purpose::Picture,
            _ if path.is_empty() => return Some(FieldSource::Fixed(Field::Value("".into()))),
            _ => {
                let path =
                    Name::from(self.accept(place, Code::BadPath, asset_path::normalize(path))?);
                self.program.game_files.push(path.clone());
                return Some(FieldSource::Fixed(Field::Value(Value::Text(path.0))));
            }
        };
        Some(FieldSource::File(self.asset(place, file, purpose)?, tag.map(Name::from)))
    }
}
