//! Carries out verbs.

use std::time::Duration;

use cuewire_link::editor::Order;
use cuewire_shared::doc::Scene;
use cuewire_shared::file;
use cuewire_tools::direct::ShotSize;
use cuewire_tools::scene::diagram::Outlet;
use cuewire_workbench::relations::directing::{Pass, direct_conversation};
use cuewire_workbench::relations::stepping::{self, Way};
use cuewire_workbench::relations::{deleting, shots};
use cuewire_workbench::{
    Alignment, Command, Edit, LiveCommand, Measuring, Named, Selection, Workbench,
};

use super::App;
use super::dialogs::{Prompt, closing, strings};
use super::session::Session;
use crate::context::{Pane, Verb, Workspace};

/// Until a clip is measured it counts as missing, and these would act on that.
fn needs_every_length(verb: Verb) -> bool {
    use Verb::*;
    matches!(
        verb,
        ExportVideo | RecordingScripts | AddRecordings | ScratchVoice | Direct | DirectAgain
    )
}

impl App {
    pub fn invoke(&mut self, verb: Verb) {
        if self.awaits_wide_edit() {
            return self.after_wide_edit.push(Box::new(move |app| app.invoke(verb)));
        }
        if !verb.is_enabled(self.bench()) || (needs_every_length(verb) && !self.is_measured()) {
            return;
        }
        self.ctx.request_repaint();
        self.invoked.extend((verb == Verb::Arrange).then_some(Verb::Frame));
        match verb {
            Verb::NewProject => self.when_safe(Self::new_project),
            Verb::Open => self.when_safe(Self::ask_to_open),
            Verb::Save => self.after_typing(closing::AfterTyping::Save),
            // A job may be writing into the present folder.
            Verb::SaveAs => self.when_idle(Box::new(|app| app.save_as(Box::new(|_| {})))),
            Verb::Import => self.ask_to_import(),
            Verb::AddFiles => self.add_files(),
            Verb::ExportStrings => self.open_strings_dialog(strings::StringsDialog::Export),
            Verb::ImportStrings => self.open_strings_dialog(strings::StringsDialog::Import),
            Verb::Export => self.export(),
            Verb::ExportSplit => self.export_split(),
            Verb::ExportVideo => self.ask_about_video(),
            Verb::SharePage => self.share_page(),
            Verb::ImportComments => self.import_comments(),
            Verb::SetUpMerging => self.set_up_merging(),
            Verb::ResolveMerge => self.resume_merging(),
            Verb::RecordingScripts => self.write_recording_scripts(),
            Verb::AddRecordings => self.ask_for_recordings(),
            Verb::ChooseVoices => self.ask_about_speech(),
            Verb::ScratchVoice => self.make_scratch_voice(),
            Verb::CloseProject => self.when_safe(Self::close),
            Verb::Quit => self.when_safe(Self::quit),
            Verb::NewScene => self.ask_for_name("New scene", "", Edit::NewScene),
            Verb::MakeTemplate => {
                let nodes =
                    self.bench().map(|bench| bench.selection().nodes().clone()).unwrap_or_default();
                self.ask_for_name("Name the template", "", move |name| {
                    Edit::MakeTemplate(nodes.clone(), name)
                });
            }
            Verb::PlayFromHere => match self
                .bench()
                .map(cuewire_workbench::relations::play_from_here)
            {
                Some(Ok(commands)) => commands.into_iter().for_each(|command| self.run(command)),
                Some(Err(mistake)) => self.warn(&mistake),
                None => {}
            },
            Verb::LiveLink => self.toggle_link(),
            Verb::ShowInGame => self.toggle_following(),
            Verb::PauseGame => self.toggle_game_pause(),
            Verb::StepGame => self.run(LiveCommand::Order(Order::Step)),
            Verb::Breakpoint => self.toggle_breakpoints(),
            Verb::CloseShot => self.cut_to(ShotSize::Close),
            Verb::MediumShot => self.cut_to(ShotSize::Medium),
            Verb::WideShot => self.cut_to(ShotSize::Wide),
            Verb::Direct => self.direct(Pass::First),
            Verb::DirectAgain => self.direct(Pass::Another),
            Verb::Rename => self.rename_selection(),
            Verb::Copy => self.copy(),
            Verb::Cut => {
                self.copy();
                let whole = self.bench().and_then(|bench| {
                    Some(deleting::with_belongings(bench.scene()?, bench.selection().nodes()))
                });
                if let Some(nodes) = whole.filter(|nodes| !nodes.is_empty()) {
                    self.run(Command::Select(Selection::of(nodes)));
                }
                self.invoke(Verb::Delete);
            }
            Verb::Paste => {
                self.copied.clone().into_iter().for_each(|fragment| self.paste(fragment))
            }
            Verb::Palette => self.prompts.push_front(Prompt::Palette(Default::default())),
            Verb::SwitchTheme => self.set_dark(!self.prefs.dark),
            Verb::ResetPanels => self.prefs.layout.reset(),
            Verb::WriteWorkspace => self.prefs.layout.switch_to(Workspace::Write),
            Verb::DirectWorkspace => self.prefs.layout.switch_to(Workspace::Direct),
            Verb::WireWorkspace => self.prefs.layout.switch_to(Workspace::Wire),
            Verb::Maximise => {
                let pointed =
                    self.ctx.pointer_latest_pos().and_then(|at| self.prefs.layout.pane_at(at));
                self.prefs.layout.toggle_maximised(pointed.map_or(Pane::Stage, |(pane, _)| pane));
            }
            Verb::Manual => self.open_manual(cuewire_manual::FIRST_PAGE),
            Verb::Tutorial => self.open_manual(cuewire_manual::TUTORIAL),
            Verb::Shortcuts => self.prompts.push_front(Prompt::Shortcuts),
            Verb::AddStep if !self.prefs.layout.shows(Pane::Graph) => {
                self.prompts.push_front(Prompt::AddStep(Default::default()));
            }
            Verb::MoveEarlier => self.reorder(Way::Back),
            Verb::MoveLater => self.reorder(Way::On),
            Verb::NudgeEarlier => self.nudge(Way::Back),
            Verb::NudgeLater => self.nudge(Way::On),
            Verb::AddMarker => self.ask_for_marker(),
            _ => match self.bench().and_then(|bench| command_for(bench, verb)) {
                Some(command) => self.run(command),
                None => {
                    verb.pane().into_iter().for_each(|pane| self.prefs.layout.bring_forward(pane));
                    self.invoked.push(verb);
                }
            },
        }
    }

