//! The fit report: what is late, overlaps, overflows or has no voice, by scene and language.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, PSEUDO};
use cuewire_shared::diagnostic::Excess;
use cuewire_shared::doc::Name;
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::fit;
use cuewire_workbench::{Command, Workbench};
use egui::{Align, Label, Layout, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use crate::context::Cx;
use crate::{icons, widgets};

const ROW: f32 = 20.0;
/// Checking the pseudo-locale gets this much of a frame.
const SLICE: Duration = Duration::from_millis(8);

#[derive(Default)]
pub struct FitPanel {
    with_pseudo: bool,
    /// What `sections` were found in.
    story: Option<Story>,
    sections: BTreeMap<Name, Section>,
    /// The problems' revision and `with_pseudo`, once `rows` is whole.
    made_from: Option<(Option<u64>, bool)>,
    rows: Vec<Rc<Row>>,
}

/// One scene's part of the report, which stands until the scene compiles differently.
#[derive(Default)]
struct Section {
    pseudo: Option<Vec<Diagnostic>>,
    /// Whether the scene was checked, and the pseudo-locale wanted and checked, for `rows`.
    made_with: Option<[bool; 3]>,
    /// Of the locales with findings, and of the others.
    rows: [Vec<Rc<Row>>; 2],
}

struct Row {
    scene: Name,
    locale: Name,
    content: Content,
}

enum Content {
    /// What is said of the scene in this locale, and whether all is well.
    Heading(String, bool),
    Finding(Box<Diagnostic>),
}

impl FitPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        if cx.bench.scene().is_none() {
            let hint = "Add a scene, and see here whether it fits in every language.";
            return widgets::empty_hint(ui, cx.theme, icons::RULER, hint);
        }
        egui::Frame::NONE.inner_margin(vec2(6.0, 3.0)).show(ui, |ui| {
            ui.checkbox(&mut self.with_pseudo, "Try a longer language")
                .on_hover_text("The pseudo-locale: every text and voice is 40% longer");
        });
        self.refresh(ui, cx.bench, cx.problems.revision);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW,
            self.rows.len(),
            |ui, shown| {
                for place in shown {
                    ui.push_id(place, |ui| self.rows[place].show(ui, cx));
                }
            },
        );
    }

    fn refresh(&mut self, ui: &Ui, bench: &Workbench, revision: Option<u64>) {
        let key = (revision, self.with_pseudo);
        if self.made_from == Some(key) {
            return;
        }
        let (story, began) = (bench.story(), Instant::now());
        let old = self.story.replace(story.clone()).filter(|old| old.locales().eq(story.locales()));
        let is_same =
            |scene: &Name| old.as_ref().is_some_and(|old| tooling::same_scene(old, story, scene));
        self.sections.retain(|scene, _| is_same(scene));
        let with_pseudo = self.with_pseudo && !bench.project().locales.contains(&PSEUDO.into());
        self.made_from = Some(key);
        for scene in bench.bundle().scenes.keys() {
            let section = self.sections.entry(scene.clone()).or_default();
            if with_pseudo && section.pseudo.is_none() {
                if bench.is_checking() || began.elapsed() > SLICE {
                    self.made_from = None;
                } else {
                    section.pseudo = Some(tooling::check_fit(story, scene, PSEUDO));
                }
            }
            section.refresh(bench, scene, with_pseudo);
        }
        if self.made_from.is_none() {
            ui.ctx().request_repaint();
        }
        // What fits goes last, so that it hides no finding.
        let rows =
            |part: usize| self.sections.values().flat_map(move |section| &section.rows[part]);
        self.rows = rows(0).chain(rows(1)).cloned().collect();
    }
}

