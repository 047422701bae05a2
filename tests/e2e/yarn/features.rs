use cuewire_shared::doc::{Action, Step};
use cuewire_shared::value::Type;

use super::*;
use crate::sandbox::{Playing, Sandbox};

/// The lines of a script that loses nothing, and the options that are closed.
fn played(script: &str, picks: &[usize]) -> String {
    let imported = import(script);
    assert_eq!(imported.diagnostics, []);
    let said = transcript(&story(&imported), Setup::new(), picks);
    let said = said.iter().filter(|said| {
        !said.starts_with("select") && (!said.starts_with("option") || said.ends_with(']'))
    });
    said.map(|said| said.trim_start_matches("line: ")).collect::<Vec<_>>().join(" | ")
}

fn only_step(body: &str) -> Step {
    let imported = import(&start(body));
    assert_eq!(imported.diagnostics, []);
    let steps: Vec<_> = imported.scenes["Start"].steps.values().collect();
    assert_eq!(steps.len(), 1, "{steps:#?}");
    (**steps[0]).clone()
}

#[test]
fn expressions_keep_yarns_meaning() {
    for (expression, shown) in [
        ("true or true and false", "False"),
        ("not false == true", "True"),
        ("true xor 1 gt 2", "True"),
        ("1 < 2 is 3 gte 4", "False"),
        ("10 - (4 - 1) * -2 % 4", "12"),
        ("8 / (4 / 2) + 0.5", "4.5"),
        (r#""it's" + " \"so\" [b]""#, r#"it's "so" [b]"#),
        ("inc(1.2) * inc(2) * dec(1.2) * dec(3)", "12"),
        ("2 * int(-2.7) + decimal(4.25)", "-3.75"),
        ("round_places(3.14159, 2) + round(1.6) + floor(1.6) + ceil(1.2)", "8.14"),
        ("dice(1) + random_range(3, 3) + random_range_float(2, 2) + min(1, 2)", "7"),
        (r#"string(1) + string(true) + string("!")"#, "1True!"),
        (r#"number("2.5") + number(true)"#, "3.5"),
        (r#"bool(2) and bool("true") and not bool(0)"#, "True"),
    ] {
        assert_eq!(played(&start(&format!("{{{expression}}}")), &[]), shown, "{expression}");
    }
}

#[test]
fn types_are_inferred_from_uses_anywhere() {
    let body = "{$a} {$name}.\n<<set $a to $b>>\n<<set $b += 2>>\n<<if has($name, $b)>>\n<<endif>>";
    let script = start(body) + &node("Setup", "<<declare $name = \"Ada\" as string>>");
    assert_eq!(played(&script, &[]), "0 Ada.");
    let has = &import(&script).project.functions["has"];
    assert_eq!((&has.args, &has.preview), (&vec![Type::Text, Type::Number], &false.into()));
}

#[test]
fn options_nest_close_and_rejoin() {
    let script = start(
        "-> A\n  a\n  -> A1 <<if false>>\n  -> A2\n    <<stop>>\n  -> A3\n-> B\n  b\nafter\n\
         -> Never <<if 1 > 2>>\n<<wait 0>>\n-> Quit <<if true>>\n  <<stop>>\n-> Stay <<if true>>\nlast",
    );
    assert_eq!(played(&script, &[1, 2]), "a | option: A1 [disabled]");
    assert!(played(&script, &[1, 3, 2]).ends_with("last"));
    let quit = played(&script, &[2, 1]);
    assert!(quit.starts_with("b | after") && !quit.contains("last"), "{quit}");
}

#[test]
fn the_first_clause_that_holds_plays() {
    let clauses = "<<if $n == 1>>\none\n<<elseif $n < 3>>\nfew\n<<else>>\nmany\n<<endif>>\nodd <<if $n % 2 == 1>>";
    for (n, said) in [(1, "one | odd"), (2, "few"), (4, "many")] {
        assert_eq!(played(&start(&format!("<<declare $n = {n}>>\n{clauses}")), &[]), said);
    }
}

#[test]
fn a_visit_counts_as_it_ends_and_a_jump_may_be_computed() {
    let script = node("Room2", "{visited_count(\"Start\")} {visited($from)} {visited(\"Room2\")}")
        + &start(
            "<<set $from to \"Start\">>\n{visited_count(\"Start\")}\n<<jump {\"Room\" + string(visited_count(\"Start\") + 1)}>>",
        )
        + &node("Room1", "<<jump Start>>");
    assert_eq!(played(&script, &[]), "0 | 1 | 2 True False");
}

#[test]
fn once_holds_for_blocks_lines_and_options_wherever_they_are_played_from() {
    let body = "<<once>>\nnew\n<<else>>\nold\n<<endonce>>\nhint <<once if $n > 0>>\n-> Ask <<once>>\n-> Go\n<<set $n += 1>>";
    let said = "new | old | hint | option: Ask [disabled] | old | option: Ask [disabled]";
    let looped = start(&format!("{body}\n<<if $n < 3>>\n<<jump Start>>\n<<endif>>"));
    assert_eq!(played(&looped, &[1, 2, 2]), said);
    let detoured = start(&"<<detour Talk>>\n".repeat(3)) + &node("Talk", body);
    assert_eq!(played(&detoured, &[1, 2, 2]), said);
}

#[test]
fn a_detour_returns_unless_it_jumps_or_stops() {
    let script = |inside: &str| {
        start("<<detour Aside>>\nback {visited(\"Aside\")}")
            + &node("Aside", &format!("in\n{inside}\nlate"))
            + &node("Away", "away")
    };
    assert_eq!(played(&script(""), &[]), "in | late | back True");
    assert_eq!(played(&script("<<return>>"), &[]), "in | back True");
    assert_eq!(played(&script("<<jump Away>>"), &[]), "in | away");
    assert_eq!(played(&script("<<stop>>"), &[]), "in");
    let computed =
        import(&(start("<<set $to = \"B\">>\n<<detour {$to}>>\nback") + &node("B", "b")));
    assert_eq!(transcript(&story(&computed), Setup::new(), &[]), ["line: b", "line: back"]);
}

#[test]
fn commands_are_declared_to_fit_every_use() {
    let script = start(
        "<<face Tom 1.0 true>>\n<<face \"Old Tom\" sad>>\n<<give slot_{1 + 1} {2 * 3} +1 007>>\n<<set-up>>\n<<call log(1 < 2)>>",
    );
    let said = "command: face Tom 1.0 True | command: face Old Tom sad | command: give slot_2 6 +1 007 | command: set-up | call: log True";
    assert_eq!(played(&script, &[]), said);
    let calls = import(&script).project.calls;
    assert_eq!(
        (&calls["face"].args, calls["face"].optional),
        (&vec![Type::Text, Type::Text, Type::Bool], 1)
    );
    assert_eq!(calls["give"].args, [Type::Text, Type::Number, Type::Text, Type::Text]);
}

#[test]
fn a_wait_takes_its_time_and_a_line_waits_for_a_click() {
    let story = story(&import(&start("<<wait 1.5>>\nHi")));
    let mut player = Player::start(&story, "Start", Setup::new()).unwrap();
    assert_eq!(player.at(60_000).news(), ["1500 say Hi"]);
}

#[test]
fn markup_and_speakers_carry_over() {
    for (line, who, text) in [
        ("Mae: [b][wave size=2]a[/] b", "Mae", "[b][wave size=2]a[/wave][/b] b"),
        (
            "A [icon=key/] b [x trimwhitespace=false/] c",
            "",
            "A [icon=key/]b [x trimwhitespace=false/] c",
        ),
        ("[nomarkup][b]a[/nomarkup] \\[b\\] \\{c\\} \\#d \\\\", "", "[[b]a [[b] {{c} #d \\"),
        (
            "[color=#f00]a[/color][pause/]b[pause=250/]",
            "",
            "[color=#f00]a[/color][pause=1s/]b[pause=250/]",
        ),
        ("a[pause=0.5/]b[pause=2.0 /]", "", "a[pause=0.5s/]b[pause=2s/]"),
        (
            "<b>Ada</b>: It is <I>mine</I>.<br><sigh> <3",
            "Ada",
            "[b][/b]It is [i]mine[/i].\n<sigh> <3",
        ),
        (
            "<color=#f00>a</color><#00ff00>b <noparse><b></noparse>",
            "",
            "[color=#f00]a[/color][color=#00ff00]b <b>",
        ),
        ("[i]Old Tom:a: b[/i]", "Old Tom", "[i]a: b[/i]"),
        ("[character name=\"Mae\"]M: [/character]Hi", "Mae", "Hi"),
        ("At 10:30, note\\: this", "", "At 10:30, note: this"),
    ] {
        let Action::Say(say) = only_step(line).action else { panic!("{line}") };
        assert_eq!((say.who.as_deref().unwrap_or(""), say.text.as_str()), (who, text));
    }
    assert_eq!(played(&start("<<set $me = \"Ada\">>\n{$me}: Hi"), &[]), "Ada: Hi");
}

#[test]
fn format_functions_pick_their_words() {
    let line = r#"[plural value={$n} one="a coin" other="% coins \#"/], [ordinal value={$n} one="%st" two="%nd"/], [select value={$n > 1} True="% indeed" other="no"/]"#;
    for (n, said) in [(1, "a coin, 1st, no"), (22, "22 coins #, 22nd, True indeed")] {
        assert_eq!(played(&start(&format!("<<declare $n = {n}>>\n{line}")), &[]), said);
    }
}

#[test]
fn a_forms_key_is_found_in_any_case() {
    let lines = r#"<<declare $g = "Male">>
        [select value={true} true="She" false="He"/]
        [select Value={$g} male="He" female="She"/]
        [plural value={1} One="<b>a</b>" OTHER="%"/]"#;
    assert_eq!(played(&start(lines), &[]), "She | He | a");
}

#[test]
fn ids_tags_comments_and_headers_are_kept() {
    let step = only_step("// Above.\nMae: Hi #line:a1 #loud // Beside.");
    assert_eq!((step.id.as_deref(), &*step.note), (Some("line:a1"), "Above.\nBeside."));
    assert_eq!(step.tags, ["loud"]);
    let step = only_step("-> A\n-> B #rude // Sharply.");
    assert_eq!((&*step.note, &*step.tags[0]), ("Option 2: Sharply.", "2:rude"));
    let imported =
        import("\u{feff}title: Shop\r\ntags: town\r\n---\r\nMae: Hello there!\r\n// Last.\r\n===");
    let scene = &imported.scenes["Shop"];
    assert_eq!((&*scene.note, scene.start.as_deref()), ("tags: town\nLast.", Some("hello_there")));
    assert_eq!(imported.project.first_scene.as_deref(), Some("Shop"));
    assert_eq!(imported.project.cast.names().collect::<Vec<_>>(), ["Mae"]);
}

#[test]
fn an_options_id_finds_its_translation_in_its_own_scene_and_in_a_detour() {
    let script = start("-> Yes #line:y\n<<detour B>>\n<<detour B>>") + &node("B", "-> No #line:n");
    let sandbox = Sandbox::empty()
        .file("a.yarn", script)
        .file("game/project.ron", r#"Project(locales: ["en", "de"])"#);
    let texts = r#"Strings(texts: {"line:y": (source: "Yes", text: "Ja"), "line:n": (source: "No", text: "Nein")})"#;
    let sandbox = sandbox.file("game/locales/de/strings.ron", texts);
    assert_eq!(sandbox.run("import @/a.yarn -o @/game").status, 0);
    let story = Story::from_folder(sandbox.path("game")).unwrap();
    let mut said = transcript(&story, Setup::new().locale("de"), &[1, 1, 1]);
    said.retain(|said| said.starts_with("option"));
    assert_eq!(said, ["option: Ja", "option: Nein", "option: Nein"]);
}

#[test]
fn files_share_their_nodes_and_variables() {
    let file = |name: &str, text| SourceFile { name: name.into(), text };
    let files = [
        file("b.yarn", node("B", "<<declare $n = 4>>\n{$n}")),
        file("a.yarn", start("<<set $n /= 2>>\n<<jump B>>")),
    ];
    assert_eq!(transcript(&story(&yarn::import(&files)), Setup::new(), &[]), ["line: 2"]);
}
