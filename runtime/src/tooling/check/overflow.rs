//! Texts that need more room than they have, or than their source takes. Room is counted in
//! characters, as pages are, so the result is the same on every machine.

use cuewire_shared::diagnostic::Excess;
use cuewire_shared::doc::{Space, TextField};
use cuewire_shared::{Code, Diagnostic};

use super::lints::warn;
use crate::program::act::Show;
use crate::program::{Act, Playable, Program, TextIx};
use crate::text::pages::{page_count, row_count};
use crate::text::{PLACEHOLDER_CHARACTERS, Text};

/// The share of the stage's width that a caption may take.
const CAPTION_WIDTH: f64 = 0.92;
/// A character's usual width and a row's height, as shares of the text's size.
const CHARACTER: (f64, f64) = (0.5, 1.3);

/// What a text is shown in.
#[derive(Clone, Copy)]
enum Room {
    /// As many pages as it needs.
    Pages,
    Fixed {
        columns: usize,
        rows: usize,
    },
}

fn sample(text: &Text) -> String {
    text.filled_with(&"x".repeat(PLACEHOLDER_CHARACTERS))
}

/// The excess, and what it is measured against.
fn excess(
    playable: Playable<'_>,
    source: Playable<'_>,
    text: TextIx,
    room: Room,
) -> Option<(Excess, &'static str)> {
    let (own, source, pace) = (playable.words(text), source.words(text), &playable.program.pace);
    let over = |needs: usize, has: usize| (needs > has).then(|| (needs - has) as u32);
    match room {
        Room::Pages if std::ptr::eq(own, source) => None,
        Room::Pages => {
            let pages = |text: &Text| page_count(&sample(text), &text.locale, pace);
            Some((Excess::Pages(over(pages(own), pages(source))?), "its source"))
        }
        Room::Fixed { columns, rows } => {
            let [needs, written] =
                [own, source].map(|text| row_count(&sample(text), columns, pace));
            let (has, against) =
                if needs > rows { (rows, "it has") } else { (written, "its source") };
            Some((Excess::Rows(over(needs, has)?), against))
        }
    }
}

pub(super) fn texts(
    playable: Playable<'_>,
    source: Playable<'_>,
    locale: &str,
    found: &mut Vec<Diagnostic>,
) {
    let program = playable.program;
    let page = Room::Fixed { columns: program.pace.page_columns, rows: program.pace.page_rows };
    for (index, step) in program.indexed_steps() {
        let mut judge = |text, room, part: &dyn Fn() -> String| {
            let Some((excess, against)) = excess(playable, source, text, room) else { return };
            let what = format!("needs {excess} more than {against}{} in {locale}", part());
            let overflow = warn(program, index, Code::Overflow, &what, "shorten the text");
            found.push(overflow.in_locale(locale).by(excess));
        };
        for (field, text) in step.act.facts().texts() {
            match field {
                TextField::Alias => {}
                TextField::Line => judge(text, Room::Pages, &String::new),
                TextField::Prompt => judge(text, page, &String::new),
                TextField::Option(at) => judge(text, page, &|| format!(", for option {}", at + 1)),
                TextField::Caption => {
                    let Act::Show(show) = &step.act else { continue };
                    judge(text, caption_room(program, show), &String::new);
                }
            }
        }
    }
}

fn caption_room(program: &Program, show: &Show) -> Room {
    let (size, (width, height)) = (show.size.max(1.0), program.stage.size);
    let columns = f64::from(width) * CAPTION_WIDTH / (size * CHARACTER.0);
    let rows = f64::from(height) / (size * CHARACTER.1);
    let (columns, rows) = ((columns as usize).max(2), (rows as usize).max(1));
    // A caption in the world may be scrolled past the camera, as credits are.
    Room::Fixed { columns, rows: if show.space == Space::Screen { rows } else { usize::MAX } }
}
