//! Lines and choices, as a game's frame has them.

mod languages;

use cuewire_runtime::{Color, ErrorKind, Player, Style, Wants};

use crate::sandbox::{Playing, Sandbox, ms};

const NOTHING: [&str; 0] = [];

fn with_cast(steps: &str) -> Player {
    let cast = r##"cast: {
        "ann": (name: "Ann", color: "#f00", sprite: "ann.png", portrait: "calm.png", portraits: {"cross": "cross.png"}),
        "bo": (name: "Bo", portrait: "bo.png", portraits: {"sad": "sad.png"}),
        "cy": (),
    }"##;
    let actors = r#"actors: {"ann": (position: (0, 0)), "bo": (position: (9, 0))}"#;
    let pictures = ["ann.png", "calm.png", "cross.png", "bo.png", "sad.png"];
    Sandbox::project(cast).main(actors, steps).pictures(&pictures).play()
}

/// Each end of the box as `who picture age`, with a star if it is lit.
fn seats(player: &Player) -> [String; 2] {
    let dialogue_box = player.frame().dialogue_box().unwrap();
    [dialogue_box.left, dialogue_box.right].map(|seat| {
        seat.map_or(String::new(), |seat| {
            let (star, picture) =
                (if seat.lit { "*" } else { "" }, seat.picture.map_or("-", |p| p.path));
            format!("{star}{} {picture} {}", seat.who, seat.age)
        })
    })
}

fn options(player: &Player) -> Vec<(usize, &str, bool)> {
    player.frame().choice().unwrap().options().map(|o| (o.index, o.text.plain, o.open)).collect()
}

fn choose(player: &mut Player, option: usize) -> Result<(), ErrorKind> {
    let gate = player.frame().choice().unwrap().gate;
    player.choose(gate, option).map_err(|error| error.kind())
}

#[test]
fn a_line_is_in_a_box_a_bubble_or_a_subtitle() {
    let mut player = with_cast(
        r#""a": (action: Say(who: "ann", text: "One"), length: "1s", next: "b"),
        "b": (action: Say(who: "bo", text: "Two", style: Bubble), length: "1s", next: "c"),
        "c": (action: Say(text: "Three", style: Subtitle)),"#,
    );
    for (at, style, actor, shown) in [
        (0, Style::Box, Some("ann"), ""),
        (1025, Style::Bubble, Some("bo"), "T"),
        (2000, Style::Subtitle, None, "Three"),
    ] {
        let frame = player.at(at).frame();
        let line = frame.lines().next().unwrap();
        assert_eq!((line.style, line.actor, line.shown()), (style, actor, shown));
        assert_eq!(frame.dialogue_box().is_some(), style == Style::Box);
    }
}

#[test]
fn a_line_has_its_speakers_name_colour_and_mood_or_an_alias() {
    let mut player = with_cast(
        r#""a": (action: Say(who: "ann", text: "x", mood: "cross", side: Right, listener: "bo", listener_mood: "sad"), length: "1s", next: "b"),
        "b": (action: Say(who: "cy", text: "x", alias: "???")),"#,
    );
    let line = player.frame().lines().next().unwrap();
    assert_eq!((line.name, line.color), (Some("Ann"), Some(Color::rgb(255, 0, 0))));
    assert_eq!(player.frame().actor("ann").unwrap().picture.unwrap().path, "ann.png");
    assert_eq!(seats(&player), ["bo sad.png 0s", "*ann cross.png 0s"]);
    let line = player.at(1000).frame().lines().next().unwrap();
    assert_eq!((line.who, line.name), (Some("cy"), Some("???")));
}

#[test]
fn the_box_stays_up_and_portraits_change_only_when_they_must() {
    let mut player = with_cast(
        r#""a": (action: Say(who: "ann", text: "x"), length: "1s", next: "b"),
        "b": (action: Say(who: "bo", text: "x"), length: "1s", next: "c"),
        "c": (action: Say(who: "ann", text: "x", mood: "cross"), length: "1s", next: "d"),
        "d": (action: Say(who: "cy", text: "x"), length: "1s", next: "ask"),
        "ask": (action: Choice(options: [(text: "Ok")]), next: "rest"),
        "rest": (action: Wait, length: "1s"),"#,
    );
    let speaking = |player: &Player| -> Vec<String> {
        player.frame().actors().filter(|a| a.speaking).map(|a| a.name.to_owned()).collect()
    };
    assert_eq!(
        (seats(&player), speaking(&player)),
        (["*ann calm.png 0s".into(), "".into()], vec!["ann".into()])
    );
    assert_eq!(seats(player.at(1000)), ["ann calm.png 1s", "*bo bo.png 0s"]);
    assert_eq!(speaking(&player), ["bo"]);
    assert_eq!(seats(player.at(2000)), ["*ann cross.png 2s", "bo bo.png 1s"]);
    assert_eq!(seats(player.at(4000)), ["ann cross.png 4s", "*cy - 1s"]);
    choose(&mut player, 0).unwrap();
    assert_eq!(player.frame().dialogue_box(), None);
}