    /// Waits a moment for the files to be measured. It says so if that is not enough.
    fn is_measured(&mut self) -> bool {
        let Some(Session { bench, .. }) = &mut self.session else { return true };
        bench.wait_for_measuring(self.patience.max(Duration::from_millis(200)));
        let Some(Measuring { done, total }) = bench.measuring() else { return true };
        self.tell(format!(
            "Clips are still being measured ({done} of {total}). Try again when that is done."
        ));
        false
    }

    /// The actor or the line stays selected, so that another size is one more click.
    fn cut_to(&mut self, size: ShotSize) {
        let Some(bench) = self.bench() else { return };
        let (line, now) = (shots::selected_line(bench), bench.transport().playhead);
        let stays = line.is_some() || matches!(bench.selection(), Selection::Actor(_));
        let selection = stays.then(|| Command::Select(bench.selection().clone()));
        let seek =
            line.filter(|it| !(it.start..it.end).contains(&now)).map(|it| Command::Seek(it.start));
        match shots::cut_to_size(bench, size) {
            Ok((name, edit)) => {
                self.run(edit);
                seek.into_iter().chain(selection).for_each(|command| self.run(command));
                self.tell(format!("The camera cuts to “{name}” here."));
            }
            Err(mistake) => self.warn(&mistake),
        }
    }

    fn direct(&mut self, pass: Pass) {
        match self.bench().map(|bench| direct_conversation(bench, pass)) {
            Some(Ok((edit, said))) => {
                edit.into_iter().for_each(|edit| self.run(edit));
                self.tell(said);
            }
            Some(Err(mistake)) => self.warn(&mistake),
            None => {}
        }
    }

    fn rename_selection(&mut self) {
        let Some(bench) = self.bench() else { return };
        let (named, old) = match (bench.selection(), bench.selection().only_node()) {
            (_, Some(node)) => (Named::Node, node),
            (Selection::Actor(actor), _) => (Named::Actor, actor),
            (Selection::Mark(mark), _) => (Named::Mark, mark),
            (Selection::Shot(shot), _) => (Named::Shot, shot),
            (Selection::Scene, _) => (Named::Scene, bench.scene_name()),
            _ => return self.tell("Select one step, timing, actor, mark or shot to rename it."),
        };
        self.ask_to_rename(named, old.clone());
    }

