//! Texts on their way to a translator and back, and the forms that a language needs.

mod exporting;
mod gettext;
mod sheets;

use cuewire_runtime::{Setup, tooling};
use cuewire_shared::doc::Strings;

use crate::sandbox::{Playing, Ran, Sandbox, cuewire, public};

const STRINGS: &str = "locales/de/strings.ron";

fn project(locale: &str, steps: &str) -> Sandbox {
    let fields = format!(r#"locales: ["en", "{locale}"], variables: {{"n": 0, "sex": "f"}}"#);
    Sandbox::project(&fields).main("", steps)
}

fn two_lines(first: &str) -> Sandbox {
    project(
        "de",
        &format!(
            r#""a": (action: Say(text: "{first}"), next: "b"), "b": (action: Say(text: "{{n}} left"))"#
        ),
    )
}

fn import(sandbox: &Sandbox, file: &str, content: impl AsRef<[u8]>) -> Ran {
    std::fs::write(sandbox.path(file), content).unwrap();
    sandbox.run(&format!("strings import @ @/{file} --locale de"))
}

fn export(sandbox: &Sandbox, file: &str) -> Ran {
    sandbox.run(&format!("strings export @ --locale de -o @/{file}"))
}

fn texts(sandbox: &Sandbox, locale: &str) -> Vec<String> {
    let file = sandbox.read(&format!("locales/{locale}/strings.ron"));
    let strings: Strings = cuewire_shared::file::read(&file).unwrap();
    strings.texts.values().map(|translation| translation.text.to_string()).collect()
}

fn stored(sandbox: &Sandbox) -> Vec<String> {
    let strings: Strings = cuewire_shared::file::read(&sandbox.read(STRINGS)).unwrap();
    strings.texts.values().map(|t| format!("{} > {}", t.source, t.text)).collect()
}

#[test]
fn texts_come_in_script_order_with_their_context_and_time() {
    let sandbox = project("de", r#"
        "a": (action: Choice(prompt: "Go?", options: [(text: "Yes", next: "z"), (text: "No", next: "y")])),
        "z": (action: Say(who: "bo", text: "Good."), length: "3s", next: "end"),
        "y": (action: Wait, length: "2s", next: "end"),
        "end": (action: Use(scene: "page", args: {"words": "Bye"})),
        "cry": (action: Say(text: "Run"), ends_at: "start:end"),"#)
    .scene("page", r#"params: {"words": "x"}"#, r#""a": (action: Say(text: "$words"), next: "b"), "b": (action: Say(text: "Over"))"#);
    let listed = tooling::texts(&sandbox.story()).into_iter().map(|text| {
        let limit = text.limit.map_or(0, |limit| limit.as_millis());
        format!("{} {} <{}> {limit}", text.id, text.source, text.before.unwrap_or_default())
    });
    assert_eq!(
        listed.collect::<Vec<_>>(),
        [
            "main.a Go? <> 0",
            "main.a.1 Yes <Go?> 0",
            "main.a.2 No <Go?> 0",
            "cast:bo bo <> 0",
            "main.z Good. <Yes> 3000",
            "main.cry Run <No> 2000",
            "main.end.a Bye <bo: Good.> 0",
            "page.b Over <x> 0",
        ]
    );
}

#[test]
fn forms_follow_the_rules_of_the_language_that_shows() {
    let sandbox = project("ru", r#""a": (action: Say(text: "{n, ordinal, one {#st} two {#nd} other {#th}}"))"#)
        .file("locales/ru/strings.ron", r#"Strings(texts: {"main.a": (text:
            "{n, plural, =0 {нет} one {[b]#[/b] день} few {# дня} other {{sex, select, f {ей} other {ему}} #}}")})"#);
    for (locale, n, said) in [
        ("en", 22, "22nd"),
        ("ru", 0, "нет"),
        ("ru", 21, "21 день"),
        ("ru", 3, "3 дня"),
        ("ru", 11, "ей 11"),
    ] {
        let news = sandbox.play_with(Setup::new().locale(locale).set("n", n)).at(1).news();
        assert_eq!(news, [format!("0 say {said}")]);
    }
    sandbox.check().assert_says(&["lacks the plural form `many`"]);
}

#[test]
fn reads_files_as_translators_return_them() {
    let sheet =
        "Our game\n\nNotes;TRANSLATION; ID \n;;\nx;\"Grüß\r\n\"\"dich\"\"\";main.a\n;;main.b\n";
    let po = "msgctxt \"main.a\"\nmsgid \"Hi\"\nmsgstr \"Grüß\\n\"\n\"\\\"dich\\\"\"\n\n#, fuzzy\nmsgid \"{n} left\"\nmsgstr \"x\"";
    let files: [Vec<u8>; 6] = [
        format!("\u{feff}{}", sheet.replace(';', "\t")).into(),
        sheet.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{sheet}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "key,fr,German (de)\nmain.a,Salut, \"Grüß\n\"\"dich\"\"\"".into(),
        "language,id,text\nes,line:main.a,\"Grüß\n\"\"dich\"\" \"".into(),
        po.into(),
    ];
    for file in files {
        let sandbox = two_lines("Hi");
        let ran = import(&sandbox, "in.txt", file);
        assert_eq!(ran.status, 0, "{ran:?}");
        assert_eq!(stored(&sandbox), ["Hi > Grüß\n\"dich\""]);
    }
}

#[test]
fn a_refused_file_a_bad_row_and_an_empty_cell_change_nothing() {
    let sandbox = two_lines("Hi");
    import(&sandbox, "in.csv", "id,de\nmain.a,Hallo");
    let before = sandbox.read(STRINGS);
    for (file, status, word) in [
        ("id,de\nmain.a,Tag\nmain.b,\"Noch", 1, "never closed"),
        ("id,fr\nmain.a,Salut", 1, "no column"),
        ("id,de\nother.a,Tag", 1, "no id"),
        ("msgid \"Hi\"\nmsgstr \"Tag\"\nmsgid \"x", 1, "quote"),
        ("id,de\nmain.a, \nmain.bb,x", 0, "row 3: `main.bb` is skipped"),
        ("id,de\nmain.b,{Zahl} übrig", 0, "no variable `Zahl`"),
        ("id,de\nmain.a,Tag, du", 0, "more cells"),
    ] {
        let ran = import(&sandbox, "in.csv", file);
        ran.assert_says(&[word]);
        assert_eq!((ran.status, sandbox.read(STRINGS)), (status, before.clone()));
    }
    for unreadable in ["Strings(version: 99)", "Strings(texts: {"] {
        let sandbox = two_lines("Hi").file(STRINGS, unreadable);
        assert_eq!(import(&sandbox, "in.csv", "id,de\nmain.a,Tag").status, 1);
        assert_eq!(sandbox.read(STRINGS), unreadable);
    }
}

#[test]
fn an_older_wording_arrives_stale_and_stays_so_until_it_is_confirmed() {
    for (file, mark) in [("de.csv", "stale"), ("de.po", "#, fuzzy\n")] {
        let sandbox = two_lines("- Hello");
        import(&sandbox, "in.csv", "id,source,de\nmain.a,Hi,'=Tag\nmain.b,,''+{n}");
        assert_eq!(sandbox.check().findings(), ["stale a de"]);
        export(&sandbox, file);
        let exported = sandbox.read(file);
        assert_eq!(exported.contains(",'- Hello,'=Tag,"), file == "de.csv");
        assert_eq!(
            import(&sandbox, file, &exported).out,
            "de: 0 imported, 2 unchanged, 0 empty, 0 skipped\n"
        );
        import(&sandbox, file, exported.replace(mark, ""));
        assert_eq!(stored(&sandbox), ["- Hello > =Tag", "{n} left > '+{n}"]);
    }
}

#[test]
#[ignore = "needs the public test data"]
fn reads_other_games_files() {
    for (file, locale, id, source, said) in [
        (
            "yarn-voice-over/VoiceOver - zh_Hans.csv",
            "zh-Hans",
            "tutorial-tom-02",
            "Hi",
            "有人在吗？",
        ),
        (
            "polar-olympics/translations.csv",
            "uk",
            "SORRY",
            "Hi",
            "ВИБАЧТЕ, ЦЕЙ РЕЖИМ\nПОКИ НЕ ДОСТУПНИЙ",
        ),
        ("learn-gdscript/application.ar.po", "ar", "x", "Inventory", "المخزون"),
    ] {
        let sandbox = project(
            locale,
            &format!(r#""a": (action: Say(who: "tom", text: "{source}"), id: "{id}")"#),
        );
        let (root, file) = (sandbox.path(""), public("strings").join(file));
        let ran = cuewire([
            "strings",
            "import",
            root.to_str().unwrap(),
            file.to_str().unwrap(),
            "--locale",
            locale,
        ]);
        assert_eq!(ran.status, 0, "{}", ran.err);
        assert_eq!(
            sandbox.play_with(Setup::new().locale(locale)).at(1).news(),
            [format!("0 say {said}")]
        );
    }
}