#[test]
fn the_typewriter_and_the_reading_time_count_graphemes() {
    let sandbox = Sandbox::steps("\"a\": (action: Say(text: \"e\u{301}[b]👩‍🚀[/b]{{語\"))");
    assert_eq!(sandbox.cues(""), "a 0-1200");
    let mut player = sandbox.play();
    assert_eq!(player.at(49).shown(), ["e\u{301}"]);
    assert_eq!(player.at(50).shown(), ["e\u{301}👩‍🚀"]);
    assert_eq!(player.at(100).shown(), ["e\u{301}👩‍🚀{語"]);
}

#[test]
fn one_click_finishes_the_typing_and_the_next_goes_on() {
    let mut player = Sandbox::steps(
        r#""a": (action: Say(text: "First", advance: Click), next: "b"),
        "b": (action: Say(text: "Second", advance: Click)),"#,
    )
    .play();
    for (shown, awaits_click) in [("First", true), ("", false), ("Second", true)] {
        player.at(30).click();
        let line = player.frame().lines().next().unwrap();
        assert_eq!((line.shown(), line.awaits_click), (shown, awaits_click));
    }
    player.click();
    assert!(player.is_finished());
}

#[test]
fn a_click_that_nothing_wants_is_not_kept() {
    let mut player = Sandbox::steps(
        r#""a": (action: Wait, length: "1s", next: "b"), "b": (action: WaitFor(event: Click))"#,
    )
    .play();
    player.click();
    assert_eq!(player.at(9000).frame().wants(), Wants::Click);
}

#[test]
fn click_as_the_default_leaves_timed_and_pinned_lines_automatic() {
    let sandbox = Sandbox::project("settings: (advance: Click)").main(
        "",
        r#""a": (action: Say(text: "Gate"), next: "b"),
        "b": (action: Say(text: "Auto", advance: Auto), next: "c"),
        "c": (action: Say(text: "Timed"), length: "1s"),
        "d": (action: Say(text: "Side"), at: "end:c"),"#,
    );
    assert_eq!(sandbox.cues("--wait 5s"), "a 0-6200, b 6200-7400, c 7400-8400, d 8400-9600");
}

#[test]
fn a_click_can_end_an_automatic_line_if_the_project_says_so() {
    let steps = r#""a": (action: Say(text: "Long"), length: "9s", next: "b"), "b": (action: Say(text: "Next"))"#;
    for (setting, shown) in [("false", "Long"), ("true", "")] {
        let project = Sandbox::project(&format!("settings: (click_ends_line: {setting})"));
        let mut player = project.main("", steps).play();
        player.at(500).click();
        assert_eq!(player.shown(), [shown]);
    }
}

