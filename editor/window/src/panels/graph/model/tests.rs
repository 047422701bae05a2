use cuewire_shared::Point;
use cuewire_shared::doc::{Action, Scene};
use cuewire_tools::scene::diagram::{self, TimeField};

use super::Model;

const SCENE: &str = r#"Scene(start: "a", timings: {"t": (base: "end:a")}, steps: {
    "a": (action: Choice(options: [(next: "b"), (next: "c")])), "b": (action: Wait, next: "c"),
    "c": (action: Wait, until: "end:d"), "d": (action: Wait, at: "t")})"#;

#[test]
fn following_edits_gives_what_starting_anew_would() {
    let edits: [fn(&mut Scene); 8] = [
        |scene| scene.step_mut("b").unwrap().note = "Only words".into(),
        |scene| _ = scene.layout.insert("a".into(), Point::new(-900.0, 40.0)),
        |scene| TimeField::At.set(scene, "b", Some("max(start:d, t)".into())),
        |scene| TimeField::Base.set(scene, "t", Some("start:b".into())),
        |scene| scene.step_mut("a").unwrap().action = Action::Wait,
        |scene| scene.step_mut("a").unwrap().next = Some("c".into()),
        |scene| scene.start = Some("b".into()),
        |scene| _ = scene.steps.remove("d"),
    ];
    for is_placed in [false, true] {
        let mut scene: Scene = cuewire_shared::file::read(SCENE).unwrap();
        if is_placed {
            scene.layout = diagram::positions(&scene);
        }
        let mut model = Model::new(&scene);
        for (place, edit) in edits.iter().enumerate() {
            let old = scene.clone();
            edit(&mut scene);
            let is_patched = Model::new(&old).patch(&old, &scene).is_some();
            assert!(is_patched || place >= if is_placed { 6 } else { 1 }, "edit {place}");
            model.follow(&old, &scene);
            assert_eq!(model, Model::new(&scene), "edit {place}");
        }
    }
}
