//! What stands between a form's fields: headings, hints, mistakes and folds.

use cuewire_shared::Mistake;
use egui::{Id, Label, RichText, Sense, vec2};

use super::{Form, GAP, LINE};
use crate::icons;
use crate::widgets::{self, paint_line};

impl Form<'_, '_> {
    pub fn heading(&mut self, title: &str) {
        self.rule();
        self.title(title);
    }

    /// Bold text that fills the line.
    pub fn title(&mut self, title: &str) {
        let text = RichText::new(title).font(widgets::bold(12.5)).color(self.cx.theme.text_strong);
        self.cell(|ui, _| ui.horizontal(|ui| ui.add(Label::new(text).truncate())));
    }

    fn rule(&mut self) {
        self.ui.add_space(GAP);
        self.ui.painter().hline(self.span, self.ui.cursor().top(), (1.0, self.cx.theme.outline));
        self.ui.add_space(2.0);
    }

    pub fn hint(&mut self, text: &str) {
        self.paragraph(RichText::new(text).weak());
    }

    pub(super) fn paragraph(&mut self, text: RichText) {
        // The form's own layout would stretch each line to both margins.
        self.cell(|ui, _| ui.vertical(|ui| ui.add(Label::new(text.small()).wrap())));
    }

    pub fn mistake(&mut self, mistake: &Mistake) {
        self.paragraph(RichText::new(widgets::sentence(&mistake.cause)).color(self.cx.theme.error));
        self.hint(&widgets::sentence(&mistake.hint));
    }

    /// A line that opens and closes what follows. Returns whether that is open.
    pub fn disclosure(&mut self, title: &str, name: &str, is_open: bool) -> bool {
        let caret = if is_open { icons::CARET_DOWN } else { icons::CARET_RIGHT };
        let response = self.cell(|ui, cx| {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), LINE), Sense::click());
            let is_lit = response.hovered() || response.has_focus();
            let color = if is_lit { cx.theme.accent } else { cx.theme.text_strong };
            paint_line(ui, rect, &format!("{caret} {title}"), widgets::bold(12.5), color);
            response
        });
        widgets::name(&response, name);
        is_open != response.clicked()
    }

    /// Whether the rare fields under this title are showing, which holds for every selection.
    /// A dot says that some of them are in use.
    pub fn fold(&mut self, title: &str, is_used: bool) -> bool {
        let (id, name) = (Id::new(("fold", title)), self.name_for(title));
        let was_open = self.ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let shown = if is_used && !was_open { format!("{title} •") } else { title.to_owned() };
        let is_open = self.disclosure(&shown, &name, was_open);
        self.ui.data_mut(|data| data.insert_temp(id, is_open));
        is_open
    }
}