#[test]
fn markup_becomes_plain_text_and_spans() {
    let text =
        "[b]a[i]b[/i][/b][color=red]c[/color][wave]d[/wave][shake]e[/shake][glow=2]f[/glow][[";
    let player = Sandbox::steps(&format!(r#""a": (action: Say(text: "{text}"))"#)).play();
    let text = player.frame().lines().next().unwrap().text;
    let spans = text
        .spans
        .iter()
        .map(|s| (s.tag.as_str(), s.value.as_deref(), &text.plain[s.bytes.clone()]));
    assert_eq!(text.plain, "abcdef[");
    let expected = [
        ("b", None, "ab"),
        ("i", None, "b"),
        ("color", Some("red"), "c"),
        ("wave", None, "d"),
        ("shake", None, "e"),
        ("glow", Some("2"), "f"),
    ];
    assert_eq!(spans.collect::<Vec<_>>(), expected);
}

#[test]
fn speed_and_pause_pace_the_typing() {
    let steps = r#""a": (action: Say(text: "a[pause=500ms]b[speed=0.25]c[/speed]d"))"#;
    let mut player = Sandbox::steps(steps).play();
    for (at, shown) in [(549, "a"), (550, "ab"), (649, "ab"), (650, "abc"), (675, "abcd")] {
        assert_eq!(player.at(at).shown(), [shown], "{at}");
    }
    let crowded = Sandbox::steps(r#""a": (action: Say(text: "a[pause=9s]b"))"#);
    assert_eq!(crowded.cues(""), "a 0-1100");
    assert_eq!(crowded.play().at(1000).shown(), ["ab"]);
}

#[test]
fn inline_events_fire_once_and_in_order_however_the_line_ends() {
    let sandbox = Sandbox::steps(
        r#""a": (action: Say(text: "[event=x]ab[event=y]cd[event=z]", advance: Click), timeout: (after: "1s"))"#,
    );
    let after = |input: fn(&mut Player)| {
        let mut player = sandbox.play();
        input(player.at(10));
        let mut news = player.at(5000).news();
        news.retain(|event| event.contains("inline"));
        news
    };
    assert_eq!(after(|_| {}), ["0 inline x", "50 inline y", "100 inline z"]);
    assert_eq!(after(Player::click), ["0 inline x", "10 inline y", "10 inline z"]);
    assert_eq!(after(Player::skip), ["0 inline x", "50 inline y skipped", "100 inline z skipped"]);
    let cut =
        r#""a": (action: Say(text: "abcd[event=z]", advance: Click), timeout: (after: "30ms"))"#;
    assert_eq!(Sandbox::steps(cut).play().at(99).news()[1..], ["30 inline z", "30 finished"]);
}

#[test]
fn a_placeholder_holds_an_expression_and_its_value_stays_text() {
    let sandbox = Sandbox::project(r#"variables: {"gold": 2, "name": "[b]{gold}"}"#)
        .main("", r#""a": (action: Say(text: "{name} {gold * 2 + 0.5}"))"#);
    let player = sandbox.play();
    let text = player.frame().lines().next().unwrap().text;
    assert_eq!((text.plain, text.spans.len()), ("[b]{gold} 4.5", 0));
    assert_eq!(sandbox.cues(""), "a 0-1850");
}

#[test]
fn long_text_breaks_into_pages_at_sentences_then_words() {
    let paged = |advance: &str| {
        let say =
            format!(r#""a": (action: Say(text: "Go on. One two three four", advance: {advance}))"#);
        Sandbox::project("settings: (page_columns: 14, page_rows: 1)").main("", &say).play()
    };
    let pages = ["Go on. ", "One two three ", "four"];
    let mut player = paged("Click");
    for page in pages {
        player.click();
        assert_eq!(player.shown(), [page]);
        player.click();
    }
    assert!(player.is_finished());
    let mut player = paged("Auto");
    for (at, page) in [600, 1800, 2200].into_iter().zip(pages) {
        assert_eq!(player.at(at).shown(), [page]);
    }
}

#[test]
fn a_line_lingers_into_later_steps_until_its_time_or_a_new_line() {
    let lingering = |then: &str| {
        with_cast(&format!(
            r#""a": (action: Say(who: "ann", text: "Wait", style: Bubble, linger: "end:b"), length: "1s", next: "b"),
            "b": (action: {then}, next: "c"),
            "c": (action: Wait, length: "1s"),"#
        ))
    };
    let mut player = lingering("WaitFor(event: Click)");
    assert_eq!(player.at(5000).shown(), ["Wait"]);
    assert!(!player.frame().actor("ann").unwrap().speaking);
    player.click();
    assert_eq!(player.shown(), NOTHING);
    let reply = |who: &str| lingering(&format!(r#"Say(who: "{who}", text: "No", style: Bubble)"#));
    assert_eq!(reply("bo").at(1500).shown().len(), 2);
    assert_eq!(reply("ann").at(1500).shown(), ["No"]);
}

#[test]
fn a_choice_has_a_prompt_and_hides_or_greys_what_is_closed() {
    let hub = |closed: &str| {
        Sandbox::steps(&format!(
            r#""a": (action: Choice(prompt: "Well?", closed: {closed}, options: [
                (text: "Never", when: "false"), (text: "Once", once: true, next: "a"), (text: "Bye")]))"#
        ))
        .play()
    };
    let (mut hidden, mut greyed) = (hub("Hidden"), hub("Greyed"));
    let first = hidden.frame().choice().unwrap();
    assert_eq!(first.prompt.unwrap().plain, "Well?");
    let gate = first.gate;
    assert_eq!(options(&hidden), [(1, "Once", true), (2, "Bye", true)]);
    for player in [&mut hidden, &mut greyed] {
        assert_eq!([0, 3].map(|option| choose(player, option)), [Err(ErrorKind::ClosedOption); 2]);
        choose(player, 1).unwrap();
    }
    assert_eq!(options(&hidden), [(2, "Bye", true)]);
    assert_eq!(options(&greyed), [(0, "Never", false), (1, "Once", false), (2, "Bye", true)]);
    assert_eq!(hidden.choose(gate, 2).unwrap_err().kind(), ErrorKind::StaleGate);
}

#[test]
fn a_timed_choice_counts_down_unless_told_not_to() {
    for (countdown, expected) in [(true, Some((ms(3000), ms(4000)))), (false, None)] {
        let mut player = Sandbox::steps(&format!(
            r#""a": (action: Choice(options: [(text: "Go")], countdown: {countdown}), timeout: (after: "4s"))"#
        ))
        .play();
        let shown = player.at(1000).frame().choice().unwrap().countdown;
        assert_eq!(shown.map(|shown| (shown.left, shown.total)), expected);
        assert_eq!(player.at(9000).news(), ["0 options", "4000 finished"]);
    }
}
