use std::fmt::Display;
use std::hash::Hash;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use cuewire_runtime::{
    Error, ErrorKind, Event, EventKind, Frame, GateId, LineId, ListedOption, PastLine, Player,
    Point, Problem, Restored, Save, Setup, Story, Time, Value,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::yields;

type Done = Result<(), Error>;

const _: () = {
    signatures! {
        Story::from_bundle => fn(&str) -> Result<Story, Error>;
        Story::first_scene => fn(&Story) -> Option<&str>;

        Setup::new => fn() -> Setup;
        Setup::locale => fn(Setup, &str) -> Setup;
        Setup::voice_locale => fn(Setup, &str) -> Setup;
        Setup::set => fn(Setup, &str, i32) -> Setup;
        Setup::seed => fn(Setup, u64) -> Setup;
        Setup::actor => fn(Setup, &str, (f64, f64)) -> Setup;
        Setup::mark => fn(Setup, &str, (f64, f64)) -> Setup;
        Setup::game_moves => fn(Setup, &str) -> Setup;
        Setup::function => fn(Setup, &str, Box<dyn Fn(&[Value]) -> Value + Send + Sync>) -> Setup;
        Setup::rewind_depth => fn(Setup, usize) -> Setup;

        Player::start => fn(&Story, &str, Setup) -> Result<Player, Error>;
        Player::update => fn(&mut Player, Time);
        Player::update => fn(&mut Player, Duration);
        Player::next_event => fn(&mut Player) -> Option<Event>;
        Player::frame => fn(&Player) -> Frame<'_>;
        Player::time => fn(&Player) -> Time;
        Player::is_finished => fn(&Player) -> bool;
        Player::click => fn(&mut Player);
        Player::choose => fn(&mut Player, GateId, usize) -> Done;
        Player::finish_call => fn(&mut Player, GateId) -> Done;
        Player::signal => fn(&mut Player, &str);
        Player::skip => fn(&mut Player);
        Player::variable => for<'a> fn(&'a Player, &str) -> Option<&'a Value>;
        Player::set => fn(&mut Player, &str, i32) -> Done;
        Player::move_mark => fn(&mut Player, &str, (f64, f64)) -> Done;
        Player::place_actor => fn(&mut Player, &str, (f64, f64)) -> Done;
        Player::arrived => fn(&mut Player, &str);
        Player::set_paused => fn(&mut Player, bool);
        Player::is_paused => fn(&Player) -> bool;
        Player::set_speed => fn(&mut Player, f64) -> Done;
        Player::speed => fn(&Player) -> f64;
        Player::earliest_time => fn(&Player) -> Time;
        Player::rewind_to => fn(&mut Player, Duration) -> Done;
        Player::rewind_to_line => fn(&mut Player, LineId) -> Done;
        Player::restart => fn(&mut Player) -> Done;
        Player::save => fn(&Player) -> Save;
        Player::restore => fn(&Story, &Save, Setup) -> Result<(Player, Restored), Error>;
        Player::reload => fn(&mut Player, &Story) -> Result<Restored, Error>;
        Player::text_locale => fn(&Player) -> &str;
        Player::voice_locale => fn(&Player) -> &str;
        Player::set_locales => fn(&mut Player, &str, &str) -> Result<Restored, Error>;

        Save::scene => fn(&Save) -> &str;
        Save::time => fn(&Save) -> Time;

        Error::kind => fn(&Error) -> ErrorKind;
        Error::problems => fn(&Error) -> &[Problem];
        Problem::is_error => fn(&Problem) -> bool;
        Problem::code => fn(&Problem) -> &str;
        Problem::message => fn(&Problem) -> &str;
        Problem::hint => fn(&Problem) -> &str;
        Problem::file => fn(&Problem) -> Option<&str>;
        Problem::line => fn(&Problem) -> Option<usize>;
        Problem::scene => fn(&Problem) -> Option<&str>;
        Problem::step => fn(&Problem) -> Option<&str>;
        Problem::locale => fn(&Problem) -> Option<&str>;
    }
    let _ = [
        ErrorKind::Invalid,
        ErrorKind::NewerVersion,
        ErrorKind::UnknownScene,
        ErrorKind::UnknownLocale,
        ErrorKind::UnknownName,
        ErrorKind::WrongValue,
        ErrorKind::StaleGate,
        ErrorKind::ClosedOption,
        ErrorKind::DamagedSave,
        ErrorKind::StepGone,
        ErrorKind::OutOfReach,
    ];
};

