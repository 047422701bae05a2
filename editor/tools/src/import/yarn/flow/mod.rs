//! Turns a node's statements into steps.

mod jumps;

use std::collections::BTreeMap;

use cuewire_shared::doc::{
    Action, Advance, Branch, Call, Case, CastMember, Choice, ChoiceOption, Exit, ExprText, Name,
    Pick, PickCase, PickRule, Project, Say, Set, Step, Table, TextId,
};
use cuewire_shared::expr::literal;
use cuewire_shared::markup;
use cuewire_shared::value::Type;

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
    finished: BTreeMap<Name, Draft>,
    helpers: jumps::Helpers,
}

/// A scene for each node, and the project that they need.
pub fn write<'a>(
    map: Map<'a>,
    formulas: Formulas,
    report: &'a mut Report,
) -> (Project, BTreeMap<Name, Draft>) {
    let mut writer = Writer {
        map,
        formulas,
        report,
        node: 0,
        is_detoured_to: false,
        draft: Draft::new(),
        finished: BTreeMap::new(),
        helpers: jumps::Helpers::default(),
    };
    writer.note_who_may_be_left();
    (0..writer.map.nodes.len()).for_each(|node| writer.scene(node));
    let Writer { map, formulas: Formulas { mut project, .. }, finished, .. } = writer;
    let plays =
        |scene: &&Name| finished.get(*scene).is_some_and(|draft| draft.scene.start.is_some());
    let start = map.find("Start").map(|node| &map.scenes[node]);
    project.first_scene = start.or(map.scenes.iter().find(plays)).or(map.scenes.first()).cloned();
    (project, finished)
}

