//! A project's fonts, and right-to-left and East Asian text on the stage.

use cuewire_assets::fonts;
use cuewire_runtime::{Player, Setup, Story};
use cuewire_tools::render::{HitTarget, Rendered, Renderer};

use crate::sandbox::{Playing, Sandbox};

const LINE: &str = r#""a": (action: Say(text: "Hello", style: Subtitle), length: "2s")"#;

fn draw(sandbox: &Sandbox, player: &Player) -> Rendered {
    Renderer::new(&sandbox.path("")).render(&player.frame(), 0.5)
}

#[test]
fn a_game_and_the_stage_get_each_locales_fonts() {
    let project = r#"locales: ["en", "de", "fr"], fonts: {"en": ["f/a.ttf"], "de": ["./f/b.ttf", "f/gone.otf"]}"#;
    let sandbox = Sandbox::project(project)
        .main("", LINE)
        .file("f/a.ttf", fonts::REGULAR)
        .file("f/b.ttf", fonts::fallback()[0]);
    assert_eq!(sandbox.run("export @ -o @/out/game.ron").status, 0);
    let story = Story::from_bundle(&sandbox.read("out/game.ron")).unwrap();
    let listed = ["en", "de", "fr"].map(|locale| story.fonts(locale).collect::<Vec<_>>().join(" "));
    assert_eq!(listed, ["f/a.ttf", "f/b.ttf f/a.ttf", "f/a.ttf"]);
    assert_eq!(story.assets().count(), 0);

    let mut renderer = Renderer::new(&sandbox.path(""));
    let [en, de, fr] = ["en", "de", "fr"].map(|locale| {
        let player = Player::start(&story, "main", Setup::new().locale(locale)).unwrap();
        assert_eq!(player.frame().locale(), locale);
        assert!(player.frame().fonts().eq(story.fonts(locale)));
        renderer.render(&player.frame(), 0.5)
    });
    assert!(en != de && en == fr);
}

#[test]
fn check_names_each_font_that_cannot_be_used() {
    let with = |fonts: &str| {
        Sandbox::project(&format!("fonts: {{{fonts}}}"))
            .main("", LINE)
            .file("text.ttf", "not a font")
            .file("cut.ttf", &fonts::REGULAR[..9000])
    };
    for (fonts, finding, words) in [
        (r#""en": ["gone.ttf"]"#, "missing-asset en", "is missing"),
        (r#""en": ["text.ttf"]"#, "missing-asset en", "not TrueType"),
        (r#""en": ["cut.ttf"]"#, "missing-asset en", "cut short"),
        (r#""en": ["../a.ttf"]"#, "bad-path en", "outside"),
        (r#""en": ["a.png"]"#, "bad-value en", "not a font"),
        (r#""eng": []"#, "unknown-name", "no locale `eng`"),
    ] {
        let checked = with(fonts).check();
        assert_eq!(checked.findings(), [finding], "{fonts}");
        checked.assert_says(&[words, "project.ron"]);
    }
    let (broken, plain) = (with(r#""en": ["cut.ttf"]"#), with(""));
    assert!(draw(&broken, &broken.play()) == draw(&plain, &plain.play()));
}

#[test]
fn typing_only_adds_ink_and_goes_the_way_of_the_script() {
    let texts = [
        ("ar", "السلام عليكم يا قائد", true),
        ("he", "שלום לכם, חברים", true),
        ("ja", "司令官、待って！", false),
    ];
    for ((locale, text, from_right), style) in
        texts.into_iter().flat_map(|t| [(t, "Box"), (t, "Bubble")])
    {
        let line = format!(r#""a": (action: Say(text: "{text}", style: {style}), length: "5s")"#);
        let sandbox = Sandbox::project(&format!(r#"locales: ["{locale}"]"#)).main("", &line);
        let (mut player, mut renderer) = (sandbox.play(), Renderer::new(&sandbox.path("")));
        let [early, later, whole] =
            [60, 140, 2000].map(|at| renderer.render(&player.at(at).frame(), 1.0));
        // The leftmost and the rightmost column in which two pictures differ.
        let added = |a: &Rendered, b: &Rendered| {
            let pixels = a.rgba.chunks(4).zip(b.rgba.chunks(4)).enumerate();
            let columns = pixels.filter(|(_, (a, b))| a != b).map(|(at, _)| at % 960);
            (columns.clone().min().unwrap(), columns.max().unwrap())
        };
        let (first, second) = (added(&early, &later), added(&later, &whole));
        let (left, right) = if from_right { (second, first) } else { (first, second) };
        assert!(left.1 <= right.0 + 3, "{locale} {style}: {first:?}, then {second:?}");
    }
}

#[test]
fn a_right_to_left_menu_begins_at_the_right() {
    for (locale, text, from_right) in [("he", "כן", true), ("en", "Yes", false)] {
        let options = format!(r#"(text: "{text}"),"#).repeat(4);
        let choice = format!(r#""a": (action: Choice(options: [{options}]))"#);
        let sandbox = Sandbox::project(&format!(r#"locales: ["{locale}"]"#)).main("", &choice);
        let hits = draw(&sandbox, &sandbox.play()).hits;
        let left = |option| {
            hits.iter().find(|hit| hit.target == HitTarget::Option(option)).unwrap().rect[0]
        };
        assert_eq!(left(0) > left(2), from_right);
    }
}