#[cfg(feature = "folder")]
fn _folders() {
    use std::path::PathBuf;

    use cuewire_runtime::Reloader;
    signatures! {
        Story::from_folder => fn(&'static str) -> Result<Story, Error>;
        Story::from_folder => fn(PathBuf) -> Result<Story, Error>;
        Reloader::open => fn(&'static str) -> Result<(Reloader, Story), Error>;
        Reloader::poll => fn(&mut Reloader) -> Option<Result<Story, Error>>;
    }
    implements!(Reloader =>);
}

fn _traits() {
    implements!(Story, Player => Clone);
    implements!(Setup => Clone, Default);
    implements!(Event, EventKind, PastLine => Clone, PartialEq);
    implements!(ListedOption, Restored => Clone, Eq);
    implements!(GateId, LineId, ErrorKind => Copy, Eq, Hash);
    implements!(GateId, Save => Serialize, DeserializeOwned);
    implements!(Save => Clone, Eq, Display, FromStr<Err = Error>);
    implements!(Error, Problem => Clone, Eq, std::error::Error);
}

fn _lists(story: &Story, player: &Player) {
    let names = (story.scenes(), story.locales());
    yields::<&str>(names.0.clone().chain(names.1.clone()).chain(names.0).chain(names.1));
    yields::<&str>(story.assets());
    // The list outlives the locale's name.
    let fonts = story.fonts(&"DE".to_lowercase());
    yields::<&str>(fonts);
    yields::<Problem>(story.warnings());
    yields::<(&str, &Value)>(player.variables());
    yields::<&PastLine>(player.backlog().rev());
}

fn _events(event: Event, line: PastLine, option: ListedOption, restored: Restored) {
    type Word = Arc<str>;
    fields!(event => time: Time, scene: Word, step: Option<Word>, skipped: bool, kind: EventKind);
    fields!(line => id: LineId, time: Time, who: Option<Word>, name: Option<Word>, text: Word);
    fields!(option => text: Word, open: bool);
    match event.kind {
        EventKind::Started { tags, .. } => drop::<Arc<[String]>>(tags),
        EventKind::Line { id, who, name, text, .. } => {
            drop::<(Word, Option<Word>, Option<Word>, Word)>((id, who, name, text));
        }
        EventKind::Inline { name, .. } => drop::<Word>(name),
        EventKind::Options { gate, options, .. } => {
            drop::<(GateId, Vec<ListedOption>)>((gate, options));
        }
        EventKind::Set { variable, value, .. } => drop::<(Word, Value)>((variable, value)),
        EventKind::Call { name, args, gate, .. } => {
            drop::<(Word, Vec<Value>, Option<GateId>)>((name, args, gate));
        }
        EventKind::Move { actor, via, to, speed, .. } => {
            drop::<(Word, Vec<Point>, Point, f64)>((actor, via, to, speed));
        }
        EventKind::Problem(problem) => drop::<Problem>(problem),
        _ => drop([EventKind::Ended, EventKind::Finished]),
    }
    match restored {
        Restored::Resumed { scene, step, .. } => drop::<(Word, Option<Word>)>((scene, step)),
        _ => drop(Restored::Exact),
    }
}

#[test]
fn a_gate_that_a_game_kept_in_its_save_still_opens() {
    let bundle = r#"Bundle(scenes: {"main": (start: "ask", steps: {
        "ask": (action: Choice(options: [(text: "Stay", when: "false"), (text: "Go")]))})})"#;
    let story = Story::from_bundle(bundle).unwrap();
    let player = Player::start(&story, "main", Setup::new()).unwrap();
    let mut bytes = [0; 4096];
    let kept = (player.save(), player.frame().choice().unwrap().gate);
    let (save, gate) =
        postcard::from_bytes(postcard::to_slice(&kept, &mut bytes).unwrap()).unwrap();

    let (mut player, restored) = Player::restore(&story, &save, Setup::new()).unwrap();
    assert_eq!(restored, Restored::Exact);
    let listed = std::iter::from_fn(|| player.next_event()).find_map(|event| match event.kind {
        EventKind::Options { options, .. } => Some(options),
        _ => None,
    });
    let listed = listed.unwrap();
    assert!(listed.iter().map(|o| (&*o.text, o.open)).eq([("Stay", false), ("Go", true)]));
    assert_eq!(player.choose(gate, 0).unwrap_err().kind(), ErrorKind::ClosedOption);
    assert_eq!(player.choose(gate, 1), Ok(()));
    assert_eq!(player.choose(gate, 1).unwrap_err().kind(), ErrorKind::StaleGate);
}
