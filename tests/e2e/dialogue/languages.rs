//! Numbers, names and pages in each language, and which locale a code means.

use cuewire_runtime::{Player, Setup, Story};

use crate::sandbox::{Playing, Sandbox, ms};

fn saying(project: &str, text: &str) -> Sandbox {
    Sandbox::project(project).main("", &format!(r#""a": (action: Say(text: "{text}"))"#))
}

fn said(locale: &str, text: &str) -> String {
    saying(&format!(r#"locales: ["{locale}"]"#), text).play().news().remove(0).replace("0 say ", "")
}

fn pages(story: &Story) -> Vec<String> {
    let (mut player, mut pages) = (Player::start(story, "main", Setup::new()).unwrap(), Vec::new());
    while !player.is_finished() {
        pages.extend(
            player.frame().lines().map(|line| line.text.plain[line.page].trim_end().to_owned()),
        );
        player.update(ms(20));
    }
    pages.dedup();
    pages
}

#[test]
fn a_form_goes_with_the_number_as_it_is_shown_in_its_locale() {
    let coins = "plural, one {# монета} few {# монеты} many {# монет} other {# монеты}";
    assert_eq!(said("ru", &format!("{{100 * 0.07, {coins}}}")), "7 монет");
    assert_eq!(said("ru", &format!("{{1.5, {coins}}}")), "1,5 монеты");
    assert_eq!(said("en", "{0.1 * 3 / 0.3, plural, one {# coin} other {# coins}}"), "1 coin");
    assert_eq!(said("en", "{0.1 + 0.2, plural, =0.3 {exact} other {#}}"), "exact");
    assert_eq!(said("de", "{-2.5} m, {1999}, {'1.5'}"), "-2,5 m, 1999, 1.5");
    assert_eq!(said("de-CH", "{2.5}"), "2.5");
    assert_eq!(said("en", "{'Male', select, male {He} other {They}}"), "He");
}

#[test]
fn an_untranslated_line_keeps_the_decimal_sign_of_its_source() {
    let sandbox = saying(r#"locales: ["en", "de"]"#, "{2.5}");
    assert_eq!(sandbox.play_with(Setup::new().locale("de")).news(), ["0 say 2.5"]);
}

#[test]
fn a_name_fills_its_placeholders_and_keeps_its_brackets() {
    let named = |name: &str| {
        let cast = format!(r#"variables: {{"player": "Ada"}}, cast: {{"hero": (name: "{name}")}}"#);
        let sandbox =
            Sandbox::project(&cast).main("", r#""a": (action: Say(who: "hero", text: "Hi"))"#);
        (
            sandbox.run("frame @ --at 0 --json").json()["lines"][0]["name"].clone(),
            sandbox.check().findings(),
        )
    };
    assert_eq!(named("{player}"), ("Ada".into(), vec![]));
    assert_eq!(named("[Sir] {player}"), ("[Sir] Ada".into(), vec![]));
    assert_eq!(named("[Unknown]"), ("[Unknown]".into(), vec![]));
    assert_eq!(named("{playr}"), ("{playr}".into(), vec!["unfilled-name".to_owned()]));
}

#[test]
fn a_page_neither_ends_at_an_abbreviation_nor_holds_a_scrap() {
    let line = "Dr. Vane says the north bridge will not hold another night of this rain, so we should all \
        be across it well before the lamps are lit and the gate is shut for good by the watch.";
    let (first, second) = line.split_once(" so we").unwrap();
    assert_eq!(pages(&saying("", line).story()), [first.to_owned(), format!("so we{second}")]);
    let line = "Tu crois vraiment que nous pourrons traverser la rivière avant la nuit avec tous ces chevaux, \
        ces caisses et ces enfants, sans que les gardes du vieux pont ne nous tuent ?";
    let found = pages(&saying(r#"locales: ["fr"]"#, line).story());
    assert_eq!(
        found[1],
        "ces caisses et ces enfants, sans que les gardes du vieux pont ne nous tuent ?"
    );
}

#[test]
fn thai_pages_end_between_words_and_the_bundle_carries_them() {
    let line = "พวกเราต้องออกเดินทางก่อนที่พระอาทิตย์จะ[b]ตกดิน[/b]มิฉะนั้นประตูเมืองจะปิด";
    let sandbox = saying(r#"locales: ["th"], settings: (page_columns: 20, page_rows: 2)"#, line);
    let expected = pages(&sandbox.story());
    assert_eq!(expected, ["พวกเราต้องออกเดินทางก่อนที่พระอาทิตย์จะตกดินมิ", "ฉะนั้นประตูเมืองจะปิด"]);
    assert_eq!(sandbox.run("export @ -o @/game.ron").status, 0);
    let bundle = sandbox.read("game.ron");
    assert!(bundle.contains("version: 2") && bundle.contains(" ประตู เมือง "), "{bundle}");
    assert_eq!(pages(&Story::from_bundle(&bundle).unwrap()), expected);
    // The bundle's breaks decide, so a game needs no dictionary.
    let edited = Story::from_bundle(&bundle.replace("มิ ฉะนั้น", "มิฉะนั้น")).unwrap();
    assert_eq!(pages(&edited)[1], "มิฉะนั้นประตูเมืองจะปิด");

    let short = saying(r#"locales: ["th"]"#, "ประตูเมืองจะปิด");
    assert_eq!(short.run("export @ -o @/game.ron").status, 0);
    assert!(!short.read("game.ron").contains("version: 2"));
}

#[test]
fn a_game_may_pass_its_systems_locale() {
    let sandbox = saying(r#"locales: ["en", "pt-BR"]"#, "Hi")
        .file("locales/pt-BR/strings.ron", r#"Strings(texts: {"main.a": (text: "Oi")})"#);
    for (code, locale, line) in
        [("pt_BR", "pt-BR", "Oi"), ("pt-br", "pt-BR", "Oi"), ("en-US", "en", "Hi")]
    {
        let mut player = sandbox.play_with(Setup::new().locale(code));
        assert_eq!((player.news(), player.text_locale()), (vec![format!("0 say {line}")], locale));
        assert!(sandbox.run(&format!("play @ --locale {code} --json")).out.contains(line));
    }
    assert_eq!(sandbox.run("fit @ --locale pt_br --json").json()["scenes"][0]["locale"], "pt-BR");
    assert!(Player::start(&sandbox.story(), "main", Setup::new().locale("fr")).is_err());
    let twice = saying(r#"locales: ["en", "pt-BR", "pt_br"]"#, "Hi");
    assert!(twice.check().findings().contains(&"bad-name".to_owned()));
    assert_eq!(twice.story().locales().count(), 3);
}

#[test]
fn a_bundle_of_version_2_plays() {
    let story = Story::from_bundle(include_str!("../../fixtures/v2/bundle.ron")).unwrap();
    assert_eq!(pages(&story), ["ประตู", "เมืองจะปิด"]);
}
