//! Forms over copies of documents, one line of code a field:
//!
//! ```text
//! form.row("Speaker").optional_name(Names::Cast, &mut say.who, "Narrator");
//! ```
//!
//! A form is a column. A row, a card or a part of a line is a form too, which borrows its parent
//! and takes its room there when it is dropped.

mod asset;
mod basic;
mod ease;
mod expression;
mod field;
mod fonts;
mod headings;
mod lists;
mod markup;
mod names;
mod picker;
mod picture_run;
mod renamed;
mod text;
mod thumbnail;

use cuewire_shared::doc::{Project, Scene};
use cuewire_workbench::{Command, Edit};
use egui::layers::ShapeIdx;
use egui::{
    Align, Button, FontId, Id, Layout, Rangef, Rect, Response, RichText, Sense, Shape, Ui,
    UiBuilder, pos2, vec2,
};

use crate::context::Cx;
use crate::widgets;

pub use asset::project_files;
pub use ease::{EASES, as_curve};
pub use lists::ListChange;
pub use names::{Names, add_to_cast, new_actor, new_shot, parameters, stage_middle};
pub use picker::{Item, Picked};
pub use thumbnail::paint_thumbnail;

const LINE: f32 = 22.0;
const GAP: f32 = 4.0;
const PADDING: f32 = 6.0;
/// Wider fields are only harder to read.
const WIDEST: f32 = 560.0;

/// What the fields have asked for in this frame.
#[derive(Default)]
struct Outbox {
    project: Option<Project>,
    scene: Option<Scene>,
    /// Run after the two above, which would otherwise write over them.
    commands: Vec<Command>,
}

/// How a form takes its room in its parent.
enum Nesting {
    Below,
    /// With the place of its background among the shapes.
    Card(ShapeIdx),
    /// On a line that the parent's next control shares.
    Beside,
}

pub struct Form<'f, 'c> {
    pub ui: Ui,
    pub cx: &'f mut Cx<'c>,
    /// The accessible name of its control, and the start of its rows' names.
    pub name: String,
    parent: &'f mut Ui,
    outbox: &'f mut Outbox,
    nesting: Nesting,
    id: Id,
    span: Rangef,
    /// What the parts of the present line have left of `span`.
    free: Rangef,
    cells: usize,
}

/// Builds a form in a scrolling panel. Focus and drafts last for as long as `id` is the same.
pub fn show(ui: &mut Ui, cx: &mut Cx<'_>, id: Id, build: impl FnOnce(&mut Form<'_, '_>)) {
    let mut outbox = Outbox::default();
    // A form's foot can fall between two rows, so only its bar says that there is more.
    ui.spacing_mut().scroll.dormant_handle_opacity = 0.5;
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
        ui.add_space(PADDING);
        let left = ui.max_rect().left() + 8.0;
        let span =
            Rangef::new(left, (ui.max_rect().right() - 10.0).clamp(left + 160.0, left + WIDEST));
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        build(&mut Form::within(ui, cx, &mut outbox, id, span, String::new()));
        ui.add_space(PADDING);
    });
    outbox.project.into_iter().for_each(|project| cx.run(Edit::SetProject(Box::new(project))));
    outbox.scene.into_iter().for_each(|scene| cx.run(Edit::SetScene(Box::new(scene))));
    outbox.commands.into_iter().for_each(|command| cx.run(command));
}

fn column(id: Id, span: Rangef, top: f32) -> UiBuilder {
    let rect = Rect::from_x_y_ranges(span, top..=top + LINE);
    UiBuilder::new().id(id).max_rect(rect).layout(Layout::top_down_justified(Align::Min))
}

impl Drop for Form<'_, '_> {
    fn drop(&mut self) {
        let mut rect = Rect::from_x_y_ranges(self.span, self.ui.min_rect().y_range());
        match self.nesting {
            Nesting::Beside => return,
            Nesting::Below => {}
            Nesting::Card(background) => {
                rect = rect.expand(PADDING);
                let (theme, inside) = (self.cx.theme, egui::StrokeKind::Inside);
                let shape = egui::epaint::RectShape::new(
                    rect,
                    5,
                    theme.raised,
                    (1.0, theme.outline),
                    inside,
                );
                self.parent.painter().set(background, shape);
            }
        }
        self.parent.advance_cursor_after_rect(rect);
    }
}

