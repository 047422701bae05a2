//! What a game loads: bundles and saves. Whatever loads must play, and save again.

use cuewire_runtime::director::{self, Director};
use cuewire_runtime::turns::{Order, Step, Ttl, Turns, World};
use cuewire_runtime::{Player, Restored, Save, Setup, Story, Time};
use cuewire_shared::file::{from_compact, to_compact};
use cuewire_shared::stable_hash;

use crate::{gestures, seeds};

/// Gives an edited save the checksum that it should have.
pub fn reseal(save: &str) -> String {
    let mut lines = save.lines();
    let [header, stored, exact] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let (start, _) = header.rsplit_once(' ').unwrap_or_default();
    format!(
        "{start} {:016x}\n{stored}\n{exact}\n",
        stable_hash(stored.bytes().chain(exact.bytes()))
    )
}

pub fn bundle(text: &str) {
    let Ok(story) = Story::from_bundle(text) else { return };
    for mut player in gestures::players(&story, 3) {
        for turn in 0..70 {
            gestures::play(&mut player, turn);
            // A story whose times run to the end of the clock gets only the durable part.
            if turn == text.len() % 70 && player.time() < Time::from_secs(1 << 30) {
                let text = player.save().to_string();
                let (_, how) = restore(&story, &text).expect("its own save");
                assert_eq!(how, Restored::Exact, "{text}");
                let durable = text.trim_end().rsplit_once('\n').unwrap_or_default().0;
                restore(&story, durable).unwrap_or_else(|error| panic!("{error}\n{text}"));
            }
            while player.next_event().is_some() {}
        }
    }
}

fn restore(story: &Story, text: &str) -> Result<(Player, Restored), cuewire_runtime::Error> {
    Player::restore(story, &text.parse()?, Setup::new())
}

pub fn save(text: &str) {
    let (Ok(save), story) = (reseal(text).parse::<Save>(), seeds::story()) else { return };
    let Ok((mut player, _)) = Player::restore(story, &save, Setup::new()) else { return };
    gestures::look_at(player.frame());
    player.clone().skip();
    _ = player.set_speed(1.0);
    player.set_paused(false);
    (0..16).for_each(|turn| gestures::play(&mut player, turn + text.len() % 4));
    player.save().to_string().parse::<Save>().expect("its own save");
    player.rewind_to(player.earliest_time()).expect("the earliest time is in reach");
    _ = player.set_locales("de", "de");
    _ = player.restart();
}

/// The players' saves inside are strings, each with a checksum.
fn reseal_inner(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(start) = rest.find("\"cuewire-save")
        && let Some(length) = rest[start..].find("\\n\")")
    {
        let end = start + length + 3;
        let inner = from_compact::<String>(&rest[start..end]).unwrap_or_default();
        text += &(rest[..start].to_owned() + &to_compact(&reseal(&inner)));
        rest = &rest[end..];
    }
    text + rest
}

pub fn director(text: &str) {
    let Ok(save) = reseal_inner(text).parse::<director::Save>() else { return };
    let Ok((mut director, _)) = Director::restore(seeds::story(), &save, Setup::new()) else {
        return;
    };
    (0..12).for_each(|turn| gestures::direct(&mut director, turn));
    director.save().to_string().parse::<director::Save>().expect("its own save");
}

struct Field;

impl World for Field {
    type Actor = u8;
    type Action = Time;

    fn turn(&self, actor: &u8, actions: &mut Vec<Time>) -> u64 {
        actions.push(Time::from_millis((*actor).into()));
        u64::from(*actor % 4) << (actor % 63)
    }

    fn act(&mut self, left: &mut Time, step: &mut Step<'_, Self>) -> Ttl {
        *left = *left - step.elapsed();
        Ttl::For(*left)
    }
}

pub fn turns(text: &str) {
    let Some(order) = from_compact::<Order<u8>>(text) else { return };
    let again: Order<u8> = from_compact(&to_compact(&order)).expect("its own save");
    assert!(again.iter().eq(order.iter()));
    let mut turns = Turns::new();
    turns.set_work_limit(50);
    *turns.order_mut() = order;
    for _ in 0..8 {
        _ = turns.take_turn(&mut Field, 10, []);
        turns.update(&mut Field, Time::from_millis(300));
    }
    assert_eq!(turns.order().iter().len(), again.iter().len());
}
