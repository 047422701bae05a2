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

fn each<T>(items: impl Iterator<Item = T>) {
    for item in items {
        black_box(&item);
    }
}
