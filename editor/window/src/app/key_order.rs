//! Letters reach their field before what leaves it, even if a slow frame brings both at once.
//!
//! egui moves the focus, and the window runs shortcuts, before any field reads a frame's letters.

use egui::{Context, Event, Key, Plugin, RawInput};

#[derive(Default)]
pub(super) struct TypingFirst {
    /// For the next frame.
    held: Vec<Event>,
}

fn may_leave_field(event: &Event) -> bool {
    if let Event::Key { key, pressed: true, modifiers, .. } = event {
        return matches!(key, Key::Escape | Key::Tab | Key::Enter) || modifiers.command;
    }
    matches!(event, Event::PointerButton { pressed: true, .. })
}

impl Plugin for TypingFirst {
    fn debug_name(&self) -> &'static str {
        "typing first"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        input.events.splice(..0, std::mem::take(&mut self.held));
        let is_typing = |event: &Event| {
            let is_erasing = matches!(
                event,
                Event::Key { key: Key::Backspace | Key::Delete, pressed: true, .. }
            );
            is_erasing || matches!(event, Event::Text(_) | Event::Paste(_) | Event::Ime(_))
        };
        let mut events = input.events.iter().enumerate();
        if events.any(|(_, event)| is_typing(event))
            && let Some((place, _)) = events.find(|(_, event)| may_leave_field(event))
        {
            self.held = input.events.split_off(place);
            ctx.request_repaint();
        }
    }
}
