//! How each kind of step looks, wherever it is shown.

use cuewire_shared::doc::ActionKind;
use egui::Color32;

use crate::icons;
use crate::theme::Theme;

#[derive(Clone, Copy, Debug)]
pub struct KindLook {
    pub title: &'static str,
    pub icon: &'static str,
    pub color: Color32,
    /// What it is for, with the words that an artist might search by.
    pub purpose: &'static str,
}

/// `None` is a timing.
pub fn look(theme: &Theme, kind: Option<ActionKind>) -> KindLook {
    use ActionKind::*;
    let colors = &theme.kinds;
    let (title, icon, color, purpose) = match kind {
        Some(Say) => {
            ("Say", icons::CHAT_TEXT, colors.say, "A line of dialogue, a bubble or a subtitle")
        }
        Some(Choice) => {
            ("Choice", icons::LIST_BULLETS, colors.choice, "A menu of options for the player")
        }
        Some(Sound) => ("Sound", icons::SPEAKER_HIGH, colors.sound, "An effect or music"),
        Some(Move) => {
            ("Move", icons::PERSON_SIMPLE_WALK, colors.moving, "Actors walk, hop or fly somewhere")
        }
        Some(Place) => {
            ("Place", icons::MAP_PIN, colors.place, "Put, pose, turn or hide an actor at once")
        }
        Some(Show) => ("Show", icons::IMAGE, colors.show, "A picture, backdrop, prop or caption"),
        Some(Animate) => (
            "Animate",
            icons::DIAMOND,
            colors.animate,
            "Keyframes: position, rotation, scale, opacity",
        ),
        Some(Camera) => {
            ("Camera", icons::VIDEO_CAMERA, colors.camera, "Pan, zoom, follow or shake")
        }
        Some(Fade) => ("Fade", icons::CIRCLE_HALF, colors.fade, "To or from black, or any colour"),
        Some(Letterbox) => ("Letterbox", icons::FILM_STRIP, colors.letterbox, "Cinema bars"),
        Some(WaitFor) => (
            "Wait for",
            icons::HAND_POINTING,
            colors.wait_for,
            "A click, a signal, a condition or an arrival",
        ),
        Some(Set) => ("Set", icons::EQUALS, colors.set, "Change variables"),
        Some(Branch) => {
            ("Branch", icons::GIT_FORK, colors.branch, "Go one way or another: if, else")
        }
        Some(Call) => ("Call", icons::GAME_CONTROLLER, colors.call, "Ask the game to do something"),
        Some(Use) => ("Use", icons::PUZZLE_PIECE, colors.template, "Play a template"),
        Some(Goto) => ("Go to", icons::SIGN_OUT, colors.goto, "Jump to another scene"),
        Some(Wait) => {
            ("Wait", icons::HOURGLASS, colors.wait, "A pause, a delay, a join or a marker")
        }
        None => ("Timing", icons::TIMER, colors.timing, "A named time: base + add - subtract"),
    };
    KindLook { title, icon, color, purpose }
}
