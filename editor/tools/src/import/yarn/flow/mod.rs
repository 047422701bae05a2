//! Turns a node's statements into steps.

mod jumps;

use cuewire_shared::doc::{
    Action, Advance, Branch, Call, Case, CastMember, Choice, ChoiceOption, Exit, ExprText, Name,
    Project, Say, Set, Step, Table, TextId,
};
use cuewire_shared::expr::literal;
use cuewire_shared::value::Type;
use cuewire_shared::{markup, names};

use super::draft::{Draft, Outlet};
use super::formula::Formulas;
use super::node_map::Map;
use super::syntax::{Arm, Command, Guard, Head, Kind, Place, Statement, Unit, inline};
use super::text::{Speaker, Text, Values};
use super::{Report, table};

pub struct Writer<'a> {
    map: Map<'a>,
    formulas: Formulas,
    report: &'a mut Report,
    node: usize,
    is_detoured_to: bool,
    draft: Draft,
    finished: Table<Draft>,
    helpers: jumps::Helpers,
}

/// A scene for each node, and the project that they need.
pub fn write<'a>(
    map: Map<'a>,
    formulas: Formulas,
    report: &'a mut Report,
) -> (Project, Table<Draft>) {
    let mut writer = Writer {
        map,
        formulas,
        report,
        node: 0,
        is_detoured_to: false,
        draft: Draft::new(),
        finished: Table::default(),
        helpers: jumps::Helpers::default(),
    };
    (0..writer.map.nodes.len()).for_each(|node| writer.scene(node));
    let Writer { map, formulas: Formulas { mut project, .. }, finished, .. } = writer;
    let plays =
        |scene: &&Name| finished.get(*scene).is_some_and(|draft| draft.scene.start.is_some());
    let start = map.find("Start").map(|node| &map.scenes[node]);
    project.first_scene = start.or(map.scenes.iter().find(plays)).or(map.scenes.first()).cloned();
    (project, finished)
}

