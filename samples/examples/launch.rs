//! A whole game around one cutscene. Of Cuewire, it links the runtime alone.
//!
//! ```sh
//! cargo run --example launch
//! cuewire export samples/projects/launch -o samples/examples/launch.bundle.ron  # after an edit
//! ```

mod common;

use std::error::Error;
use std::path::Path;

use common::{Audio, Screen};
use cuewire_runtime::{EventKind, Player, Setup, Story, Time};
use macroquad::prelude::*;

const BUNDLE: &str = include_str!("launch.bundle.ron");
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/projects/launch");

async fn play() -> Result<(), Box<dyn Error>> {
    let story = Story::from_bundle(BUNDLE)?;
    let screen = Screen::load(&story, Path::new(ASSETS))?;
    let mut audio = Audio::load(&story, Path::new(ASSETS))?;

    let locales: Vec<&str> = story.locales().collect();
    let start = |locale: &str| Player::start(&story, "launch", Setup::new().locale(locale));
    let mut language = 0;
    let mut player = start(locales[language])?;

    while !is_key_pressed(KeyCode::Escape) {
        player.update(Time::from_secs_f32(get_frame_time()));
        while let Some(event) = player.next_event() {
            // A game would answer `Call` events here.
            if let EventKind::Line { text, .. } = event.kind {
                println!("{}: {text}", event.time);
            }
        }

        let frame = player.frame();
        audio.follow(frame.sounds());
        let pointed_at = screen.draw(&frame);
        screen.hint(&format!(
            "Click: go on    S: skip    R: replay    L: language ({})",
            locales[language]
        ));

        if is_mouse_button_pressed(MouseButton::Left) {
            match pointed_at {
                Some((gate, option)) => player.choose(gate, option)?,
                None => player.click(),
            }
        }
        if is_key_pressed(KeyCode::S) {
            player.skip();
        }
        if is_key_pressed(KeyCode::L) {
            language = (language + 1) % locales.len();
        }
        if is_key_pressed(KeyCode::L) || is_key_pressed(KeyCode::R) {
            player = start(locales[language])?;
        }
        next_frame().await;
    }
    Ok(())
}

fn window() -> Conf {
    Conf { window_title: "Launch".into(), window_width: 960, window_height: 540, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
