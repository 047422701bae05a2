//! Lines, choices and the other texts that a player reads.

use cuewire_shared::doc::{self, CastMember, Markup, Name, TextField, TextId};
use cuewire_shared::{Code, Diagnostic, Mistake, asset_path};

use crate::compile::{Compiler, Place};
use crate::program::act::{Choice, ChoiceOption, Face, Part, Say};
use crate::program::{Act, FastMap, Origin, ScopeIx, StepIx, TextIx, TextSource};
use crate::text::Text;

impl Compiler<'_> {
    /// Adds one of a step's texts.
    pub fn text(&mut self, step: StepIx, field: TextField, source: &Markup) -> TextIx {
        let place = Place::Action(step, field.key());
        let parsed = self.earlier.parsed(source).unwrap_or_else(|| {
            let parsed = self.in_scope(self.scope_of(place), |scope| Text::compile(source, scope));
            self.accept(place, Code::BadMarkup, parsed).unwrap_or_else(|| Text::verbatim(source))
        });
        let part = self.sources[step].as_ref().and_then(|step| step.action.id_part(field));
        let with_part =
            |id: TextId| part.as_ref().map(|part| format!("{id}.{part}").into()).unwrap_or(id);
        let whole = part.clone().filter(|part| doc::is_whole_id(part));
        let as_written = |id: TextId| whole.clone().unwrap_or_else(|| with_part(id));
        let id = self.program.steps[step].id.clone();
        // Each use of a template needs ids of its own, so there a whole id is only fallen back on.
        let is_own = self.scope_of(place) == ScopeIx::ROOT;
        self.add_text(TextSource {
            id: if is_own { as_written(id) } else { with_part(id) },
            shared_id: self.template_id(step, source).map(as_written),
            source: source.clone(),
            parsed,
            is_repeat: false,
            step,
        })
    }

    fn add_text(&mut self, text: TextSource) -> TextIx {
        self.program.texts.push(text);
        TextIx::new(self.program.texts.len() - 1)
    }

    /// The step's id in its template, if the template's file has `source` word for word.
    fn template_id(&self, step: StepIx, source: &str) -> Option<TextId> {
        let Origin { local, scope, .. } = &self.program.steps[step].origin;
        let file =
            self.program.scopes[*scope].scene.as_ref().filter(|_| *scope != ScopeIx::ROOT)?;
        let (template, mut unchanged) = (&self.scopes[*scope].written, false);
        template.steps.get(local)?.inspect(&mut |_, text| unchanged |= text == source);
        unchanged.then(|| template.text_id(file, local))
    }

    fn cast_name(&mut self, step: StepIx, who: &Name) -> TextIx {
        if let Some(text) = self.cast_names.get(who) {
            return *text;
        }
        let member = self.bundle.project.cast.get(who);
        let name = member.map(|m| m.name.as_str()).filter(|n| !n.is_empty()).unwrap_or(who);
        let compiled = name
            .contains('{')
            .then(|| self.in_scope(ScopeIx::ROOT, |scope| Text::compile_name(&name.into(), scope)));
        if let Some(Err(Mistake { cause, hint })) = &compiled {
            let message = format!("the name of `{who}` shows as it is written: {cause}");
            let unfilled = Diagnostic::new(Code::UnfilledName, message, hint);
            self.diagnostics
                .push(unfilled.in_file(asset_path::PROJECT_FILE).at(&["cast", who, "name"]));
        }
        let text = self.add_text(TextSource {
            id: CastMember::name_id(who),
            shared_id: None,
            is_repeat: false,
            source: name.into(),
            parsed: compiled.and_then(Result::ok).unwrap_or_else(|| Text::verbatim(name)),
            step,
        });
        self.cast_names.insert(who.clone(), text);
        text
    }

    fn face(&mut self, step: StepIx, fields: [&str; 2], who: &Name, mood: &Option<Name>) -> Face {
        let [place, mood_place] = fields.map(|field| Place::Action(step, field));
        let cast = &self.bundle.project.cast;
        // The cast's own key, which every line of theirs then shares.
        let (who, member) =
            cast.get_key_value(who).map_or((who, None), |(key, it)| (key, Some(it)));
        // With no cast at all, as for a scene file on its own, anyone may speak.
        if member.is_none()
            && !cast.is_empty()
            && self.find_actor(self.scope_of(place), who).is_none()
        {
            let hint = self.suggest(who, cast.names(), "add them to the project's cast");
            self.wrong(place, Code::UnknownName, format!("`{who}` is not in the cast"), hint);
        }
        let portrait = member.and_then(|member| {
            let in_mood = mood.as_ref().and_then(|mood| member.portraits.get(mood));
            if let (Some(mood), None, false) = (mood, in_mood, member.portraits.is_empty()) {
                let hint =
                    self.suggest(mood, member.portraits.names(), "add one to their `portraits`");
                self.wrong(
                    mood_place,
                    Code::UnknownName,
                    format!("`{who}` has no portrait `{mood}`"),
                    hint,
                );
            }
            self.look(place, in_mood.or(member.portrait.as_ref())?)
        });
        Face { who: who.clone(), mood: mood.clone(), portrait }
    }

    fn skin(&mut self, step: StepIx, name: &Option<Name>) -> Option<Name> {
        let (name, skins) = (name.as_ref()?, &self.bundle.project.skins);
        if !skins.contains_key(name) {
            let hint = self.suggest(name, skins.names(), "add it to the project's skins");
            let cause = format!("there is no skin `{name}`");
            self.wrong(Place::Action(step, "skin"), Code::UnknownName, cause, hint);
        }
        Some(name.clone())
    }

    pub fn say(&mut self, step: StepIx, say: &doc::Say) -> Act {
        let (project, who) = (&self.bundle.project, say.who.as_ref());
        let voice = Place::Action(step, "voice");
        let alias = say.alias.as_ref().map(|alias| self.text(step, TextField::Alias, alias));
        let listener = say.listener.as_ref();
        let member = who.and_then(|who| project.cast.get(who));
        let clip = self.voice(step, say);
        let Origin { local, scope, .. } = &self.program.steps[step].origin;
        let played = self.scopes[*scope].role_lines.get(local);
        let part = played
            .map_or(Part::Own, |it| if it.is_usual { Part::UsualRole } else { Part::Understudy });
        let text = self.text(step, TextField::Line, &say.text);
        if let Some(id) = &say.same_as {
            (self.program.texts[text].shared_id, self.program.texts[text].is_repeat) =
                (Some(id.clone()), true);
        }
        Act::Say(Box::new(Say {
            text,
            voice: self.beginning_at(step, clip, &say.from),
            part,
            shares_voice: say.same_as.is_some() || self.shares_voice(step, say),
            style: say.style.or_else(|| member?.style).unwrap_or(project.settings.style),
            skin: self.skin(step, &say.skin).or_else(|| member?.skin.clone()),
            speaker: who.map(|who| self.face(step, ["who", "mood"], who, &say.mood)),
            listener: listener.map(|who| {
                self.face(step, ["listener", "listener_mood"], who, &say.listener_mood).into()
            }),
            name: alias.or_else(|| who.map(|who| self.cast_name(step, who))),
            color: member.and_then(|member| member.color),
            actor: who.and_then(|who| self.find_actor(self.scope_of(voice), who)),
            side: say.side,
        }))
    }

    pub fn choice(&mut self, step: StepIx, choice: &doc::Choice) -> Act {
        let prompt = choice.prompt.as_ref().map(|text| self.text(step, TextField::Prompt, text));
        let options = choice.options.iter().enumerate().map(|(index, option)| {
            let text = self.text(step, TextField::Option(index), &option.text);
            let place = Place::Action(step, "options");
            let when = option.when.as_ref().map(|when| self.condition(place, when));
            let has_own_ids = self.scopes[self.scope_of(place)].memory.is_none();
            let memory_id = match &self.program.steps[step].shared_memory {
                None => self.program.texts[text].id.clone(),
                Some(choice) if has_own_ids => option.text_id(choice, index),
                Some(choice) => format!("{choice}.{}", option.own_id(index)).into(),
            };
            ChoiceOption { text, when, once: option.once, memory_id }
        });
        let options = options.collect();
        Act::Choice(Box::new(Choice {
            prompt,
            options,
            closed: choice.closed,
            countdown: choice.countdown,
            skin: self.skin(step, &choice.skin),
        }))
    }

    /// Two texts with one id would share a translation and a recording.
    pub fn check_ids(&mut self) {
        let mut seen =
            FastMap::with_capacity_and_hasher(self.program.texts.len(), Default::default());
        let texts = self.program.texts.iter();
        let twins = texts.filter_map(|text| {
            Some((seen.insert(&text.id, text.step)?, text.step, text.id.clone()))
        });
        for (first, second, id) in twins.collect::<Vec<_>>() {
            let cause = format!(
                "`{}` and `{}` share the id `{id}`",
                self.name_of(first),
                self.name_of(second)
            );
            self.wrong(
                Place::Step(second, "id"),
                Code::DuplicateId,
                cause,
                "give the newer text an `id` of its own",
            );
        }
    }
}
