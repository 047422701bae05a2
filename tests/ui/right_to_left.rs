//! Arabic and Hebrew in the window's fields and labels.

use cuewire_shared::doc::Action;
use egui::epaint::TextShape;
use egui::{Key, Modifiers, Pos2, Shape, pos2};

use crate::driver::Editor;

/// Where a text is painted, once for each time that it is.
fn painted(editor: &Editor, text: &str) -> Vec<TextShape> {
    let shapes = editor.harness.output().shapes.iter().filter_map(|it| match &it.shape {
        Shape::Text(shape) if shape.galley.text().contains(text) => Some(shape.clone()),
        _ => None,
    });
    shapes.collect()
}

/// Where the caret is before the first `c`.
fn before(shape: &TextShape, c: char) -> Pos2 {
    let index = shape.galley.text().chars().position(|own| own == c).unwrap();
    let caret = shape.galley.pos_from_cursor(egui::text::CCursor::new(index));
    shape.pos + caret.center().to_vec2()
}

#[track_caller]
fn assert_from_left(editor: &Editor, text: &str, marks: &str) {
    let shapes = painted(editor, text);
    assert!(!shapes.is_empty(), "`{text}` is not shown");
    for shape in shapes.iter().filter(|shape| shape.galley.rows.len() == 1 && !shape.galley.elided)
    {
        assert_eq!(shape.galley.rows[0].glyphs.len(), shape.galley.text().chars().count());
        let across: Vec<_> = marks.chars().map(|c| before(shape, c).x).collect();
        assert!(across.is_sorted_by(|a, b| a < b), "{marks} in `{text}`: {across:?}");
    }
}

fn saying(text: &str) -> Editor {
    let step = format!(r#""a": (action: Say(text: "{text}"))"#);
    let mut editor = Editor::with_scene(&format!(r#"Scene(start: "a", steps: {{{step}}})"#));
    editor.click("Script panel");
    editor
}

fn said(editor: &Editor) -> String {
    let Action::Say(say) = &editor.step("a").action else { panic!("it is no line") };
    say.text.to_string()
}

/// Opens the line's field in the script by a click before a character.
fn click_before(editor: &mut Editor, c: char) {
    editor.click_at(before(&in_script(editor), c));
}

fn in_script(editor: &Editor) -> TextShape {
    let row = editor.rect("a in the script");
    painted(editor, &said(editor)).into_iter().find(|shape| row.contains(shape.pos)).unwrap()
}

#[test]
fn words_numbers_and_markup_are_in_reading_order_shown_and_edited() {
    for (text, from_left) in [
        ("שלום Ada Q 12 גבר!", "!רגAQ12לש"),
        ("لا مَرحبا ٣٤ [b]قط[/b]", "/طb٣٤حمل"),
        ("Is “אב Q גד!”", "Is!דQבא"),
        ("Ada שלום!", "!לשAd"),
        ("We say גבר טוב to you", "Wטגu"),
    ] {
        let mut editor = saying(text);
        assert_from_left(&editor, text, from_left);
        editor.click("a in the script");
        assert!(editor.sees("Line being typed") && painted(&editor, text).len() > 1);
        assert_from_left(&editor, text, from_left);
    }
}

#[test]
fn clicks_drags_and_arrows_go_where_they_point() {
    let mut editor = saying("אבג דהו Ada זחט");
    click_before(&mut editor, 'ה');
    editor.type_text("ק");
    click_before(&mut editor, 'd');
    editor.type_text("x");
    assert_eq!(said(&editor), "אבג דקהו Axda זחט");
    click_before(&mut editor, 'ב');
    editor.key(Key::ArrowLeft);
    editor.chord(Modifiers::SHIFT, Key::ArrowLeft);
    editor.type_text("ר");
    assert_eq!(said(&editor), "אבר דקהו Axda זחט");
    let shape = in_script(&editor);
    editor.wait(1.0);
    editor.drag(before(&shape, 'ק'), before(&shape, 'ט'));
    editor.key(Key::Backspace);
    assert_eq!(said(&editor), "אבר דט");
    let shape = in_script(&editor);
    editor.click_at(pos2(shape.pos.x - 30.0, before(&shape, 'ט').y));
    editor.type_text("!");
    assert_eq!(said(&editor), "אבר דט!");
}

#[test]
fn a_long_line_begins_on_its_top_row_and_the_caret_moves_straight_down() {
    let text = format!("אבגדה {}ת", "שלום לכם ".repeat(30));
    let mut editor = saying(&text);
    let shape = in_script(&editor);
    let from = before(&shape, 'ד');
    assert!(from.y < before(&shape, 'ת').y);
    editor.click_at(from);
    editor.key(Key::ArrowDown);
    editor.type_text("ץ");
    let to = before(&in_script(&editor), 'ץ');
    assert!((to.x - from.x).abs() < 8.0 && to.y > from.y + 8.0, "{from} to {to}");
}

#[test]
fn a_search_and_its_hits_are_in_reading_order() {
    let mut editor = saying("אבג דהו");
    editor.ctrl(Key::F);
    editor.type_text("ג ד");
    editor.wait(1.0);
    assert!(painted(&editor, "ג ד").iter().any(|shape| shape.galley.text() == "ג ד"));
    assert_from_left(&editor, "ג ד", "דג");
}
