//! CSV and TSV, as spreadsheets and other tools write them.

use super::*;

/// What a file makes of the two lines' translations.
#[track_caller]
fn taken(first: &str, file: &str) -> Vec<String> {
    let sandbox = two_lines(first);
    let ran = import(&sandbox, "in.txt", file);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{file}");
    texts(&sandbox, "de")
}

#[test]
fn a_quote_that_encloses_no_cell_is_text() {
    for (source, cell, text) in [
        ("Hi", r#""Hallo", sagte er."#, r#""Hallo", sagte er."#),
        ("Hi", r#""Ja" oder "nein""#, r#""Ja" oder "nein""#),
        ("Hi", r#"Er sagte "Hallo""#, r#"Er sagte "Hallo""#),
        ("Hi", r#""Hallo, und so fort"#, r#""Hallo, und so fort"#),
        ("Hi", r#""""Hallo"", sagte er.""#, r#""Hallo", sagte er."#),
        ("Hi", r#""Hallo, du""#, "Hallo, du"),
        ("Hi", "\"Hallo\ndu\"", "Hallo\ndu"),
        (r#"\"Hi\""#, r#""Hallo, du""#, r#""Hallo, du""#),
        (r#"\"Hi\""#, r#""„Hallo, du“""#, "„Hallo, du“"),
    ] {
        assert_eq!(taken(source, &format!("id\tde\nmain.a\t{cell}\nmain.b\t{{n}}")), [text, "{n}"]);
    }
    assert_eq!(taken("Hi", "id\tde\nmain.a\t\"Hallo\nmain.b\t{n}\"\n"), ["\"Hallo", "{n}\""]);
    assert_eq!(
        taken("Hi", "id\tde\nmain.a\t\"Tag\"\nmain.b\t{n}\" lang"),
        ["\"Tag\"", "{n}\" lang"]
    );
    assert_eq!(taken("Hi", "id;de\nmain.a;\"Hallo\", sagte er."), ["\"Hallo\", sagte er."]);
    let ran = import(&two_lines("Hi"), "in.csv", "id,de\nmain.a,\"Hallo\nmain.b,\"{n}\"");
    ran.assert_says(&["a quote in row 2 is never closed"]);
}

#[test]
fn the_cells_tell_which_column_has_the_ids() {
    for file in [
        "Key,Id,English(en),German(de)\nmain.a,1021,Hi,Tag",
        "id,key,de_DE\n1,main.a,Tag",
        ",en,de\nmain.a,Hi,Tag",
        "location,source,target,id,fuzzy,context\nx,Hi,Tag,,False,main.a",
        "id,locale,translation\nmain.a,fr,Salut\nmain.a,de,Tag",
    ] {
        assert_eq!(taken("Hi", file), ["Tag"]);
    }
    let indonesian = |file: &str| {
        let sandbox = project("id", r#""a": (action: Say(text: "Hi"))"#).file("in.csv", file);
        let ran = sandbox.run("strings import @ @/in.csv --locale id");
        if ran.status == 0 { texts(&sandbox, "id").concat() } else { ran.err }
    };
    for file in [
        "keys,en,id\nmain.a,Hi,Halo",
        "id,en,id\nmain.a,Hi,Halo",
        "Key,Id,Indonesian(id)\nmain.a,7,Halo",
    ] {
        assert_eq!(indonesian(file), "Halo");
    }
    assert!(indonesian("Key,Id,German(de)\nmain.a,7,Tag").contains("no column holds"));
}

#[test]
fn a_row_in_another_language_is_reported_if_its_text_has_no_other() {
    let ran =
        import(&two_lines("Hi"), "in.csv", "id,locale,target\nmain.a,de_DE,Tag\nmain.b,fr,{n}");
    ran.assert_says(&["`main.b` is skipped: the row is in fr"]);
    assert_eq!(ran.out, "de: 1 imported, 0 unchanged, 0 empty, 1 skipped\n");
}

#[test]
fn a_spreadsheets_errors_are_skipped_and_its_numbers_are_no_new_wording() {
    let ran = import(&two_lines("Hi"), "in.csv", "id;de\nmain.a;#NOM?\nmain.b;Err:509");
    assert_eq!(ran.out, "de: 0 imported, 0 unchanged, 0 empty, 2 skipped\n");
    assert_eq!(taken("3.", "id,source,de\nmain.a,3,Drei."), ["Drei."]);
    assert_eq!(taken("3.", "id, source, de\nmain.a, '3., '3."), ["3."]);
    assert_eq!(taken("- Hi", "id,source,de\nmain.a,#NAME?,Tag"), ["Tag"]);
    let sandbox = two_lines("007");
    import(&sandbox, "in.csv", "id,de\nmain.a,'1.50");
    assert!(
        export(&sandbox, "de.csv").status == 0 && sandbox.read("de.csv").contains(",'007,'1.50,")
    );
    assert_eq!(stored(&sandbox), ["007 > 1.50"]);
}

#[test]
fn a_file_in_its_languages_old_code_page_is_read_and_said_to_be() {
    for (locale, bytes, text) in [
        ("de", &b"Gr\xfc\xdfe"[..], "Grüße"),
        ("fr", b"Caf\xe9", "Café"),
        ("ru", b"\xcf\xf0\xe8\xe2\xe5\xf2", "Привет"),
        ("uk", b"\xcf\xf0\xe8\xe2\xb3\xf2", "Привіт"),
        ("pl", b"Cze\x9c\xe6", "Cześć"),
        ("tr", b"Ho\xfe geldin", "Hoş geldin"),
        ("ja", b"\x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd", "こんにちは"),
        ("zh-Hans", b"\xc4\xe3\xba\xc3", "你好"),
        ("zh-Hant", b"\xa7\x41\xa6\x6e", "你好"),
        ("ko", b"\xbe\xc8\xb3\xe7", "안녕"),
    ] {
        let sandbox = project(locale, r#""a": (action: Say(text: "Hi"))"#)
            .file("in.csv", [b"id,translation\nmain.a,", bytes].concat());
        let ran =
            sandbox.run(&format!("strings import @ @/in.csv --locale {locale} --deny-warnings"));
        ran.assert_says(&["note: the file does not name its encoding"]);
        assert_eq!(texts(&sandbox, locale), [text]);
    }
    let damaged = import(&two_lines("Hi"), "in.csv", b"\xef\xbb\xbfid,de\nmain.a,Gr\xfcn");
    damaged.assert_says(&["error", "not in UTF-8", "in.csv:2"]);
}

/// What is said of importing one translation of "Hi", and whether it is taken.
fn trial(locale: &str, text: &[u8]) -> (Ran, bool) {
    let sandbox = project(locale, r#""a": (action: Say(text: "Hi"))"#)
        .file("in.csv", [b"id;translation\nmain.a;", text].concat());
    let ran = sandbox.run(&format!("strings import @ @/in.csv --locale {locale}"));
    (ran, sandbox.path(&format!("locales/{locale}/strings.ron")).exists())
}

#[test]
fn a_file_whose_encoding_is_guessed_wrongly_is_refused() {
    for (locale, bytes) in [
        ("de", &b"Gr\x9f\xa7 dich sch\x9an"[..]),
        ("de", b"Wof\x9fr?"),
        ("de", b"Das M\x8adchen"),
        ("de", b"Viel Spa\xa7"),
        ("fr", b"O\x9d \x8etais-tu pass\x8e ?"),
        ("de", b"Gr\x81\xe1 dich sch\x94n"),
        ("de", b"Das M\x84dchen"),
        ("fr", b"Un caf\x82"),
        ("ru", b"\xc4\xe0"),
    ] {
        let (ran, is_taken) = trial(locale, bytes);
        assert_eq!((ran.status, is_taken), (1, false), "{bytes:x?}: {ran:?}");
        ran.assert_says(&["does not name its encoding", "CSV UTF-8", "in.csv:2"]);
    }
    for (locale, bytes) in [
        ("de", &b"\x84Ein Caf\xe9\x93, \xa7 5 \x96 geht\x92s f\xfcr 3 \x80?"[..]),
        ("es", b"\xa1El 1\xba, se\xf1or! \xbfQu\xe9?"),
        ("fr", b"\xab\xa0L\x92\x9cuvre \xe0 No\xebl\x85\xa0\xbb"),
    ] {
        assert!(trial(locale, bytes).1, "{bytes:x?}");
    }
}

#[test]
fn a_text_that_was_garbled_before_it_was_saved_is_skipped() {
    for (locale, text, why) in [
        ("de", "GrÃ¼ÃŸ dich", "garbled"),
        ("de", "Gr√º√ü dich", "garbled"),
        ("de", "Gehtâ€™s?", "garbled"),
        ("ru", "Р”Р°", "garbled"),
        ("de", "Gr\u{fffd}\u{fffd} dich", "garbled"),
        ("pl", "Cze?? przyjacielu", "become `?`"),
        ("pl", "Cze??!", "become `?`"),
        ("pl", "Prosz?, wejd?.", "become `?`"),
    ] {
        let (ran, is_taken) = trial(locale, text.as_bytes());
        assert!(!is_taken, "{text}");
        ran.assert_says(&["is skipped", why]);
    }
    for (locale, text) in [
        ("de", "Viel Spaß…"),
        ("de", "Was?? ach so"),
        ("pt", "IRMÃ…"),
        ("fr", "L’été"),
        ("uk", "Ні"),
        ("pl", "Co? Kto tam?"),
        ("pl", "Że co?? nie"),
    ] {
        assert!(trial(locale, text.as_bytes()).1, "{text}");
    }
}

#[test]
fn a_column_may_be_headed_by_its_languages_name() {
    for (locale, header, is_read) in [
        ("de", "Key,English,French,German", true),
        ("de", "Key,English,German notes,DEUTSCH", true),
        ("el", "Key,English,German,Greek", true),
        ("pt-BR", "Key,English,Notes,Brazilian Portuguese", true),
        ("zh-CN", "Key,English,Chinese (Traditional),Chinese (Simplified)", true),
        ("zh-CN", "Key,English,Notes,Chinese (Traditional)", false),
        ("de", "Key,English,Notes,Swiss German", false),
    ] {
        let sandbox = project(locale, r#""a": (action: Say(text: "Hi"))"#)
            .file("in.csv", format!("{header}\nmain.a,Hi,wrong,right"));
        let ran =
            sandbox.run(&format!("strings import @ @/in.csv --locale {locale} --deny-warnings"));
        assert_eq!(ran.status == 0, is_read, "{header}: {ran:?}");
        assert!(!is_read || texts(&sandbox, locale) == ["right"], "{header}");
    }
}

#[test]
fn a_command_takes_a_locale_in_any_spelling() {
    let sandbox =
        project("pt-BR", r#""a": (action: Say(text: "Hi"))"#).file("in.csv", "id,pt_BR\nmain.a,Oi");
    assert_eq!(sandbox.run("strings import @ @/in.csv --locale pt_br").status, 0);
    assert_eq!(texts(&sandbox, "pt-BR"), ["Oi"]);
}