impl Section {
    fn refresh(&mut self, bench: &Workbench, scene: &Name, with_pseudo: bool) {
        let checked = bench.checked(scene);
        let state = [checked.is_some(), with_pseudo, self.pseudo.is_some()];
        if self.made_with.replace(state) == Some(state) {
            return;
        }
        self.rows = Default::default();
        let pseudo = (Name::from(PSEUDO), checked.and(self.pseudo.as_deref()));
        let locales = bench.project().locales.iter().map(|locale| (locale.clone(), checked));
        for (locale, found) in locales.chain(with_pseudo.then_some(pseudo)) {
            let is_here = |finding: &&Diagnostic| {
                tooling::concerns_fit(finding)
                    && finding.locale.as_deref().is_none_or(|own| own == locale.as_str())
            };
            let mut own: Vec<_> = found.into_iter().flatten().filter(is_here).cloned().collect();
            fit::sort(&mut own);
            let heading = match found {
                None => Content::Heading("checking…".into(), false),
                _ if checked.into_iter().flatten().any(Diagnostic::is_error) => {
                    Content::Heading("not played, as it has errors".into(), false)
                }
                _ => Content::Heading(fit::summary(&own), own.is_empty()),
            };
            let rows = &mut self.rows[usize::from(own.is_empty())];
            let findings = own.into_iter().map(|finding| Content::Finding(Box::new(finding)));
            let row =
                |content| Rc::new(Row { scene: scene.clone(), locale: locale.clone(), content });
            rows.extend([heading].into_iter().chain(findings).map(row));
        }
    }
}

/// As `late by 0.5 s`.
fn verdict(finding: &Diagnostic) -> String {
    match (finding.code, finding.excess) {
        (Code::Late, Some(Excess::Time(by))) => format!("late by {}", widgets::seconds(by)),
        (Code::VoicesOverlap, Some(Excess::Time(by))) => {
            format!("overlaps by {}", widgets::seconds(by))
        }
        (_, Some(Excess::Time(by))) => format!("cut short by {}", widgets::seconds(by)),
        (_, Some(excess)) => format!("{excess} too long"),
        (Code::MissingVoice, None) => "no voice".to_owned(),
        _ => "too many routes to check".to_owned(),
    }
}

impl Row {
    fn show(&self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let (theme, Self { scene, locale, content }) = (cx.theme, self);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        let (left, right, color, indent) = match content {
            Content::Heading(said, fits) => {
                let color = if *fits { theme.good } else { theme.text_weak };
                (RichText::new(format!("{scene} · {locale}")).strong(), said.clone(), color, 6.0)
            }
            Content::Finding(finding) => {
                let step = finding.step.clone().unwrap_or_default();
                (RichText::new(step), verdict(finding), theme.warning, 18.0)
            }
        };
        widgets::name(
            &response,
            format!(
                "{} in {locale}: {right}",
                match content {
                    Content::Heading(..) => scene.as_str(),
                    Content::Finding(_) => left.text(),
                }
            ),
        );
        if response.hovered() {
            ui.painter().rect_filled(rect, 0, theme.raised);
        }
        let room = rect.with_min_x(rect.min.x + indent).with_max_x(rect.max.x - 10.0);
        let layout = Layout::left_to_right(Align::Center);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(room).layout(layout));
        let label =
            |text| Label::new(text).truncate().selectable(false).show_tooltip_when_elided(false);
        inside.scope(|ui| {
            ui.set_max_width(room.width() * 0.55);
            ui.add(label(left));
        });
        inside.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(label(RichText::new(&right).color(color)))
        });
        let (about, step) = match content {
            Content::Heading(said, _) => (format!("{scene} in {locale}: {said}"), None),
            Content::Finding(finding) => {
                let said = [&finding.message, &finding.hint].map(|text| widgets::sentence(text));
                (said.join(".\n") + ".", finding.step.as_deref())
            }
        };
        if response.on_hover_text(about).clicked() {
            let is_source = locale.as_str() == cx.bench.project().source_locale();
            cx.run(Command::SetLocale((!is_source).then(|| locale.clone())));
            cx.run(Command::Reveal { scene: scene.clone(), node: step.map(Name::from) });
        }
    }
}