impl Writer<'_> {
    fn scene(&mut self, index: usize) {
        let node = &self.map.nodes[index];
        (self.node, self.is_detoured_to) = (index, self.map.is_detoured_to(index));
        self.block(&node.body);
        let last_notes = std::mem::take(&mut self.draft.notes);
        self.count_visit(node.place);
        self.draft.mark_endings();
        let headers = node.headers.iter().filter(|(_, value)| !value.is_empty());
        let headers = headers.map(|(key, value)| format!("{key}: {value}"));
        let notes: Vec<_> = headers.chain(node.notes.clone()).chain(last_notes).collect();
        self.draft.scene.note = notes.join("\n").trim().to_owned();
        let draft = std::mem::replace(&mut self.draft, Draft::new());
        self.finished.insert(self.map.scenes[index].clone(), draft);
    }

    fn block(&mut self, block: &[Statement]) {
        for Statement { head, kind } in block {
            self.draft.notes.extend_from_slice(&head.notes);
            match kind {
                Kind::Line(text) => self.line(head, text),
                Kind::Options(arms) => self.choice(head.place, arms),
                Kind::If(arms) => self.branch(head.place, arms),
                Kind::Set(name, value) => {
                    let (name, value) = (self.formulas.variable(name), self.formulas.write(value));
                    self.add(head, &format!("set {name}"), set(name, value));
                }
                Kind::Wait(seconds) => {
                    let length = Some(format!("{seconds}s").into());
                    self.add(head, "pause", Step { length, ..Step::default() });
                }
                Kind::Command(command) => self.command(head, command),
                Kind::Jump(to) => self.jump(head, to),
                Kind::Detour(to) => self.detour(head, to),
                Kind::Stop if self.is_detoured_to => self.stop_everything(head),
                Kind::Stop | Kind::Return => {
                    self.tags_as_notes(head);
                    self.count_visit(head.place);
                    self.draft.loose.clear();
                }
                Kind::Declare(..) => self.tags_as_notes(head),
            }
        }
    }

    fn add(&mut self, head: &Head, content: &str, step: impl Into<Step>) -> Name {
        self.report_losses(head.place);
        let (id, tags) = (head.id.as_deref().map(TextId::from), head.tags.clone());
        self.draft.add(head.place, content, Step { id, tags, ..step.into() })
    }

    /// For a line of the script that becomes no step.
    fn tags_as_notes(&mut self, head: &Head) {
        self.draft.notes.extend(head.id.iter().chain(&head.tags).map(|tag| format!("#{tag}")));
    }

    fn report_losses(&mut self, place: Place) {
        for (cause, hint) in self.formulas.losses.drain(..) {
            self.report.warn(place, cause, hint);
        }
    }

    /// Writes a line's or an option's text, and leaves what its string tables will need.
    fn text(&mut self, head: &Head, units: &[Unit], is_line: bool) -> (Option<Speaker>, String) {
        let mut writer = Text::new(&mut self.formulas);
        let (speaker, text) =
            if is_line { writer.line(units) } else { (None, writer.whole(units)) };
        for loss in writer.losses {
            self.report.warn(head.place, loss.cause, &loss.hint);
        }
        self.report_losses(head.place);
        if let Some(id) = &head.id {
            let values: Vec<_> = inline(units).map(|expr| self.formulas.shown(expr)).collect();
            // They are reported already, or belong to a tag that is left out.
            self.formulas.losses.clear();
            let imported = match &speaker {
                Some(Speaker::Computed(name)) => format!("{name} {text}"),
                Some(Speaker::Named(_)) | None => text.clone(),
            };
            self.draft.notes.extend(table::numbering_note(id, &imported, &values));
        }
        (speaker, text)
    }

    fn line(&mut self, head: &Head, units: &[Unit]) {
        let (speaker, text) = self.text(head, units, true);
        let who = speaker.map(|speaker| {
            // A cast member's name has placeholders, but no tags. Renaming a variable reaches the
            // name, and leaves the key.
            let (key, is_computed) = match speaker {
                Speaker::Named(name) => (name.replace('{', "{{"), false),
                Speaker::Computed(name) => (name.replace("[[", "["), true),
            };
            let name = if is_computed { key.clone() } else { String::new() };
            let member = || CastMember { name, ..CastMember::default() };
            self.formulas.project.cast.entry(key.as_str().into()).or_insert_with(member);
            Name::from(key)
        });
        let say = Say {
            who,
            text: text.as_str().into(),
            advance: Some(Advance::Click),
            ..Say::default()
        };
        self.add(head, &markup::plain(&text), Action::Say(say));
    }

    fn command(&mut self, head: &Head, Command { name, args, is_waited }: &Command) {
        let declared = self.formulas.project.calls.get(name.as_str()).map(|call| call.args.clone());
        let args = args.iter().zip(declared.unwrap_or_default()).map(|(arg, of)| {
            ExprText::from(match (of, &arg.spelling) {
                (Type::Text, Some(word)) => literal(&word.as_str().into()),
                (Type::Text, None) => self.formulas.as_text(&arg.value),
                _ => self.formulas.write(&arg.value),
            })
        });
        let args: Vec<_> = args.collect();
        let last_word = args.iter().rfind(|arg| arg.starts_with('\'')).map_or("", ExprText::as_str);
        let content = format!("{name} {last_word}");
        let call = Call { name: name.as_str().into(), args, wait: *is_waited, ..Call::default() };
        self.add(head, &content, Action::Call(call));
    }

    /// An arm's condition, and the variable that remembers it if it plays `once`.
    fn condition(&mut self, arm: &Arm, once: bool) -> (Option<ExprText>, Option<Name>) {
        let seen = once.then(|| self.once_variable(arm));
        let when = match (&arm.guard.when, &seen) {
            (Some(when), Some(seen)) => {
                Some(format!("not {seen} and {}", self.formulas.conjunct(when)))
            }
            (Some(when), None) => Some(self.formulas.write(when)),
            (None, seen) => seen.as_ref().map(|seen| format!("not {seen}")),
        };
        self.report_losses(arm.head.place);
        (when.map(ExprText::from), seen)
    }

    /// Named from what it guards rather than from its line, so that saves outlive an edit.
    fn once_variable(&mut self, arm: &Arm) -> Name {
        let first_line = arm.body.iter().find_map(|statement| match &statement.kind {
            Kind::Line(text) => Some(text),
            _ => None,
        });
        let text = first_line.filter(|_| arm.text.is_empty()).unwrap_or(&arm.text);
        let letter = |unit: &Unit| if let Unit::Char(c) = unit { *c } else { ' ' };
        let words = names::from_content(&text.iter().map(letter).collect::<String>(), 3);
        let name = format!("seen_{}_{}", self.map.scenes[self.node], words.unwrap_or_default());
        self.formulas.add_variable(name.trim_end_matches('_'), false.into())
    }

    /// Writes an arm's body after the loose wires, and returns those that leave it.
    fn body(&mut self, arm: &Arm, seen: Option<Name>) -> Vec<Outlet> {
        if let Some(seen) = seen {
            self.draft.add(arm.head.place, &format!("set {seen}"), set(seen, "true".into()));
        }
        self.block(&arm.body);
        std::mem::take(&mut self.draft.loose)
    }

    fn choice(&mut self, place: Place, arms: &[Arm]) {
        let (mut options, mut tags, mut memories) = (Vec::new(), Vec::new(), Vec::new());
        for (number, arm) in (1..).zip(arms) {
            let text = self.text(&arm.head, &arm.text, false).1.into();
            // Each use of a template has spent options of its own, but Yarn has one set.
            let (when, seen) = self.condition(arm, arm.guard.once && self.is_detoured_to);
            let (id, once) =
                (arm.head.id.as_deref().map(TextId::from), arm.guard.once && seen.is_none());
            options.push(ChoiceOption { text, when, once, id, ..ChoiceOption::default() });
            memories.push(seen);
            tags.extend(arm.head.tags.iter().map(|tag| format!("{number}:{tag}")));
            if !arm.head.notes.is_empty() {
                self.draft.notes.push(format!("Option {number}: {}", arm.head.notes.join("\n")));
            }
        }
        let first = options.first().map(|option| markup::plain(&option.text)).unwrap_or_default();
        let action = Action::Choice(Choice { options, ..Choice::default() });
        let name =
            self.draft.add(place, &format!("choose {first}"), Step { tags, ..action.into() });
        let mut after = std::mem::take(&mut self.draft.loose);
        if arms.iter().any(|arm| arm.guard == Guard::default()) {
            after.clear();
        }
        for (index, (arm, seen)) in arms.iter().zip(memories).enumerate() {
            self.draft.loose = vec![Outlet::Step(name.clone(), Exit::Case(index))];
            after.extend(self.body(arm, seen));
        }
        self.draft.loose = after;
    }

    fn branch(&mut self, place: Place, arms: &[Arm]) {
        let (mut cases, mut exits, mut tags) = (Vec::new(), Vec::new(), Vec::new());
        for (index, arm) in arms.iter().enumerate() {
            let (when, seen) = self.condition(arm, arm.guard.once);
            let is_last = index + 1 == arms.len();
            let when = when.or_else(|| (!is_last).then(|| "true".into()));
            exits.push((if when.is_some() { Exit::Case(index) } else { Exit::Next }, seen));
            cases.extend(when.map(|when| Case { when, next: None }));
            tags.extend(arm.head.id.iter().chain(&arm.head.tags).cloned());
            self.draft.notes.extend_from_slice(&arm.head.notes);
        }
        let content = format!("if {}", cases.first().map_or("", |case| case.when.as_str()));
        let name = self.draft.add(
            place,
            &content,
            Step { tags, ..Action::Branch(Branch { cases }).into() },
        );
        let mut after = std::mem::take(&mut self.draft.loose);
        if exits.iter().any(|(exit, _)| *exit == Exit::Next) {
            after.clear();
        }
        for (arm, (exit, seen)) in arms.iter().zip(exits) {
            self.draft.loose = vec![Outlet::Step(name.clone(), exit)];
            after.extend(self.body(arm, seen));
        }
        self.draft.loose = after;
    }
}

fn set(variable: Name, value: String) -> Action {
    Action::Set(Set { values: Table::from([(variable, value.into())]) })
}