    fn copy(&mut self) {
        if let Some(fragment) = self.bench().and_then(Workbench::copy) {
            self.ctx.copy_text(file::write(&fragment));
            self.copied = Some(fragment);
        }
    }

    fn paste(&mut self, fragment: Scene) {
        let Some(Session { bench, panels, .. }) = &self.session else { return };
        let at = panels.graph.paste_spot().filter(|_| self.prefs.layout.shows(Pane::Graph));
        self.run(bench.pasting(fragment, at));
    }

    /// Takes copied nodes from the system's clipboard. Other text is left for the panels.
    pub(super) fn take_paste(&mut self) {
        if self.ctx.text_edit_focused() || !Verb::Paste.is_enabled(self.bench()) {
            return;
        }
        let nodes = |event: &egui::Event| match event {
            egui::Event::Paste(text) if file::root_name(text) == Some("Scene") => {
                file::read::<Scene>(text).ok()
            }
            _ => None,
        };
        let fragment = self.ctx.input_mut(|input| {
            let (place, fragment) = input
                .events
                .iter()
                .enumerate()
                .find_map(|(place, event)| Some((place, nodes(event)?)))?;
            input.events.remove(place);
            Some(fragment)
        });
        fragment.into_iter().for_each(|fragment| self.paste(fragment));
    }
}

/// What a verb means for the workbench; `None` if a panel carries it out.
fn command_for(bench: &Workbench, verb: Verb) -> Option<Command> {
    let (nodes, transport) = (bench.selection().nodes().clone(), bench.transport());
    Some(match verb {
        Verb::Undo => Command::Undo,
        Verb::Redo => Command::Redo,
        Verb::CloseTab => Command::CloseTab(bench.scene_name().clone()),
        Verb::SelectAll => Command::Select(Selection::of(
            bench.scene()?.steps.keys().chain(bench.scene()?.timings.keys()).cloned(),
        )),
        Verb::Duplicate => bench.duplicating()?.into(),
        Verb::Delete => deletion(bench)?.into(),
        Verb::StartHere => Edit::Wire(
            Outlet::Start,
            nodes
                .into_iter()
                .find(|name| bench.scene().is_some_and(|s| s.steps.contains_key(name))),
        )
        .into(),
        Verb::Unwire => Edit::Many(nodes.into_iter().map(Edit::Unwire).collect()).into(),
        Verb::Group => Edit::Group(nodes).into(),
        Verb::AlignRow => Edit::Align(nodes, Alignment::Row).into(),
        Verb::AlignColumn => Edit::Align(nodes, Alignment::Column).into(),
        Verb::Arrange => Edit::Arrange(nodes).into(),
        Verb::PlayPause => Command::SetPlaying(!transport.playing),
        Verb::PlayAsPlayer if bench.playtest().is_some() => Command::SetPlaytest(false),
        Verb::ToStart => Command::Seek(Default::default()),
        Verb::ToEnd => Command::Seek(stepping::end(bench)),
        Verb::PreviousFrame => stepping::by_frame(bench, Way::Back),
        Verb::NextFrame => stepping::by_frame(bench, Way::On),
        Verb::PreviousCue => stepping::by_cue(bench, Way::Back),
        Verb::NextCue => stepping::by_cue(bench, Way::On),
        Verb::Loop => stepping::toggle_loop(bench),
        Verb::NextLocale => {
            let locales = &bench.project().locales;
            let present =
                locales.iter().position(|locale| Some(locale) == bench.locale()).unwrap_or(0);
            Command::SetLocale(locales.get(present + 1).cloned())
        }
        _ => return None,
    })
}

fn deletion(bench: &Workbench) -> Option<Edit> {
    let mut scene = Scene::clone(bench.scene()?);
    match bench.selection() {
        Selection::Scene => return None,
        Selection::Nodes(nodes) => return Some(deleting::edit(bench, nodes)),
        Selection::FlowWire(outlet) => return Some(Edit::Wire(outlet.clone(), None)),
        Selection::TimeWire(wire) => return Some(Edit::CutTimeWire(wire.clone())),
        Selection::Actor(actor) => drop(scene.actors.remove(actor)),
        Selection::Mark(mark) => drop(scene.marks.remove(mark)),
        Selection::Shot(shot) => drop(scene.shots.remove(shot)),
        Selection::Group(group) => drop(scene.groups.remove(group)),
    }
    Some(Edit::SetScene(Box::new(scene)))
}
