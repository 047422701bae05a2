//! `Use`: a scene as a form to fill in.

use cuewire_runtime::{EventKind, Setup};

use crate::sandbox::{Playing, Sandbox};

/// A project whose template `page` shows a caption, and half a second later says a line.
fn using_page(steps: &str) -> Sandbox {
    Sandbox::project(r#"locales: ["en", "de"]"#).main("", steps).scene(
        "page",
        r#"params: {"words": "Hello", "hold": "1s", "who": "", "voice": ""}"#,
        r#""a": (action: Show(text: "Page"), sync: Async, next: "line"),
        "line": (action: Say(who: "$who", text: "$words", voice: "$voice"), at: "500ms", length: "$hold"),"#,
    )
}

#[test]
fn a_use_plays_its_template_with_arguments_and_times_from_its_own_start() {
    let sandbox = using_page(
        r#""a": (action: Use(scene: "page", args: {"words": "Hi", "hold": 2000}), at: "1s", next: "b"),
        "b": (action: Wait, length: "1s"),
        "ding": (action: Wait, at: "start:a.line + 100ms"),"#,
    );
    assert_eq!(
        sandbox.cues(""),
        "a 1000-3500, a.a 1000-3500, a.line 1500-3500, ding 1600-1600, b 3500-4500"
    );
    assert_eq!(sandbox.play().at(9000).news(), ["1500 say Hi", "4500 finished"]);
    assert_eq!(sandbox.check().findings(), ["missing-translation de"; 2]);
}

#[test]
fn each_plays_a_list_in_turn_and_templates_nest() {
    let sandbox = using_page(r#""a": (action: Use(scene: "book", args: {"name": "Ada"}))"#).scene(
        "book",
        r#"params: {"name": "you"}"#,
        r#""a": (action: Use(scene: "page", args: {"hold": "2s"}, each: [{"words": "Hi, $name"}, {"hold": "1s"}]))"#,
    );
    assert_eq!(
        sandbox.play().at(9000).news(),
        ["500 say Hi, Ada", "3000 say Hello", "4000 finished"]
    );
    assert!(sandbox.cues("").contains("a.a.2.line 3000-4000"), "{}", sandbox.cues(""));
}

#[test]
fn a_pinned_use_has_a_length_to_lead_in_with() {
    let sandbox = using_page(
        r#""a": (action: Wait, at: "5s"), "b": (action: Use(scene: "page"), ends_at: "start:a")"#,
    );
    assert_eq!(sandbox.cues(""), "b 3500-5000, b.a 3500-5000, b.line 4000-5000, a 5000-5000");
}

#[test]
fn a_template_on_the_flow_may_hold_gates_and_one_beside_it_may_not() {
    let using = |sync: &str| {
        Sandbox::steps(&format!(
            r#""a": (action: Use(scene: "ask"), sync: {sync}, next: "b"), "b": (action: Wait)"#
        ))
        .scene(
            "ask",
            "",
            r#""a": (action: Choice(options: [(text: "Again", next: "a"), (text: "Done")]))"#,
        )
    };
    assert_eq!(
        using("Wait").cues("--choose 1,2"),
        "a 0-2000, a.a 0-1000, a.a 1000-2000, b 2000-2000"
    );
    assert_eq!(using("Async").check().findings(), ["misplaced a.a"]);
}

#[test]
fn a_templates_own_actors_come_and_go_with_it_and_begin_afresh() {
    let sandbox = Sandbox::steps(
        r#""a": (action: Use(scene: "fly"), next: "b"), "b": (action: Wait, length: "1s", next: "a")"#,
    )
    .scene("fly", r#"actors: {"ship": (position: (0, 0))}"#, r#""a": (action: Move(actors: {"ship": (to: (200, 0))}))"#);
    let mut player = sandbox.play();
    assert_eq!(player.at(1000).xy("a.ship"), (100.0, 0.0));
    assert_eq!(player.at(2500).frame().actors().count(), 0);
    assert_eq!(player.at(4000).xy("a.ship"), (100.0, 0.0));
}

#[test]
fn each_instance_has_its_own_ids_and_shares_the_translation_of_a_fixed_text() {
    let sandbox =
        using_page(r##""a": (action: Use(scene: "page", each: [{"#id": "intro"}, {}]))"##).file(
            "locales/de/strings.ron",
            r#"Strings(texts: {"main.a.intro.line": (text: "Hallo"), "page.a": (text: "Seite")})"#,
        );
    let mut player = sandbox.play_with(Setup::new().locale("de"));
    assert_eq!(player.frame().overlays().next().unwrap().text.unwrap().plain, "Seite");
    let lines = player.at(9000).events().into_iter().filter_map(|event| match event.kind {
        EventKind::Line { id, text, .. } => Some(format!("{id} {text}")),
        _ => None,
    });
    assert_eq!(lines.collect::<Vec<_>>(), ["main.a.intro.line Hallo", "main.a.2.line Hello"]);
}

#[test]
fn an_error_inside_names_the_use_too() {
    let ran = using_page(
        r#""a": (action: Use(scene: "page", args: {"hold": "2 parsecs", "wrods": "x"}))"#,
    )
    .check();
    assert_eq!(ran.findings(), ["unknown-name a", "missing-translation de", "bad-time a.line"]);
    ran.assert_says(&["did you mean `words`", "page.ron:3", "as used by `a` of `main`"]);
}

#[test]
fn a_template_that_uses_itself_is_an_error() {
    let ran = Sandbox::steps(r#""a": (action: Use(scene: "other"))"#)
        .scene("other", "", r#""a": (action: Use(scene: "main", each: [{}]))"#)
        .run("check @/scenes/main.ron --json");
    assert_eq!((ran.status, &ran.json()["diagnostics"][0]["code"]), (1, &"template".into()));
    ran.assert_says(&["main -> other -> main"]);
}
