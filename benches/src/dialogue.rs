//! Running and exploring 10,000 lines, beside yarnspinner.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::{EventKind, Player, Setup, Story, tooling};
use cuewire_shared::doc::Scene;

use crate::report::{Row, Target};
use crate::{Fallible, measure, peers, work};

const LINES: usize = 10_000;

/// Lines that wait for a click, as Yarn's wait for the game to continue.
pub fn clicked_lines(count: usize) -> Fallible<Scene> {
    work::flow(count, |index| {
        let (who, text) = (["ana", "bo"][index % 2], work::line(index));
        format!(r#"Say(who: "{who}", text: "{text}", advance: Click)"#)
    })
}

/// Returns how many lines came, and the bytes in them.
fn click_through(story: &Story) -> Fallible<(usize, usize)> {
    let mut player = Player::start(story, "main", Setup::new())?;
    let (mut lines, mut bytes) = (0, 0);
    while !player.is_finished() {
        while let Some(event) = player.next_event() {
            if let EventKind::Line { name, text, .. } = event.kind {
                (lines, bytes) = (lines + 1, bytes + text.len());
                black_box((name.as_deref(), &*text));
            }
        }
        player.click();
    }
    Ok((lines, bytes))
}

/// What any player must do for those lines, were playing free: hand over these very events, and keep
/// the backlog until the end.
fn events_alone(story: &Story) -> Fallible<impl FnMut() -> Duration + use<>> {
    let mut player = Player::start(story, "main", Setup::new().rewind_depth(usize::MAX))?;
    let mut events = Vec::new();
    while !player.is_finished() {
        events.extend(std::iter::from_fn(|| player.next_event()));
        player.click();
    }
    let backlog = Vec::from_iter(player.backlog().cloned());
    Ok(move || {
        measure::time(|| {
            events.iter().for_each(|event| drop(black_box(event.clone())));
            drop(black_box(backlog.clone()));
        })
    })
}

pub fn run() -> Fallible<Vec<Row>> {
    let mut bundle = work::bundle_of(clicked_lines(LINES)?)?;
    // yarnspinner has no typewriter. With ours off, both sides take one input for each line.
    Arc::make_mut(&mut bundle.project).settings.typing_per_character = "0".into();
    // A story keeps each line that it has typeset, so every round gets a new one.
    let story = || tooling::compile(bundle.clone(), None);
    let bytes = (0..LINES).map(|index| work::line(index).len()).sum();
    if click_through(&story())? != (LINES, bytes) {
        return Err("Cuewire ran other lines than it was given".into());
    }
    let mut play = || {
        let story = story();
        measure::time(|| click_through(&story))
    };
    // Exploring also times the scene, and that is counted, though it adds no lines.
    let explore = |story: &Story| tooling::explore(story, None, &mut || 0.0);
    let explored = explore(&story());
    if explored.lines != LINES as u64 || !explored.gaps.is_empty() {
        return Err(format!("explore played {} lines", explored.lines).into());
    }
    let mut search = || {
        let story = story();
        measure::time(|| explore(&story))
    };
    let [ours, exploring, floor] =
        measure::race(15, [&mut play, &mut search, &mut events_alone(&story())?]);
    let row = |lines_a_node: usize| {
        let name = format!("yarnspinner, in nodes of {lines_a_node} lines");
        let theirs = (name.as_str(), peers::yarn_in_nodes(LINES, lines_a_node)?.run);
        let works = [
            ("run those lines", ours),
            ("explore them, and time the scene", exploring),
            ("only clone and drop their events and backlog", floor),
        ];
        Ok(works.map(|(work, time)| Row::of_times(work, time, theirs, Target::TimesAsFast(10.0))))
    };
    // The script that it compiles fastest, and the one that it runs fastest.
    let rows = [100, 10].into_iter().map(row).collect::<Fallible<Vec<_>>>()?;
    Ok(rows.into_iter().flatten().collect())
}
