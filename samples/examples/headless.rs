//! Plays a scene with no window, and prints its lines: `cargo run --example headless`.

use cuewire_runtime::{Error, EventKind, Player, Setup, Story, Time, Wants};

fn main() -> Result<(), Error> {
    let story = Story::from_bundle(include_str!("launch.bundle.ron"))?;
    let mut player = Player::start(&story, "launch", Setup::new())?;
    while !player.is_finished() {
        player.update(Time::from_millis(16));
        match player.frame().wants() {
            Wants::Click => player.click(),
            Wants::Choice(gate) => player.choose(gate, 0)?,
            _ => {}
        }
        while let Some(event) = player.next_event() {
            if let EventKind::Line { name, text, .. } = event.kind {
                println!("{} {}: {text}", event.time, name.as_deref().unwrap_or("Narrator"));
            }
        }
    }
    Ok(())
}
