//! Reviewers' notes on the steps, each of which opens at its own moment.

use cuewire_shared::amount;
use cuewire_shared::doc::{Comment, Name};
use cuewire_workbench::Command;
use egui::Ui;

use super::memo::BackgroundMemo;
use crate::context::Cx;
use crate::{icons, widgets};

#[derive(Default)]
pub struct CommentsPanel {
    /// By the content's counter.
    memo: BackgroundMemo<u64, Vec<(Name, Name, Comment)>>,
    /// With the scene and the step of each.
    all: Vec<(Name, Name, Comment)>,
    opened: Option<Comment>,
}

impl CommentsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let work = || {
            let bundle = cx.bench.bundle().clone();
            move || {
                let steps = bundle
                    .scenes
                    .iter()
                    .flat_map(|(scene, it)| it.steps.iter().map(move |step| (scene, step)));
                let each = steps.flat_map(|(scene, (name, step))| {
                    step.comments.iter().map(move |it| (scene.clone(), name.clone(), it.clone()))
                });
                let mut all = Vec::from_iter(each.filter(|(_, _, it)| !it.done));
                all.sort_by_cached_key(|(scene, _, it)| {
                    (it.scene.as_ref().unwrap_or(scene).clone(), amount::parse(&it.at).ok())
                });
                all
            }
        };
        let polled = self.memo.poll(
            ui.ctx(),
            cx.bench.bundle(),
            "Listing comments",
            cx.bench.counters().content,
            work,
        );
        if let Some(all) = cx.or_show_crash(polled) {
            self.all = all;
        }
        if self.all.is_empty() {
            let hint = "Share the project as a page, from the File menu, and import the comments that come back.";
            return widgets::empty_hint(ui, cx.theme, icons::CHAT_TEXT, hint);
        }
        widgets::list(ui, "comments", self.all.len(), |ui, place| {
            let (scene, step, comment) = &self.all[place];
            let detail = format!("{} · {step} · {scene}", heading(comment));
            let first_line = comment.text.lines().next().unwrap_or_default();
            let row = widgets::list_row(
                ui,
                cx.theme,
                (icons::CHAT_TEXT, cx.theme.accent),
                [first_line, &detail],
                self.opened.as_ref() == Some(comment),
            );
            widgets::name(&row, format!("Comment: {first_line}"));
            if row.on_hover_text(&comment.text).clicked() {
                open(cx, scene, step, comment);
                self.opened = Some(comment.clone());
            }
        });
    }
}

/// Who made it, and at what moment.
pub fn heading(Comment { by, at, locale, .. }: &Comment) -> String {
    let (by, seconds) = (
        if by.is_empty() { "A reviewer" } else { by },
        amount::parse(at).unwrap_or_default().as_secs_f64(),
    );
    format!(
        "{by} at {seconds:.1} s{}",
        locale.iter().map(|it| format!(" in {it}")).collect::<String>()
    )
}

/// Shows what the reviewer was looking at.
pub fn open(cx: &mut Cx<'_>, scene: &Name, step: &Name, comment: &Comment) {
    let scenes = &cx.bench.bundle().scenes;
    let played = comment.scene.as_ref().filter(|it| scenes.contains_key(it)).unwrap_or(scene);
    let take = comment.take.as_ref().and_then(|name| scenes.get(played)?.takes.get(name).cloned());
    cx.run(Command::SetLocale(comment.locale.clone()));
    cx.run(Command::Reveal {
        scene: played.clone(),
        node: (played == scene).then(|| step.clone()),
    });
    cx.run(Command::SetTake(take.unwrap_or_default()));
    cx.run(Command::Seek(amount::parse(&comment.at).unwrap_or_default()));
}
