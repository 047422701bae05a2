//! Yarn's string tables, and its project files.

use super::*;
use crate::sandbox::{Ran, Sandbox};

const DECLARED: &str = "<<declare $n = 2>>\n<<declare $g = \"f\">>\n<<declare $who = \"Ada\">>\n";

fn game(body: &str) -> Sandbox {
    let sandbox = Sandbox::empty()
        .file("a.yarn", start(&format!("{DECLARED}{body}")))
        .file("game/project.ron", r#"Project(locales: ["en", "de"])"#);
    assert_eq!(sandbox.run("import @/a.yarn -o @/game").status, 0);
    sandbox
}

/// The rows are for `line:0`, `line:1` and so on.
fn import_table(sandbox: &Sandbox, texts: &[&str]) -> Ran {
    let row = |(n, text): (usize, &&str)| {
        format!("de,line:{n},\"{}\",a.yarn,Start,3,aa,\n", text.replace('"', "\"\""))
    };
    let rows: String = texts.iter().enumerate().map(row).collect();
    let table = format!("language,id,text,file,node,lineNumber,lock,comment\n{rows}");
    std::fs::write(sandbox.path("de.csv"), table).unwrap();
    sandbox.run("strings import @/game @/de.csv --locale de")
}

fn in_german(sandbox: &Sandbox) -> Vec<String> {
    let story = Story::from_folder(sandbox.path("game")).unwrap();
    let said = transcript(&story, Setup::new().locale("de"), &[1]);
    said.iter()
        .filter_map(|said| said.strip_prefix("line: ").or(said.strip_prefix("option: ")))
        .map(Into::into)
        .collect()
}

#[test]
fn a_row_is_converted_as_its_line_was() {
    for (line, row, said) in [
        (
            r#"I have [plural value={$n} one="% coin" other="% coins"/]."#,
            r#"Ich habe [plural value={0} one="% Münze" other="% Münzen"/]."#,
            "Ich habe 2 Münzen.",
        ),
        (r"Press \[E\].", r"Drücke \[E\].", "Drücke [E]."),
        ("Wait[pause=0.5/] <i>now</i>.", "Warte[pause/] <i>jetzt</i>.", "Warte jetzt."),
        ("{$who}: I have {$n}.", "{0}: Ich habe {1}.", "Ada: Ich habe 2."),
        ("{$who}: I have {$n}.", "Frau {0}: Ich habe {1}.", "Frau Ada: Ich habe 2."),
        (r"\[{$who}\]: I have {$n}.", r"\[{0}\]: Habe {1}.", "[Ada]: Habe 2."),
        (r"\{A\}: I have {$n}.", r"{A}: Habe {0}.", "{A}: Habe 2."),
        ("{$g} and {$n > 1}", "{1} und {0}", "True und f"),
        (
            r#"[select value={$g} f="% \#" other="%"/] {$n}"#,
            r#"{1} [select value={0} F="% #"/]"#,
            "2 f #",
        ),
        (r#"[select f="{$who}" value={$g}/] {$n}"#, r#"{2} [select value={1} f="{0}"/]"#, "2 Ada"),
        ("[wave size={$n}]{$who}[/wave]", "{1}!", "Ada!"),
        (r"\{5\} \{a\} \#1", "{5} {a} #1 // c", "{5} {a} #1 // c"),
        ("It is hot.", "Achtung: heiß.", "Achtung: heiß."),
        ("Guard: Hi", "Es ist 10:30.", "Guard: Es ist 10:30."),
        ("Guard: Hi", "衛兵：止まれ：今", "衛兵: 止まれ：今"),
        ("Guard: Hi", "Garde\u{a0}: Halte", "Garde: Halte"),
        ("Guard: Hi", r#"[character name="Wache"/]Halt"#, "Wache: Halt"),
        ("-> Me: {$n} go", "Ich: {0} los", "Ich: 2 los"),
    ] {
        let sandbox = game(&format!("{line} #line:0"));
        assert_eq!(import_table(&sandbox, &[row]).err, "", "{row}");
        assert_eq!(in_german(&sandbox), [said]);
    }
    import_table(&game("{$n} #line:0"), &["{1}"]).assert_says(&["skipped", "no value for `{1}`"]);
}

#[test]
fn a_speaker_takes_the_name_that_most_rows_give() {
    let sandbox = game(&(0..4).map(|n| format!("Guard: Halt. #line:{n}\n")).collect::<String>());
    let ran = import_table(&sandbox, &["Wächter: A", "Wache: B", "Guard: C", "Wache: D"]);
    ran.assert_says(&["row 2: the name `Wächter` is left out"]);
    assert_eq!(in_german(&sandbox), ["Wache: A", "Wache: B", "Wache: C", "Wache: D"]);
    import_table(&sandbox, &["Guard: E"]);
    assert_eq!(in_german(&sandbox)[0], "Wache: E");
}

#[test]
fn a_row_that_needs_an_update_is_stale_until_its_mark_is_gone() {
    let sandbox = game("Guard: Go home. #line:0\nIt is late. #line:1");
    import_table(&sandbox, &["(NEEDS UPDATE) Wache: Geh.", "(NEEDS UPDATE) (NEEDS UPDATE) Früh."]);
    assert_eq!(in_german(&sandbox), ["Wache: Geh.", "Früh."]);
    let findings = || sandbox.run("check @/game --json").findings();
    assert_eq!(findings(), ["stale go_home de", "stale it_is_late de"]);
    import_table(&sandbox, &["Wache: Geh.", "Spät."]);
    assert_eq!(findings(), [""; 0]);
}

#[test]
fn godots_column_of_originals_is_read_as_yarn_too() {
    let sandbox = game("Guard: I have {$n}. #line:0").file(
        "de.csv",
        "language,id,original,text,node\nde,line:0,Guard: I have {0}.,Wache: Habe {0}.,Start",
    );
    assert_eq!(sandbox.run("strings import @/game @/de.csv --locale de").err, "");
    assert_eq!(in_german(&sandbox), ["Wache: Habe 2."]);
}

#[test]
fn speakers_in_variables_are_told_apart_and_leave_nothing_to_translate() {
    let sandbox = game("{$who}: One.\n{$g}: Two.\n{$who}: Three.");
    assert_eq!(in_german(&sandbox), ["Ada: One.", "f: Two.", "Ada: Three."]);
    let scripts = sandbox.run("voice script @/game --locale en -o @/v").out;
    assert_eq!(scripts.matches(".csv").count(), 2, "{scripts}");
    assert_eq!(
        sandbox.run("strings export @/game --locale de -o @/de.csv").out,
        "de: 3 exported\n"
    );
    assert!(sandbox.read("de.csv").contains("Start.two,{g},Two."));
}

fn with_project_file(json: &str) -> Sandbox {
    let files = ["g/A.yarn", "g/Old/B.yarn", "g/Act [1]/deep/C.YARN", "Common/D.yarn"];
    let sandbox = Sandbox::empty().file("g/Game.yarnproject", json);
    files.iter().fold(sandbox, |sandbox, file| {
        sandbox.file(file, node(cuewire_shared::asset_path::stem(file), "Hi"))
    })
}

#[test]
fn a_yarn_project_picks_its_scripts() {
    for (json, scenes) in [
        ("{}", "ABC"),
        (r#"{"sourceFiles": ["*.yarn"]}"#, "A"),
        (r#"{"sourceFiles": ["./**.yarn"], "excludeFiles": ["**/old/*"]}"#, "AC"),
        (r#"{"sourceFiles": ["**/*"], "excludeFiles": ["Old"]}"#, "AC"),
        (
            "\u{feff}{ // Ours.\r\n\"SourceFiles\": [\"Act [1]\\\\**\\\\*.yarn\", \"../Common/*.yarn\",],}",
            "CD",
        ),
    ] {
        for path in ["g", "g/Game.yarnproject"] {
            let sandbox = with_project_file(json);
            assert_eq!(sandbox.run(&format!("import @/{path} -o @/game")).err, "", "{json}");
            let story = Story::from_folder(sandbox.path("game")).unwrap();
            let mut found: Vec<_> = story.scenes().collect();
            found.sort_unstable();
            assert_eq!(found.concat(), scenes, "{json}");
        }
    }
    for (json, said) in [
        ("{\n\"sourceFiles\": [,", "Game.yarnproject:2"),
        (r#"{"sourceFiles": "*.yarn"}"#, "not a list"),
        (r#"{"sourceFiles": ["none/*"]}"#, "picks no script"),
        (&"[".repeat(100_000), "lists and objects"),
    ] {
        with_project_file(json)
            .run("import @/g -o @/game")
            .assert_says(&["error[bad-script]", said]);
    }
}

#[test]
fn a_new_project_takes_a_yarn_projects_languages() {
    let json = r#"{"baseLanguage": "de", "localisation": {"de": {}, "fr": {"strings": "fr.csv"}}}"#;
    let sandbox = with_project_file(json);
    sandbox.run("import @/g -o @/game").assert_says(&["the fr table", "fr.csv"]);
    let story = Story::from_folder(sandbox.path("game")).unwrap();
    assert_eq!(story.locales().collect::<Vec<_>>(), ["de", "fr"]);
    let sandbox = sandbox.file("old/project.ron", "Project()").file("old/scenes/x.ron", "Scene()");
    sandbox.run("import @/g -o @/old").assert_says(&["the scripts are in de"]);
}
