//! A small tactics game with 100 actors: get Bryn to the campfire. On the way, a trigger in the
//! project starts the ambush scene between two turns. It can be skipped, saved and loaded.
//!
//! ```sh
//! cargo run --example tactics
//! ```

#[path = "../common/mod.rs"]
mod common;
mod game;
mod map;
mod rules;
mod view;

use std::error::Error;
use std::path::Path;

use common::{Audio, Screen};
use cuewire_runtime::{Story, Time};
use game::Game;
use macroquad::prelude::*;
use map::Cell;

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/projects/ambush");
const NOTICE_SECONDS: f64 = 1.5;

/// Where the player sends Bryn in this frame.
fn chosen_cell(game: &Game, pointed_at: Cell) -> Option<Cell> {
    let held = |key| i32::from(is_key_down(key) || is_key_pressed(key));
    let (x, y) =
        (held(KeyCode::Right) - held(KeyCode::Left), held(KeyCode::Down) - held(KeyCode::Up));
    let (board, button) = (&game.field.board, MouseButton::Left);
    let bryn = board.units[rules::BRYN].cell;
    if (x, y) != (0, 0) || is_key_pressed(KeyCode::Space) {
        return Some(Cell(bryn.0 + x, bryn.1 + y));
    }
    let is_pointing = is_mouse_button_down(button) || is_mouse_button_pressed(button);
    Some(board.bryns_way_to(pointed_at)).filter(|to| is_pointing && *to != bryn)
}

async fn play() -> Result<(), Box<dyn Error>> {
    let story = Story::from_folder(PROJECT)?;
    let screen = Screen::load(&story, Path::new(PROJECT))?;
    let mut audio = Audio::load(&story, Path::new(PROJECT))?;
    let save_file = std::env::temp_dir().join("cuewire-tactics.json");
    let mut game = Game::new(&story)?;
    let mut notice = (String::new(), 0.0);

    while !is_key_pressed(KeyCode::Escape) {
        if let Some(frame) = game.scene() {
            audio.follow(frame.sounds());
            let option = screen.draw(&frame);
            screen.hint("Click or Space: go on      S: skip      F5: save      F9: load");
            let director = &mut game.field.director;
            match (is_mouse_button_pressed(MouseButton::Left), option) {
                (true, Some((gate, option))) => director.choose(gate, option)?,
                (true, None) => director.click(),
                _ if is_key_pressed(KeyCode::Space) => director.click(),
                _ if is_key_pressed(KeyCode::S) => director.skip(),
                _ => {}
            }
        } else {
            audio.follow(std::iter::empty());
            if let Some(cell) = chosen_cell(&game, view::board(&screen, &game)) {
                game.move_bryn(cell);
            }
        }
        game.update(Time::from_secs_f32(get_frame_time()))?;

        let mut tell = |done: &str, verb: &str, result: Result<(), Box<dyn Error>>| {
            let text = result.map_or_else(|e| format!("Cannot {verb}: {e}"), |()| done.into());
            notice = (text, get_time() + NOTICE_SECONDS);
        };
        if is_key_pressed(KeyCode::F5) {
            tell("Saved", "save", game.save(&save_file));
        } else if is_key_pressed(KeyCode::F9) {
            tell("Loaded", "load", Game::load(&story, &save_file).map(|loaded| game = loaded));
        } else if is_key_pressed(KeyCode::R) {
            game = Game::new(&story)?;
        }
        if get_time() < notice.1 {
            view::banner(&screen, &notice.0, 56.0);
        }
        next_frame().await;
    }
    Ok(())
}

fn window() -> Conf {
    let window_title = "Tactics".into();
    Conf { window_title, window_width: 1280, window_height: 720, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
