//! Plays the project every way that it can go, and lists what that finds.

use std::time::Instant;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Exploration, Finding, FindingKind, SceneTimes};
use cuewire_shared::Time;
use cuewire_shared::doc::Name;
use cuewire_tools::jobs::{Job, Update};
use cuewire_workbench::Command;
use egui::{Button, DragValue, Label, RichText, Ui};

use crate::context::{Cx, Request};
use crate::icons;
use crate::widgets::{self, sentence};

/// With the story that it is of, and its scenes' times as a list.
type Found = (Story, Exploration, Vec<(Name, SceneTimes)>);

pub struct ExplorePanel {
    budget_seconds: u32,
    running: Option<(Story, Job<Exploration>)>,
    found: Option<Found>,
    opened: Option<usize>,
    /// The finding whose take has just been asked for, and whose moment is yet to be shown.
    seeks: Option<Finding>,
}

impl Default for ExplorePanel {
    fn default() -> Self {
        Self { budget_seconds: 10, running: None, found: None, opened: None, seeks: None }
    }
}

impl ExplorePanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        self.poll(ui, cx);
        self.seeks.take().into_iter().for_each(|finding| seek(cx, &finding));
        egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
            ui.horizontal(|ui| self.toolbar(ui, cx));
            self.verdict(ui, cx);
        });
        let Some((_, found, times)) = &self.found else {
            let hint = "Plays every choice, pick and random draw. Finds lines that are never reached, dead ends and endless loops, and times each scene.";
            return widgets::empty_hint(ui, cx.theme, icons::COMPASS, hint);
        };
        widgets::list(ui, "findings", found.findings.len() + times.len(), |ui, place| match found
            .findings
            .get(place)
        {
            Some(finding) if finding_row(ui, cx, finding, self.opened == Some(place)) => {
                open(cx, finding);
                (self.opened, self.seeks) = (Some(place), Some(finding.clone()));
                ui.ctx().request_repaint();
            }
            Some(_) => {}
            None => times_row(ui, cx, &times[place - found.findings.len()]),
        });
    }

    fn poll(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        let Some((story, job)) = &self.running else { return };
        match job.poll() {
            Update::Pending => return ui.ctx().request_repaint_after_secs(0.05),
            Update::Result(mut found) => {
                let times = std::mem::take(&mut found.scenes).into_iter().collect();
                (self.found, self.opened) = (Some((story.clone(), found, times)), None);
            }
            Update::Crashed(crash) => cx.request(Request::ShowCrash(crash)),
            Update::Ended => {}
        }
        self.running = None;
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        if let Some((_, job)) = &self.running {
            if ui.button("Stop").clicked() {
                job.cancel();
            }
            ui.spinner();
            ui.weak("Exploring…");
            return;
        }
        let is_ready = cx.bench.measuring().is_none();
        let button = ui.add_enabled(is_ready, Button::new(format!("{}  Explore", icons::COMPASS)));
        widgets::name(&button, "Explore the project");
        ui.weak("for at most");
        widgets::name(
            &ui.add(DragValue::new(&mut self.budget_seconds).range(1..=3600).suffix(" s")),
            "Budget",
        );
        if !button.on_disabled_hover_text("The clips are still being measured.").clicked() {
            return;
        }
        let (story, budget) = (cx.bench.story().clone(), f64::from(self.budget_seconds));
        if let Some(scene) = story.scenes().find(|scene| tooling::has_errors(&story, scene)) {
            return cx.request(Request::Tell(format!(
                "Mend the errors of {scene} first. The Problems panel lists them."
            )));
        }
        let explored = story.clone();
        let job = Job::start("Exploring the project", move |progress| {
            let began = Instant::now();
            tooling::explore(&explored, None, &mut || {
                if progress.is_cancelled() { 1.0 } else { began.elapsed().as_secs_f64() / budget }
            })
        });
        self.running = Some((story, job));
        ui.ctx().request_repaint();
    }

    fn verdict(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some((story, found, _)) = &self.found else { return };
        let count = match found.findings.len() {
            0 => "Nothing is wrong.".to_owned(),
            1 => "1 finding.".to_owned(),
            count => format!("{count} findings."),
        };
        let (said, color) = match &found.gaps[..] {
            [] => (
                format!("{count} The search was complete."),
                if found.findings.is_empty() { cx.theme.good } else { cx.theme.text },
            ),
            gaps => (
                format!(
                    "{} The search was not complete: {}.",
                    count.replace("Nothing is wrong", "Nothing was found"),
                    gaps.join("; ").replace('`', "")
                ),
                cx.theme.warning,
            ),
        };
        ui.add(Label::new(RichText::new(said).color(color)).wrap());
        let now = cx.bench.story();
        if tooling::is_deferred(now) || tooling::changed_scenes(story, now).next().is_some() {
            ui.weak("The project has changed since.");
        }
    }
}

