//! The window's manners on each desktop.

use std::io::IsTerminal;

/// Gives the window its icon, and on a Mac its own Cmd+Q.
pub fn fit_in(mut options: eframe::NativeOptions) -> eframe::NativeOptions {
    let icon = eframe::icon_data::from_png_bytes(cuewire_assets::desktop::ICON_PNG);
    options.viewport.icon = icon.ok().map(Into::into);
    // The Quit in winit's menu ends the program at once, without asking about unsaved work.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::EventLoopBuilderExtMacOS;
        options.event_loop_builder = Some(Box::new(|events| _ = events.with_default_menu(false)));
    }
    options
}

/// Says why no window opened, to someone who started the program with a click.
pub fn announce_failure(cause: &str) {
    if !std::io::stderr().is_terminal() {
        let text = format!(
            "Cuewire could not open its window. Updating the graphics driver may help.\n\n{cause}"
        );
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Cuewire").set_description(text).show();
    }
}