impl<'a> Writer<'a> {
    fn scene(&mut self, index: usize) {
        let node = &self.map.nodes[index];
        (self.node, self.is_detoured_to) = (index, self.map.is_detoured_to(index));
        self.block(&node.body, true);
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

    /// `ends_node` tells that nothing of the node follows the block.
    fn block(&mut self, block: &'a [Statement], ends_node: bool) {
        for (index, Statement { head, kind }) in block.iter().enumerate() {
            let is_last =
                block.get(index + 1).map_or(ends_node, |next| matches!(next.kind, Kind::Return));
            self.draft.notes.extend_from_slice(&head.notes);
            match kind {
                Kind::Line(text) => self.line(head, text),
                Kind::Options(arms) => self.choice(head.place, arms, is_last),
                Kind::If(arms) => self.branch(head.place, arms, is_last),
                Kind::Group(arms) => self.group(head.place, arms, is_last),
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
                Kind::Detour(to) => self.detour(head, to, is_last),
                Kind::Stop if self.is_detoured_to => self.stop_everything(head),
                Kind::Stop | Kind::Return => {
                    self.tags_as_notes(head);
                    self.count_visit(head.place);
                    self.draft.loose.clear();
                }
                Kind::Declare(..) | Kind::Enum(_) => self.tags_as_notes(head),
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
            self.formulas.project.cast.get_or_insert_with(key.as_str().into(), member);
            Name::from(key)
        });
        let say = Say {
            who,
            text: text.as_str().into(),
            advance: Some(Advance::Click),
            same_as: head.shadows.as_deref().map(TextId::from),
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

    fn condition(&mut self, arm: &Arm) -> Option<ExprText> {
        let when = arm.guard.when.as_ref().map(|when| self.formulas.write(when).into());
        self.report_losses(arm.head.place);
        when
    }

    /// Writes each arm's body after its exit of the fork that was just added. `can_pass` tells
    /// whether the flow may take none of them.
    fn bodies(
        &mut self,
        fork: &Name,
        arms: impl Iterator<Item = (Exit, &'a Arm)>,
        can_pass: bool,
        is_last: bool,
    ) {
        let mut after = std::mem::take(&mut self.draft.loose);
        after.retain(|_| can_pass);
        for (exit, arm) in arms {
            self.draft.loose = vec![Outlet::Step(fork.clone(), exit)];
            self.block(&arm.body, is_last);
            after.append(&mut self.draft.loose);
        }
        self.draft.loose = after;
    }

    fn choice(&mut self, place: Place, arms: &'a [Arm], is_last: bool) {
        let (mut options, mut tags) = (Vec::new(), Vec::new());
        for (number, arm) in (1..).zip(arms) {
            let (text, when) =
                (self.text(&arm.head, &arm.text, false).1.into(), self.condition(arm));
            let (id, once) = (arm.head.id.as_deref().map(TextId::from), arm.guard.once);
            options.push(ChoiceOption { text, when, once, id, ..ChoiceOption::default() });
            tags.extend(arm.head.tags.iter().map(|tag| format!("{number}:{tag}")));
            if !arm.head.notes.is_empty() {
                self.draft.notes.push(format!("Option {number}: {}", arm.head.notes.join("\n")));
            }
            if arm.head.shadows.is_some() {
                self.report.warn(
                    arm.head.place,
                    "an option that is a shadow is a text of its own",
                    "translate it too",
                );
            }
        }
        let first = options.first().map(|option| markup::plain(&option.text)).unwrap_or_default();
        let action = Action::Choice(Choice { options, ..Choice::default() });
        let name =
            self.draft.add(place, &format!("choose {first}"), Step { tags, ..action.into() });
        self.bodies(&name, (0..).map(Exit::Case).zip(arms), can_pass(arms), is_last);
    }

    fn branch(&mut self, place: Place, arms: &'a [Arm], is_last: bool) {
        let (mut cases, mut exits, mut tags) = (Vec::new(), Vec::new(), Vec::new());
        for (index, arm) in arms.iter().enumerate() {
            let is_else = index + 1 == arms.len() && arm.guard == Guard::default();
            exits.push(if is_else { Exit::Next } else { Exit::Case(index) });
            let case =
                PickCase { when: self.condition(arm), once: arm.guard.once, ..PickCase::default() };
            cases.extend((!is_else).then_some(case));
            tags.extend(arm.head.id.iter().chain(&arm.head.tags).cloned());
            self.draft.notes.extend_from_slice(&arm.head.notes);
        }
        let (content, action) = if cases.iter().any(|case| case.once) {
            // Being `once`, it is open only while it has not been taken, and it comes first.
            (
                format!("once {}", first_words(arms)),
                Action::Pick(Pick { how: PickRule::InTurn, cases }),
            )
        } else {
            let case = |case: PickCase| Case {
                when: case.when.unwrap_or_else(|| "true".into()),
                next: None,
            };
            let cases: Vec<_> = cases.into_iter().map(case).collect();
            (
                format!("if {}", cases.first().map_or("", |case| case.when.as_str())),
                Action::Branch(Branch { cases }),
            )
        };
        let name = self.draft.add(place, &content, Step { tags, ..action.into() });
        self.bodies(&name, exits.into_iter().zip(arms), can_pass(arms), is_last);
    }

    fn group(&mut self, place: Place, arms: &'a [Arm], is_last: bool) {
        let case = |arm: &Arm| PickCase {
            when: self.condition(arm),
            once: arm.guard.once,
            ..PickCase::default()
        };
        let pick = Pick { how: PickRule::Best, cases: arms.iter().map(case).collect() };
        let name =
            self.draft.add(place, &format!("pick {}", first_words(arms)), Action::Pick(pick));
        self.bodies(&name, (0..).map(Exit::Case).zip(arms), can_pass(arms), is_last);
    }
}

fn can_pass(arms: &[Arm]) -> bool {
    arms.iter().all(|arm| arm.guard != Guard::default())
}

/// A pick is named from what it says rather than from its line, so that saves outlive an edit.
fn first_words(arms: &[Arm]) -> String {
    let mut statements = arms.iter().flat_map(|arm| &arm.body);
    let line =
        statements.find_map(|it| if let Kind::Line(text) = &it.kind { Some(text) } else { None });
    line.into_iter().flatten().map(|unit| if let Unit::Char(c) = unit { *c } else { ' ' }).collect()
}

fn set(variable: Name, value: String) -> Action {
    Action::Set(Set { values: Table::from([(variable, value.into())]) })
}