fn finding_row(ui: &mut Ui, cx: &Cx<'_>, finding: &Finding, is_opened: bool) -> bool {
    let (icon, kind) = match finding.kind {
        FindingKind::Unreached => (icons::EYE_SLASH, "Never reached"),
        FindingKind::DeadEnd => (icons::PROHIBIT, "Dead end"),
        FindingKind::Endless => (icons::INFINITY, "Endless"),
        FindingKind::Problem => (icons::WARNING, "Problem"),
    };
    let (message, place) =
        (sentence(&finding.message), format!("{kind} · {} · {}", finding.step, finding.scene));
    let response =
        widgets::list_row(ui, cx.theme, (icon, cx.theme.warning), [&message, &place], is_opened);
    widgets::name(&response, place);
    response
        .on_hover_text(format!(
            "{message}.\n{}.\nClick to open a take that shows it.",
            sentence(&finding.hint)
        ))
        .clicked()
}

fn times_row(ui: &mut Ui, cx: &mut Cx<'_>, (scene, times): &(Name, SceneTimes)) {
    let each = times.locales.iter().map(|(locale, span)| {
        match span.map(|it| it.map(|time| format!("{:.1}", time.as_secs_f64()))) {
            _ if !times.is_timed => format!("{locale} not timed within the budget"),
            Some([shortest, longest]) if shortest == longest => format!("{locale} {shortest} s"),
            Some([shortest, longest]) => format!("{locale} {shortest} to {longest} s"),
            None => format!("{locale} never ends"),
        }
    });
    let more = times.can_repeat.then(|| "or more, by going round".to_owned());
    let detail = Vec::from_iter(each.chain(more)).join(" · ");
    let response = widgets::list_row(
        ui,
        cx.theme,
        (icons::TIMER, cx.theme.text_weak),
        [scene, &detail],
        false,
    );
    widgets::name(&response, format!("{scene} runs {detail}"));
    if response.on_hover_text(detail).clicked() {
        cx.run(Command::Reveal { scene: scene.clone(), node: None });
    }
}

fn open(cx: &mut Cx<'_>, Finding { scene, step, plan, .. }: &Finding) {
    cx.run(Command::SetLocale(plan.locale.clone()));
    cx.run(Command::Reveal {
        scene: plan.scene.clone(),
        node: (*scene == plan.scene).then(|| step.clone()),
    });
    cx.run(Command::SetTake(plan.take.clone()));
}

/// Puts the playhead at the fault, or at the fork that closes the way to it.
fn seek(cx: &mut Cx<'_>, finding: &Finding) {
    let (scene, step) = &finding.shown_at;
    let Some(recording) = cx.bench.preview().map(|it| &it.recording) else { return };
    let mut places = recording.places_of(scene, step);
    let place =
        if finding.kind == FindingKind::Endless { places.next() } else { places.next_back() };
    let time = place.map_or(Time::ZERO, |place| recording.cues[place].start);
    cx.run(Command::Seek(time));
}
