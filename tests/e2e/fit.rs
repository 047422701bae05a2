//! The fit report, the routes that it plays, and the pseudo-locale.

use crate::sandbox::Sandbox;

/// As `code step locale amount unit`.
fn fit(sandbox: &Sandbox, options: &str) -> Vec<String> {
    let report = sandbox.run(&format!("fit @ --json {options}")).json();
    let sections = report["scenes"].as_array().unwrap().iter();
    sections.flat_map(|section| section["findings"].as_array().unwrap()).map(words).collect()
}

fn words(finding: &serde_json::Value) -> String {
    let parts = ["code", "step", "locale", "amount", "unit"].map(|field| &finding[field]);
    let parts = parts.into_iter().filter(|part| !part.is_null());
    parts.map(|part| part.to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

/// Choices in a row, each with a side of 1 s and one of 3 s, in no regular order.
fn choices(count: usize, last: &str) -> Sandbox {
    let one = |n: usize| {
        let (first, second) = if n % 3 == 1 { ("slow", "quick") } else { ("quick", "slow") };
        let next = n + 1;
        format!(
            r#""c{n}": (action: Choice(options: [(text: "x", next: "{first}{n}"), (text: "y", next: "{second}{n}")])),
            "quick{n}": (action: Wait, length: "1s", next: "c{next}"),
            "slow{n}": (action: Wait, length: "3s", next: "c{next}"),"#
        )
    };
    let steps: String = (0..count).map(one).collect();
    Sandbox::steps(&format!(r#""a": (action: Wait, next: "c0"), {steps} "c{count}": {last}"#))
}

#[test]
fn a_cue_that_is_late_only_after_the_slow_side_of_forty_choices() {
    // Each choice waits 1 s, so the slowest of the 2^40 routes takes 160 s and the next 158 s.
    let sandbox = choices(40, r#"(action: Wait, at: "159.5s")"#);
    assert_eq!(fit(&sandbox, ""), ["late c40 en 500 ms"]);
    let checked = sandbox.check().json();
    assert_eq!(
        checked["diagnostics"].as_array().unwrap().iter().map(words).collect::<Vec<_>>(),
        ["late c40 en 500 ms"]
    );
    assert_eq!(fit(&choices(40, r#"(action: Wait, at: "160s")"#), ""), [""; 0]);
    assert_eq!(fit(&choices(40, r#"(action: Wait, at: "1s")"#), ""), ["late c40 en 159000 ms"]);
}

#[test]
fn a_line_that_is_cut_short_only_on_the_quickest_route() {
    let last = r#"(action: Wait), "talk": (action: Say(text: "x", voice: "v.wav"), at: 0, until: "start:c40")"#;
    assert_eq!(fit(&choices(40, last).wav("v.wav", 80_700), ""), ["overflow talk en 700 ms"]);
}

#[test]
fn a_search_that_stops_at_its_bound_says_so() {
    let options: String = (0..3000).map(|n| format!(r#"(text: "x", next: "e{n}"),"#)).collect();
    let ends: String = (0..3000).map(|n| format!(r#""e{n}": (action: Wait),"#)).collect();
    let sandbox =
        Sandbox::steps(&format!(r#""a": (action: Choice(options: [{options}])), {ends}"#));
    assert_eq!(sandbox.run("fit @ --json").json()["scenes"][0]["complete"], false);
    assert_eq!(sandbox.check().findings(), ["partly-checked"]);
}

fn bilingual(fields: &str) -> Sandbox {
    Sandbox::project(&format!(
        r#"locales: ["en", "de"], settings: (page_columns: 10, page_rows: 2), {fields}"#
    ))
}

#[test]
fn texts_that_need_more_room_than_they_have_or_than_their_source() {
    let sandbox = bilingual("")
        .main(
            "",
            r#""a": (action: Say(text: "Go on."), next: "b"),
            "b": (action: Choice(options: [(text: "Yes"), (text: "No")]), next: "c"),
            "c": (action: Choice(prompt: "aaaa bbbb cccc dddd eeee", options: [(text: "x")]), next: "d"),
            "d": (action: Show(text: "End", size: 100), length: "1s", next: "e"),
            "e": (action: Say(text: "1234"), length: "1.1s"),"#,
        )
        .file(
            "locales/de/strings.ron",
            r#"Strings(texts: {"main.a": (source: "Go on.", text: "Mach bitte jetzt endlich weiter."),
            "main.b.2": (source: "No", text: "Auf keinen Fall"), "main.d": (source: "End", text: "Und das ist nun das Ende"),
            "main.e": (source: "1234", text: "123456")})"#,
        );
    let expected = [
        "overflow c en 1 rows",
        "overflow e de 200 ms",
        "overflow a de 1 pages",
        "overflow b de 1 rows",
        "overflow c de 1 rows",
        "overflow d de 1 rows",
    ];
    assert_eq!(fit(&sandbox, ""), expected);
    assert_eq!(sandbox.run("fit @").status, 0);
    assert_eq!(sandbox.run("fit @ --deny-warnings").status, 1);
}

#[test]
fn a_subtitled_locale_wants_no_voice() {
    let voiced = |fields| {
        bilingual(fields)
            .main("", r#""a": (action: Say(text: "x", voice: "v.wav"))"#)
            .wav("v.wav", 500)
    };
    assert_eq!(fit(&voiced(""), ""), ["missing-voice a de"]);
    assert_eq!(fit(&voiced(r#"subtitled: ["de"]"#), ""), [""; 0]);
    assert_eq!(voiced(r#"subtitled: ["de"]"#).cues("--locale de"), "a 0-500");
    assert_eq!(voiced(r#"subtitled: ["dee"]"#).run("check @").status, 1);
}

#[test]
fn the_pseudo_locale_is_longer_keeps_markup_and_is_no_part_of_the_project() {
    let sandbox = Sandbox::project(r#"variables: {"who": "Ada"}"#)
        .main(
            "",
            r#""a": (action: Say(text: "[b]Hold[/b] on, {who}[event=nod]", voice: "v.wav"), next: "b"),
            "b": (action: Wait, at: "2.5s"),"#,
        )
        .wav("v.wav", 2000);
    assert_eq!(fit(&sandbox, "--pseudo"), ["late b pseudo 300 ms"]);
    assert_eq!(sandbox.cues("--locale pseudo"), "a 0-2800, b 2800-2800");
    let frame = sandbox.run("frame @ --locale pseudo --at 2s --json").json();
    assert_eq!(frame["lines"][0]["text"], "[Ĥöłđ öñ,~ Ada~~~~]");
    assert!(sandbox.run("play @ --locale pseudo --json").out.contains("nod"));
    assert_eq!((sandbox.check().findings(), fit(&sandbox, "")), (vec![], vec![]));
    assert_eq!(sandbox.run("export @ -o @/out.ron").status, 0);
    assert!(!sandbox.read("out.ron").contains("pseudo"));
    assert_eq!(sandbox.run("fit @ --locale xx").status, 2);
}

/// Choices in a row, whose second sides last 1, 2, 4… times `unit` ms, so that no two routes are
/// equally long. A short voice follows the last, and another is pinned at `pinned` ms.
fn unequal_choices(count: u32, unit: u32, pinned: u32) -> Sandbox {
    let one = |n: u32| {
        format!(
            r#""c{n}": (action: Choice(options: [(text: "x"), (text: "y", next: "slow{n}")]), next: "c{next}"),
            "slow{n}": (action: Wait, length: {}, next: "c{next}"),"#,
            unit << n,
            next = n + 1
        )
    };
    let steps: String = (0..count).map(one).collect();
    let say = r#"action: Say(text: "x", voice: "v.wav")"#;
    let steps = format!(
        r#""a": (action: Wait, next: "c0"), {steps} "c{count}": ({say}), "radio": ({say}, at: {pinned})"#
    );
    Sandbox::steps(&steps).wav("v.wav", unit / 2)
}

#[test]
fn two_voices_that_meet_on_one_route_of_middling_length() {
    // Each route in turn: 4 s of waiting at the choices, and then its own number of seconds.
    for route in 0..16 {
        let found = fit(&unequal_choices(4, 1000, 4100 + route * 1000), "");
        assert!(found.contains(&"voices-overlap radio en 400 ms".to_owned()), "{route}: {found:?}");
    }
    let clear = unequal_choices(4, 1000, 9500).run("fit @ --json").json();
    assert_eq!(clear["scenes"][0]["complete"], true);
    assert_eq!(clear["scenes"][0]["findings"], serde_json::json!([]));
    let too_many = unequal_choices(14, 4, 60_000).run("fit @ --json").json();
    assert_eq!(too_many["scenes"][0]["complete"], false);
}

#[test]
fn a_voice_that_only_a_fifth_lap_runs_into() {
    let say = r#"action: Say(text: "x", voice: "v.wav")"#;
    let steps = format!(
        r#""a": (action: Choice(options: [(text: "x", next: "talk"), (text: "y")])),
        "talk": ({say}, next: "a"), "radio": ({say}, at: "7.2s")"#
    );
    assert_eq!(
        fit(&Sandbox::steps(&steps).wav("v.wav", 500), ""),
        ["voices-overlap radio en 300 ms"]
    );
}

#[test]
fn a_cue_that_is_late_only_after_a_quick_side_and_then_a_slow_one() {
    let steps = r#""a": (action: Choice(options: [(text: "x", next: "long"), (text: "y", next: "lit")])),
        "long": (action: Wait, length: "9s", next: "b"), "lit": (action: Wait, next: "b"),
        "b": (action: Choice(options: [(text: "x", next: "c"), (text: "y", next: "c")]), next: "c"),
        "c": (action: Choice(options: [(text: "x", next: "slow"), (text: "y", next: "d")])),
        "slow": (action: Wait, length: "3s", next: "d"),
        "d": (action: Choice(options: [(text: "x")]), next: "bang"),
        "bang": (action: Wait, at: "max(start:lit + 5s, start:long + 60s)")"#;
    assert_eq!(fit(&Sandbox::steps(steps), ""), ["late bang en 1000 ms"]);
}
