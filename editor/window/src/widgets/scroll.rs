//! Tells a mouse wheel, which zooms, from a touchpad, which pans and pinches.

use egui::{Event, Id, MouseWheelUnit, Ui};

/// Whether the latest scrolling came from a touchpad. It is remembered, since egui smooths
/// scrolling over the frames that follow.
pub fn is_touchpad(ui: &Ui) -> bool {
    let latest = ui.input(|input| {
        input.events.iter().rev().find_map(|event| match event {
            Event::MouseWheel { unit, .. } => Some(*unit == MouseWheelUnit::Point),
            _ => None,
        })
    });
    ui.data_mut(|data| {
        let known = data.get_temp_mut_or_default::<bool>(Id::new("is_touchpad"));
        *known = latest.unwrap_or(*known);
        *known
    })
}
