//! Plays as a game would, for a bounded while.

use cuewire_runtime::director::Director;
use cuewire_runtime::{Frame, Player, Setup, Story, Time, Wants, tooling};

/// Players at the starts of a story's first few scenes.
pub fn players(story: &Story, most: usize) -> impl Iterator<Item = Player> {
    let others = story.scenes().filter(|scene| Some(*scene) != story.first_scene());
    let scenes = story.first_scene().into_iter().chain(others).take(most);
    scenes.filter_map(|scene| Player::start(story, scene, Setup::new().game_moves("dog")).ok())
}

/// Reads all of a frame, and slices its texts as a game does.
pub fn look_at(frame: Frame<'_>) {
    let actors = frame.actors().map(|actor| actor.transform);
    let transforms = actors.chain(frame.overlays().map(|overlay| overlay.transform));
    for place in transforms.map(|transform| transform.position).chain([frame.camera().position]) {
        assert!([place.x, place.y, place.z].iter().all(|part| part.is_finite()), "{place:?}");
    }
    for line in frame.lines() {
        let spans = line.text.spans.iter().map(|span| span.bytes.clone());
        for bytes in spans.chain([line.page.clone(), line.page.start..line.typed]) {
            assert!(line.text.plain.get(bytes).is_some(), "{line:?}");
        }
    }
    assert!(frame.sounds().all(|sound| sound.volume.is_finite()));
    let options = frame.choice().map(|choice| choice.options().count());
    std::hint::black_box((options, frame.dialogue_box(), frame.fade(), frame.drawables().count()));
}

/// Answers the gate, if there is one, as both a player and a director can.
macro_rules! answer {
    ($who:expr, $frame:expr, $turn:expr) => {{
        let open = $frame.choice().map(|choice| choice.options().filter(|option| option.open));
        let open: Vec<_> = open.into_iter().flatten().map(|option| option.index).collect();
        match $frame.wants() {
            Wants::Choice(gate) if !open.is_empty() => {
                _ = $who.choose(gate, open[$turn / 2 % open.len()]);
            }
            Wants::Call(gate, _) => _ = $who.finish_call(gate),
            Wants::Signal(name) => $who.signal(&String::from(name)),
            Wants::Arrived(actor) => $who.arrived(&String::from(actor)),
            Wants::Condition => _ = $who.set("keys", 3),
            _ => $who.click(),
        }
    }};
}

/// Time goes only as far as the next event, since a scene may loop in every microsecond.
pub fn play(player: &mut Player, turn: usize) {
    let wait = tooling::next_time(player).map(|next| next - player.time());
    let wait = wait.unwrap_or(Time::from_millis(300));
    match turn % 4 {
        _ if turn % 29 == 28 => player.skip(),
        0 => player.update(wait.scaled(0.5)),
        3 => {
            let watcher = player.clone();
            answer!(player, watcher.frame(), turn / 2);
        }
        _ => player.update(wait),
    }
    look_at(player.frame());
}

pub fn direct(director: &mut Director, turn: usize) {
    director.update(Time::from_millis(370));
    let watcher = director.clone();
    for play in watcher.playing() {
        watcher.flourish(play).into_iter().for_each(look_at);
        if let Some(frame) = watcher.frame(play) {
            look_at(frame);
            answer!(director, frame, turn);
        }
    }
    match turn % 11 {
        2 => director.signal("bell"),
        10 => director.skip(),
        _ => {}
    }
}
