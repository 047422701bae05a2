//! One-click repairs for the problems that have an obvious one.

use cuewire_shared::doc::{Action, Actor, CastMember, Name, Scene, Step, SyncMode};
use cuewire_shared::{Code, Diagnostic};

use super::edit::replace_name;
use super::{Edit, Workbench};
use crate::diagram::{self, Outlet, TimeField};

#[derive(Clone, Debug, PartialEq)]
pub struct Repair {
    pub label: String,
    /// For the scene that the problem is in, once that is the open one.
    pub edit: Edit,
}

/// The last name in backticks.
fn quoted(text: &str) -> Option<&str> {
    text.rsplit('`').nth(1)
}

impl Workbench {
    pub fn repair(&self, problem: &Diagnostic) -> Option<Repair> {
        let scene = self.bundle.scenes.get(problem.scene.as_deref()?)?;
        let (name, step) = scene.steps.get_key_value(problem.step.as_deref()?)?;
        let set_time =
            |field, time: Option<&str>| Edit::SetTime(name.clone(), field, time.map(Into::into));
        let unwaited = || Edit::set_step(name, Step { sync: SyncMode::Async, ..(**step).clone() });
        let field = problem.path.get(2).map(String::as_str);
        let (label, edit) = match (problem.code, problem.hint.as_str()) {
            (Code::Cycle | Code::Late, hint) if hint.contains("unwire") => {
                ("Unwire and pin", Edit::Unwire(name.clone()))
            }
            (Code::Cycle | Code::OpenEnded, hint) if hint.contains("Async") => {
                ("Let the flow go on", unwaited())
            }
            (Code::OpenEnded, _) => ("Give it 2 seconds", set_time(TimeField::Length, Some("2s"))),
            (Code::BadWire, _) => ("Remove the wire", Edit::Wire(Outlet::next_of(name), None)),
            (Code::Misplaced, _) => match field? {
                "length" => ("Remove its length", set_time(TimeField::Length, None)),
                "until" => ("Remove its end", set_time(TimeField::Until, None)),
                "ends_at" => ("Keep only its start", set_time(TimeField::EndsAt, None)),
                "timeout" => ("Remove the timeout", set_time(TimeField::Timeout, None)),
                "sync" => ("Make the flow wait", set_time(TimeField::For, None)),
                "next" => ("Remove the wire", Edit::Wire(Outlet::next_of(name), None)),
                _ => return None,
            },
            (Code::NeverPlays, _) if scene.start.is_none() => {
                ("Start here", Edit::Wire(Outlet::Start, Some(name.clone())))
            }
            (Code::NeverPlays, hint) if hint.starts_with("wire it") => match step.action {
                Action::Choice(_)
                | Action::WaitFor(_)
                | Action::Set(_)
                | Action::Branch(_)
                | Action::Goto(_) => (
                    "Wire it in at the end",
                    Edit::Insert(diagram::end_of_flow(scene), name.clone()),
                ),
                _ => (
                    "Pin it at the playhead",
                    set_time(TimeField::At, Some(&self.transport().playhead.to_string())),
                ),
            },
            _ => return self.repair_name(scene, name, problem),
        };
        Some(Repair { label: label.to_owned(), edit })
    }

    fn repair_name(&self, scene: &Scene, name: &Name, problem: &Diagnostic) -> Option<Repair> {
        let typo = quoted(&problem.message)?;
        if let Some(meant) =
            quoted(&problem.hint).filter(|_| problem.hint.starts_with("did you mean"))
        {
            let mut step = (*scene.steps[name]).clone();
            step.visit(&mut |role, text| replace_name(role, text, typo, meant));
            return (step != *scene.steps[name]).then(|| Repair {
                label: format!("Use {meant}"),
                edit: Edit::set_step(name, step),
            });
        }
        let (mut project, mut scene) = (self.project().clone(), scene.clone());
        let (list, edit) = match &problem.hint {
            hint if hint.contains("project's cast") => {
                project
                    .cast
                    .insert(typo.into(), CastMember { name: typo.into(), ..CastMember::default() });
                ("cast", Edit::SetProject(Box::new(project)))
            }
            hint if hint.contains("project's variables") => {
                project.variables.insert(typo.into(), 0.into());
                ("variables", Edit::SetProject(Box::new(project)))
            }
            hint if hint.contains("project's signals") => {
                project.signals.push(typo.into());
                ("signals", Edit::SetProject(Box::new(project)))
            }
            hint if hint.contains("scene's actors") => {
                scene.actors.insert(typo.into(), Actor::default());
                ("actors", Edit::SetScene(Box::new(scene)))
            }
            _ => return None,
        };
        Some(Repair { label: format!("Add {typo} to the {list}"), edit })
    }
}
