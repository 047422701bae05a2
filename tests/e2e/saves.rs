//! Saves that were edited and given a good checksum: each is refused, or gives a sound player.

use cuewire_fuzz::reseal;
use cuewire_runtime::director::{Director, Request};
use cuewire_runtime::{Player, Restored, Setup, Story, Wants};

use crate::sandbox::{Playing, Sandbox, ms};

fn story() -> Story {
    let steps = r#""a": (action: Say(who: "bo", text: "[b]Héllo[/b][event=x] there"), next: "b"),
        "b": (action: Move(actors: {"bo": (to: "door")}), next: "a"),
        "c": (action: Call(name: "bell"), at: "end:b + 10ms"),"#;
    let fields = r#"actors: {"bo": (position: (0, 0), pose: "idle")}, marks: {"door": (50, 0)}"#;
    Sandbox::project(r#"variables: {"gold": 0}"#).main(fields, steps).story()
}

/// In mid-line. After many inputs it holds the machine, and else a journal.
fn saved(story: &Story, inputs: i32) -> String {
    let mut player = Player::start(story, "main", Setup::new()).unwrap();
    (1..=inputs).for_each(|gold| player.set("gold", gold).unwrap());
    player.at(50).events();
    player.save().to_string()
}

fn edited(story: &Story, save: &str, old: &str, new: &str) -> (Player, Restored) {
    assert!(save.contains(old), "no `{old}` in {save}");
    let text = reseal(&save.replace(old, new));
    Player::restore(story, &text.parse().unwrap(), Setup::new()).unwrap()
}

#[test]
fn a_machine_that_is_not_sound_gives_way_to_the_durable_part() {
    let story = story();
    let save = saved(&story, 1100);
    let (mut exact, how) = edited(&story, &save, "\n", "\n");
    assert_eq!(how, Restored::Exact);
    let expected = exact.at(5000).news();
    for (old, new) in [
        ("step:(0)", "step:(3)"),
        ("cast:(present:[(0)])", "cast:(present:[(1)])"),
        ("run:(scene:(0)", "run:(scene:(1)"),
        ("free:[]", "free:[99]"),
        ("missing:[0", "missing:[1"),
        ("marks:[(50.0,0.0)]", "marks:[]"),
        ("pose:Some((0))", "pose:Some((1))"),
        ("lit:Some(0)", "lit:Some(2)"),
        ("page:0,typing", "page:1,typing"),
        ("bytes:(start:0,end:6)", "bytes:(start:2,end:6)"),
        ("origin:0", "origin:-9223372036854775808"),
        ("stretch:1,burst", "stretch:18446744073709551615,burst"),
        ("mode:Game", "mode:Steered"),
    ] {
        let (mut player, how) = edited(&story, &save, old, new);
        assert_ne!(how, Restored::Exact, "{new}");
        assert_eq!(player.at(5000).news(), expected, "{new}");
    }
    let (start, _) = save.rsplit_once(',').unwrap();
    let (_, how) = edited(&story, &save, &save, &format!("{start},1))"));
    assert_ne!(how, Restored::Exact, "another release's numbering");
}

#[test]
fn a_journal_cannot_ask_for_years_of_a_loop_or_set_what_a_game_could_not() {
    let story = story();
    let save = saved(&story, 1);
    let (player, how) = edited(&story, &save, "time:50000", "time:2000000000000000000");
    assert_eq!((how == Restored::Exact, player.shown()), (false, vec!["Hé".to_owned()]));
    let (player, _) = edited(&story, &save, "1.0", "\"text\"");
    assert_eq!(player.variable("gold"), Some(&0.into()));
}

#[test]
fn a_field_that_a_later_release_adds_is_passed_over() {
    let story = story();
    let (_, how) = edited(&story, &saved(&story, 1), "(place:(", "(mood:[Odd(a:1)],place:(wind:2,");
    assert_eq!(how, Restored::Exact);
}

#[test]
fn a_directors_scene_resumes_with_the_present_variables_and_the_directors_clock() {
    let steps = r#""a": (action: Set(values: {"gold": "9"}), at: "1s", next: "b"),
        "b": (action: Choice(options: [(text: "Pay {gold}", when: "gold > 5")]), timeout: (after: "1s")),"#;
    let story = Sandbox::project(r#"variables: {"gold": 0}"#).main("", steps).story();
    let mut director = Director::new(&story, Setup::new()).unwrap();
    let play = director.play(Request::on_screen("main")).unwrap();
    director.update(ms(1500));
    let text =
        director.save().to_string().replace("(place:", "(paused:true,speed:Some(0.0),place:");
    let (mut director, _) =
        Director::restore(&story, &text.parse().unwrap(), Setup::new()).unwrap();
    let choice = director.frame(play).unwrap().choice().unwrap();
    assert_eq!(choice.options().next().unwrap().text.plain, "Pay 9");
    director.update(ms(3_600_000));
    assert_eq!(director.frame(play).unwrap().wants(), Wants::Nothing);
}

#[test]
fn a_skip_ends_even_where_times_run_past_the_end_of_the_clock() {
    let doubled = (1..30).map(|n| format!(r#""t{n}": (base: "t{0} + t{0}"),"#, n - 1));
    let timings =
        format!(r#"timings: {{"t0": (base: "3600000s"), {}}}"#, doubled.collect::<String>());
    let story = Sandbox::steps(r#""a": (action: Goto(scene: "far"), at: "1s")"#)
        .scene("far", &timings, r#""a": (action: Call(name: "last"), at: "t29")"#)
        .story();
    let mut player = Player::start(&story, "main", Setup::new()).unwrap();
    player.skip();
    assert_eq!(player.frame().scene(), "far");
}
