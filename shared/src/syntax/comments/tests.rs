use crate::doc::{Action, ChoiceOption, Scene, Show};
use crate::file::{read, write};
use crate::syntax::token;

const EVERYWHERE: &str = r#"// The heading.
Scene( // opens the file
    version: 1,
    // Why there is no id.
    id: None,
    start: "a", // trails a field
    actors: { // opens a map
        "ann": (position: (/* x */ 1, 2 /* y */), scale: /* twice */ 2), // trails an entry

        "bo": (
            position: (
                3, // across
                4, // down
            ),
            visible: true, // trails a default
        ),
        // Ends a map.
    },
    marks: {
        // None yet.
    },
    steps: {
        /* A block
           of two lines. */
        "a": (
            action: Choice(
                options: [
                    // The kind one.
                    (text: "Spare"),
                    (text: "Kill"), /* the other,
                    at length */
                    // (text: "Flee"),
                ],
            ),
            // Above a default.
            sync: Wait,
            note: "// not one",
        ), // trails a step
        "b": (
            action: Sound(clip: "a.wav", /* for now */ looped: false),
        ),
    },
    // Ends the scene.
) // trails the file
// Ends the file.
"#;

fn scene() -> Scene {
    read(EVERYWHERE).unwrap()
}

#[test]
fn each_comment_stays_where_it_was_put() {
    assert_eq!(write(&scene()), EVERYWHERE);
    assert_eq!(write(&read::<Scene>(&EVERYWHERE.replace('\n', "\r\n")).unwrap()), EVERYWHERE);
}

#[test]
fn a_comment_between_any_two_tokens_is_kept_and_settles_at_once() {
    let plain = r#"Scene(steps: {"b": (next: Some("a"), action: Wait, sync: Wait, tags: []),
        "a": (action: Move(actors: {"x": Journey(to: (1, 2, 0), via: ["m", (0, 0)], hops: 1)}))},
        camera: (zoom: 1.0, position: None), stage: Some((size: (960, 540))), marks: {})"#;
    let bare: Scene = read(plain).unwrap();
    for at in token::code(plain).map(|token| token.at).chain([plain.len()]) {
        for comment in ["/*here*/", "//here\n", "\n//here\n", "/*here\n*/", "/*here*/ //too\n"] {
            let typed = format!("{}{comment}{}", &plain[..at], &plain[at..]);
            let once = write(&read::<Scene>(&typed).unwrap());
            let again: Scene = read(&once).unwrap();
            assert_eq!(once.matches("here").count(), 1, "{typed}\n{once}");
            assert_eq!(write(&again), once, "{typed}");
            assert_eq!(again.for_game(), bare.for_game(), "{typed}");
        }
    }
}

#[test]
fn a_comment_follows_its_option_and_outlives_it() {
    let with = |edit: fn(&mut Vec<ChoiceOption>)| {
        let mut scene = scene();
        let Action::Choice(choice) = &mut scene.step_mut("a").unwrap().action else { panic!() };
        edit(&mut choice.options);
        write(&scene).lines().map(str::trim).collect::<Vec<_>>().join("|")
    };
    assert!(with(|options| options.reverse()).contains(r#"// The kind one.|(text: "Spare")"#));
    assert!(with(|options| options[0].text = "Hug".into()).contains(r#"one.|(text: "Hug")"#));
    assert!(with(|options| drop(options.remove(0))).contains("// The kind one.|],"));
}

#[test]
fn a_commented_default_gives_way_to_an_edit() {
    let mut scene = scene();
    scene.actors.get_mut("bo").unwrap().visible = false;
    // A `Show` is looped by default, so the sound's `looped: false` must not stay.
    scene.step_mut("b").unwrap().action = Action::Show(Show::default());
    let written = write(&scene);
    assert!(written.contains("visible: false, // trails a default") && written.contains("for now"));
    assert_eq!(read::<Scene>(&written).unwrap().for_game(), scene.for_game());
}
