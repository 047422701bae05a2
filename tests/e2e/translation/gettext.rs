//! PO files, as gettext writes them and as it wants them.

use std::process::Command;

use super::*;

fn entry(context: &str, source: &str, text: &str) -> String {
    format!("msgctxt \"{context}\"\nmsgid \"{source}\"\nmsgstr \"{text}\"\n\n")
}

fn header(field: &str) -> String {
    format!("msgid \"\"\nmsgstr \"{field}\\n\"\n\n")
}

#[test]
fn any_text_passes_msgfmt_and_comes_back_unchanged_in_each_format() {
    let odd = [
        "a",
        r"a\n",
        r"\na",
        r"\n\na\n\n",
        r"a\r\nb\r",
        r"\ta\n\tb",
        r"a\\",
        r#"\"a\""#,
        r"a\u{4}",
        r"\u{0}\na",
        "%s 100%",
        "3.",
        "=a",
        " a ",
        r"a\u{1b}\u{2028}b",
    ];
    let pairs = odd.iter().flat_map(|source| odd.iter().map(move |text| (source, text)));
    let (mut steps, mut strings) = (r#""a": (action: Wait),"#.to_owned(), String::new());
    for (n, (source, text)) in pairs.enumerate() {
        steps += &format!(r#""s{n}": (action: Say(text: "{source}"), note: "{text}"),"#);
        let made_from = if n % 7 == 0 { text } else { source };
        strings += &format!(r#""main.s{n}": (source: "{made_from}", text: "{text}"),"#);
    }
    let sandbox = project("de", &steps).file(STRINGS, format!("Strings(texts: {{{strings}}})"));
    for file in ["de.po", "de.csv", "de.tsv"] {
        assert_eq!([export(&sandbox, file).err, export(&sandbox, file).err], ["", ""]);
        let ran = import(&sandbox, file, sandbox.read(file));
        assert_eq!(
            ran.out, "de: 0 imported, 225 unchanged, 0 empty, 0 skipped\n",
            "{file}: {}",
            ran.err
        );
    }
    let mut msgfmt = Command::new("msgfmt");
    let checked = msgfmt.args(["-c", "-o"]).args(["de.mo", "de.po"].map(|file| sandbox.path(file)));
    let checked = checked.output().expect("gettext is installed");
    assert_eq!((checked.status.code(), &*String::from_utf8_lossy(&checked.stderr)), (Some(0), ""));
}

#[test]
fn a_file_is_refused_for_any_locale_but_the_nearest_to_its_language() {
    let locales = r#"locales: ["en", "de", "fr", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant"]"#;
    for (named, locale, said) in [
        ("de_DE", "de", ""),
        ("de_DE", "fr", "the file is in de, not fr"),
        ("de_AT.UTF-8@euro", "fr", "the file is in de, not fr"),
        ("pt", "pt-PT", ""),
        ("pt_BR", "pt-PT", "the file is in pt-BR"),
        ("zh_TW", "zh-Hant", ""),
        ("zh_CN", "zh-Hant", "the file is in zh-Hans"),
        ("en_US", "de", ""),
        ("", "de", ""),
        ("ja", "de", "warning[bad-translation]: the file says that it is in ja"),
    ] {
        let po = header(&format!("Language: {named}")) + &entry("main.a", "Hi", "x");
        let sandbox = Sandbox::project(locales)
            .main("", r#""a": (action: Say(text: "Hi"))"#)
            .file("in.po", po);
        let ran = sandbox.run(&format!("strings import @ @/in.po --locale {locale}"));
        assert!(
            ran.err.contains(said) && ran.err.is_empty() == said.is_empty(),
            "{named}: {}",
            ran.err
        );
        assert_eq!(ran.status, u8::from(said.starts_with("the file is in")));
    }
}

#[test]
fn an_entry_with_a_foreign_context_goes_by_its_words_and_yields_to_one_with_an_id() {
    let steps = r#""a": (action: Say(text: "Open"), next: "b"), "b": (action: Say(text: "Open"))"#;
    for (po, wanted) in [
        (entry("dialogue", "Open", "Auf"), ["Auf", "Auf"]),
        (entry("dialogue", "Open", "Auf") + &entry("main.b", "Open", "Offen"), ["Auf", "Offen"]),
        (entry("Game,main.a", "Open", "Auf") + &entry("", "main.b", "Offen"), ["Auf", "Offen"]),
    ] {
        let sandbox = project("de", steps);
        assert_eq!(import(&sandbox, "in.po", &po).err, "");
        assert_eq!(texts(&sandbox, "de"), wanted, "{po}");
    }
    let deleted = entry("main.gone", "Hi", "Moin") + &entry("main.a", "Hi", "");
    import(&two_lines("Hi"), "in.po", deleted).assert_says(&["`main.gone` is skipped"]);
}

#[test]
fn every_spelling_of_a_text_is_read() {
    let with_charset = |charset: &str, text: &[u8]| {
        let start = header(&format!("Content-Type: text/plain; charset={charset}"));
        [start.as_bytes(), b"msgid \"Hi\"\nmsgstr \"", text, b"\""].concat()
    };
    for po in [
        b"domain \"game\"\nmsgid\n\"H\" \"i\" # note\nmsgstr \"5 \\342\\202\"\n\"\\xac\"".to_vec(),
        with_charset("ISO-8859-15", b"5 \xa4"),
        with_charset("ISO-8859-15", "5 €".as_bytes()),
        with_charset("CHARSET", "5 €".as_bytes()),
    ] {
        let sandbox = two_lines("Hi");
        assert_eq!(import(&sandbox, "in.po", po).err, "");
        assert_eq!(texts(&sandbox, "de"), ["5 €"]);
    }
}
