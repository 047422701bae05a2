//! What a game does with a frame, short of the pixels.

use std::hint::black_box;

use cuewire_runtime::Frame;

/// Works out everything that is seen and heard.
pub fn all_of(frame: Frame<'_>) {
    black_box((frame.camera(), frame.fade(), frame.letterbox(), frame.background()));
    black_box((frame.dialogue_box(), frame.choice(), frame.wants()));
    each(frame.drawables());
    each(frame.lines());
    each(frame.sounds());
}

/// Each is read where it was made, as a game would read its fields, and not copied whole.
fn each<T>(mut items: impl Iterator<Item = T>) {
    while black_box(&items.next()).is_some() {}
}