impl<'f, 'c> Form<'f, 'c> {
    fn within(
        parent: &'f mut Ui,
        cx: &'f mut Cx<'c>,
        outbox: &'f mut Outbox,
        id: Id,
        span: Rangef,
        name: String,
    ) -> Self {
        let ui = parent.new_child(column(id, span, parent.cursor().top()));
        Self {
            ui,
            cx,
            name,
            parent,
            outbox,
            nesting: Nesting::Below,
            id,
            span,
            free: span,
            cells: 0,
        }
    }

    fn child(&mut self, salt: &str, span: Rangef, name: String) -> Form<'_, 'c> {
        Form::within(&mut self.ui, self.cx, self.outbox, self.id.with(salt), span, name)
    }

    fn name_for(&self, label: &str) -> String {
        [self.name.as_str(), label]
            .into_iter()
            .filter(|part| !part.trim().is_empty())
            .collect::<Vec<_>>()
            .join(": ")
    }

    fn paint_label(&self, label: &str, width: f32) {
        let (painter, color) = (self.ui.painter(), self.cx.theme.text_weak);
        let mut job = egui::text::LayoutJob::simple(
            label.to_owned(),
            FontId::proportional(12.0),
            color,
            width,
        );
        // Two lines must fit beside one field.
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(12.0));
        let galley = painter.layout_job(job);
        let top = self.ui.cursor().top() + (LINE - galley.size().y) / 2.0 - 1.0;
        painter.galley(pos2(self.span.min, top), galley, color);
    }

    fn label_width(&self) -> f32 {
        (self.span.span() * 0.29).clamp(72.0, 140.0).round()
    }

    /// A row whose label has a tooltip.
    pub fn explained_row(&mut self, label: &str, tip: &str) -> Form<'_, 'c> {
        let corner = pos2(self.span.min, self.ui.cursor().top());
        let rect = Rect::from_min_size(corner, vec2(self.label_width(), LINE));
        let response = self.ui.interact(rect, self.id.with(("tip", label)), Sense::hover());
        widgets::name(&response, format!("About {}", self.name_for(label)));
        response.on_hover_text(tip);
        self.row(label)
    }

    /// A label, with its field beside it.
    pub fn row(&mut self, label: &str) -> Form<'_, 'c> {
        let width = self.label_width();
        self.paint_label(label, width - GAP);
        self.child(label, Rangef::new(self.span.min + width, self.span.max), self.name_for(label))
    }

    /// A field with no label, which fills what is left of this line.
    pub fn wide(&mut self, name: &str) -> Form<'_, 'c> {
        let span = std::mem::replace(&mut self.free, self.span);
        self.child(&self.first_key(name), span, self.name_for(name))
    }

    /// A framed group of rows, whose names begin with its own.
    pub fn card(&mut self, name: &str) -> Form<'_, 'c> {
        let background = self.ui.painter().add(Shape::Noop);
        self.ui.add_space(PADDING);
        let mut card =
            self.child(&self.first_key(name), self.span.shrink(PADDING), self.name_for(name));
        card.nesting = Nesting::Card(background);
        card
    }

    fn beside(&mut self, suffix: &str, span: Rangef) -> Form<'_, 'c> {
        let name = format!("{} {suffix}", self.name).trim().to_owned();
        let mut part = self.child(&format!("part {suffix}"), span, name);
        part.nesting = Nesting::Beside;
        part
    }

    /// Takes a share of what is free of this line, from the left. A control must end the line.
    pub fn left(&mut self, share: f32, suffix: &str) -> Form<'_, 'c> {
        let from = self.free.min;
        self.free.min += ((self.free.span() + GAP) * share).round();
        self.beside(suffix, Rangef::new(from, self.free.min - GAP))
    }

    /// Takes so many points of this line, from the right.
    pub fn right(&mut self, width: f32, suffix: &str) -> Form<'_, 'c> {
        let to = self.free.max;
        self.free.max -= width + GAP;
        self.beside(suffix, Rangef::new(to - width, to))
    }

    /// Fills what is left of this line, and begins the next.
    pub fn cell<R>(&mut self, add: impl FnOnce(&mut Ui, &mut Cx<'c>) -> R) -> R {
        self.cells += 1;
        let span = std::mem::replace(&mut self.free, self.span);
        let mut ui =
            self.ui.new_child(column(self.id.with(self.cells), span, self.ui.cursor().top()));
        let result = add(&mut ui, self.cx);
        self.ui.advance_cursor_after_rect(Rect::from_x_y_ranges(span, ui.min_rect().y_range()));
        result
    }

    /// Fills the line with a widget that bears the form's name.
    fn control(&mut self, widget: impl egui::Widget) -> Response {
        let response = self.cell(|ui, _| {
            ui.spacing_mut().interact_size.x = ui.available_width();
            ui.add(widget)
        });
        self.name_control(&response);
        response
    }

    /// Unlike [`widgets::name`], this keeps the widget's role and value.
    fn name_control(&self, response: &Response) {
        self.ui
            .ctx()
            .accesskit_node_builder(response.id, |node| node.set_label(self.name.as_str()));
    }

    /// An icon at the right of this line. It is named after the form: "Voice: Listen".
    pub fn icon(&mut self, icon: &str, label: &str, is_on: bool) -> Response {
        let name = self.name_for(label);
        let mut part = self.right(LINE, label);
        part.name = name;
        part.ui.spacing_mut().button_padding.x = 4.0;
        let button =
            Button::new(RichText::new(icon).size(14.0)).selected(is_on).frame_when_inactive(is_on);
        let response = part.control(button).on_hover_text(label);
        drop(part);
        self.free.max += GAP - 1.0;
        response
    }

    /// Leaves an icon's room free, so that the field stays put when the icon comes.
    pub fn skip_icon(&mut self) {
        self.free.max -= LINE + 1.0;
    }

    pub fn button(&mut self, icon: &str, label: &str) -> Response {
        let response =
            self.cell(|ui, _| ui.add(Button::new(format!("{icon}  {label}")).truncate()));
        widgets::name(&response, self.name_for(label));
        response
    }

    /// Something that the form remembers between frames.
    pub fn recall<T: Clone + Send + Sync + 'static>(&self, key: &str) -> Option<T> {
        self.ui.data(|data| data.get_temp(self.id.with(key)))
    }

    pub fn remember<T: Clone + Send + Sync + 'static>(&self, key: &str, value: T) {
        self.ui.data_mut(|data| _ = data.insert_temp(self.id.with(key), value));
    }

    /// Lets `build` change a copy of `value`, and returns the copy if it did.
    pub fn edit<T: Clone + PartialEq>(
        &mut self,
        value: &T,
        build: impl FnOnce(&mut Self, &mut T),
    ) -> Option<T> {
        let mut copy = value.clone();
        build(self, &mut copy);
        (copy != *value).then_some(copy)
    }

    /// Like [`Self::edit`], for one part of the open scene.
    pub fn edit_scene<T: Clone + PartialEq>(
        &mut self,
        value: &T,
        store: impl FnOnce(&mut Scene, T),
        build: impl FnOnce(&mut Self, &mut T),
    ) {
        if let Some(changed) = self.edit(value, build) {
            store(self.scene_mut(), changed);
        }
    }

    /// The open scene, which is copied: call it only to make a change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        self.outbox.scene.get_or_insert_with(|| self.cx.scene.clone())
    }

    pub fn project_mut(&mut self) -> &mut Project {
        self.outbox.project.get_or_insert_with(|| self.cx.bench.project().clone())
    }

    pub fn run(&mut self, command: impl Into<Command>) {
        self.outbox.commands.push(command.into());
    }
}
