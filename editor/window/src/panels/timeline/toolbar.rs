//! Transport, speed, language and take, in one row.

use cuewire_runtime::tooling::PSEUDO;
use cuewire_workbench::Command;
use cuewire_workbench::relations::stepping;
use egui::{Popup, Response, RichText, Ui};

use super::TimelinePanel;
use crate::context::{Cx, Request, Verb};
use crate::{icons, widgets};

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 1.5, 2.0, 4.0];

impl TimelinePanel {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding.x = 5.0;
            transport(ui, cx);
            ui.spacing_mut().item_spacing.x = 5.0;
            let [now, length] = [cx.bench.transport().playhead, stepping::end(cx.bench)];
            let (now, length) = (now.as_secs_f64(), format!("{:.2}", length.as_secs_f64()));
            let clock = format!(" {now:>width$.2} / {length} s ", width = length.len());
            ui.label(RichText::new(clock).monospace());
            speed(ui, cx);
            locale(ui, cx);
            self.ghosts.toggle(ui);
            self.takes.show(ui, cx);
            let why = ui.selectable_label(self.why.is_open, format!("{} Why?", icons::QUESTION));
            widgets::name(&why, "Why is it here?");
            if why.on_hover_text("The chain of times that placed the selected cue").clicked() {
                self.why.is_open ^= true;
            }
            if widgets::icon_button(ui, icons::ARROWS_OUT_LINE_HORIZONTAL, "Fit the scene")
                .clicked()
            {
                self.view.fit();
            }
        });
    }
}

fn transport(ui: &mut Ui, cx: &mut Cx<'_>) {
    let transport = cx.bench.transport();
    let toggle = |ui: &mut Ui, cx: &mut Cx<'_>, verb: Verb, icon, is_on| {
        let keys = verb.keys(ui.ctx()).unwrap_or_default();
        if widgets::icon_toggle(ui, icon, verb.label(), is_on).on_hover_text(keys).clicked() {
            cx.request(Request::Invoke(verb));
        }
    };
    for verb in [Verb::ToStart, Verb::PreviousCue, Verb::PreviousFrame] {
        cx.verb_button(ui, verb);
    }
    let icon = if transport.playing { icons::PAUSE } else { icons::PLAY };
    toggle(ui, cx, Verb::PlayPause, icon, transport.playing);
    for verb in [Verb::NextFrame, Verb::NextCue, Verb::ToEnd] {
        cx.verb_button(ui, verb);
    }
    toggle(ui, cx, Verb::Loop, icons::REPEAT, transport.loop_range.is_some());
}

/// A button that shows a setting, and opens its menu.
pub fn dropdown(ui: &mut Ui, name: &str, text: &str) -> Response {
    let button = ui.button(format!("{text} {}", icons::CARET_DOWN));
    widgets::name(&button, name);
    button.on_hover_text(name)
}

fn speed(ui: &mut Ui, cx: &mut Cx<'_>) {
    let present = cx.bench.transport().speed;
    Popup::menu(&dropdown(ui, "Playback speed", &format!("{present}×"))).show(|ui| {
        for speed in SPEEDS {
            if ui.selectable_label(speed == present, format!("{speed}×")).clicked() {
                cx.run(Command::SetSpeed(speed));
            }
        }
    });
}

fn locale(ui: &mut Ui, cx: &mut Cx<'_>) {
    let project = cx.bench.project();
    let present = cx.bench.shown_locale().map_or(project.source_locale(), |locale| locale.as_str());
    Popup::menu(&dropdown(ui, "Language", &format!("{} {present}", icons::TRANSLATE))).show(|ui| {
        for (place, locale) in project.locales.iter().enumerate() {
            if ui.selectable_label(locale.as_str() == present, locale.as_str()).clicked() {
                cx.run(Command::SetLocale((place > 0).then(|| locale.clone())));
            }
        }
        if !project.locales.contains(&PSEUDO.into()) {
            let pseudo = ui.selectable_label(present == PSEUDO, PSEUDO);
            if pseudo
                .on_hover_text("A made-up language, 40% longer, to find trouble early")
                .clicked()
            {
                cx.run(Command::SetLocale(Some(PSEUDO.into())));
            }
        }
        if project.locales.len() < 2 {
            ui.weak("Add languages in the Project panel.");
        }
    });
}
