//! Actors, overlays, the camera and sounds, as a game's frame has them.

use cuewire_runtime::{Bus, Color, Drawable, Player, Point, Setup, Side, Space};

use crate::sandbox::{Playing, Sandbox, ms, rounded};

const ACTORS: &str =
    r#"actors: {"ann": (position: (0, 0)), "bo": (position: (0, 100))}, marks: {"door": (200, 0)}"#;

fn staged(steps: &str) -> Sandbox {
    Sandbox::project("").main(ACTORS, steps)
}

fn looks_at(player: &Player) -> (f64, f64) {
    let position = player.frame().camera().position;
    (rounded(position.x), rounded(position.y))
}

#[test]
fn an_actor_has_a_pivot_layer_facing_visibility_and_pose_that_place_changes() {
    let mut player = Sandbox::project("")
        .main(
            r#"actors: {"bo": (position: (1, 2), sprite: "bo.png", poses: {"sit": "sit.png"}, pivot: (0, 0.5), layer: 2)}"#,
            r#""a": (action: Place(actors: {"bo": (to: (5, 6), pose: "sit", facing: Left, visible: false, layer: -1)}), at: "1s")"#,
        )
        .pictures(&["bo.png", "sit.png"])
        .play();
    let bo = player.frame().actor("bo").unwrap();
    assert_eq!((bo.transform.pivot, bo.transform.layer), (Point::new(0.0, 0.5), 2));
    assert_eq!((bo.facing, bo.visible, bo.picture.unwrap().path), (Side::Right, true, "bo.png"));
    assert_eq!(player.at(1000).xy("bo"), (5.0, 6.0));
    let bo = player.frame().actor("bo").unwrap();
    assert_eq!((bo.facing, bo.visible, bo.picture.unwrap().path), (Side::Left, false, "sit.png"));
    assert_eq!(
        (bo.pose, bo.transform.layer, player.frame().drawables().count()),
        (Some("sit"), -1, 0)
    );
}

#[test]
fn drawing_is_by_layer_and_not_by_step_order() {
    let player = staged(
        r#""a": (action: Show(text: "x", layer: 5), sync: Async, next: "b"),
        "b": (action: Show(text: "x", space: Screen), sync: Async, next: "c"),
        "c": (action: Place(actors: {"ann": (layer: 1)}), next: "d"),
        "d": (action: Show(text: "x"), length: "1s"),"#,
    )
    .play();
    let names = player.frame().drawables().map(|drawable| match drawable {
        Drawable::Actor(actor) => actor.name,
        Drawable::Overlay(overlay) => overlay.step,
        _ => "",
    });
    assert_eq!(names.collect::<Vec<_>>(), ["d", "bo", "b", "ann", "a"]);
}

#[test]
fn several_actors_move_at_once_each_at_its_own_speed() {
    let sandbox = staged(
        r#""a": (action: Move(actors: {"ann": (to: "door"), "bo": (to: (-200, 100), speed: 400)}))"#,
    );
    assert_eq!(sandbox.cues(""), "a 0-2000");
    let mut player = sandbox.play();
    assert_eq!([player.at(250).xy("ann"), player.xy("bo")], [(25.0, 0.0), (-100.0, 100.0)]);
    assert_eq!([player.at(1000).xy("ann"), player.xy("bo")], [(100.0, 0.0), (-200.0, 100.0)]);
    assert_eq!(player.frame().actor("bo").unwrap().facing, Side::Left);
}

#[test]
fn a_move_has_waypoints_easing_a_hop_a_pose_and_a_z() {
    let moving = |journey: &str| {
        staged(&format!(r#""a": (action: Move(actors: {{"ann": ({journey})}}))"#)).play()
    };
    assert_eq!(moving("via: [(0, 100)], to: (100, 100)").at(1500).xy("ann"), (50.0, 100.0));
    assert_eq!(moving("to: (100, 0), ease: In").at(500).xy("ann"), (25.0, 0.0));
    let mut hopping = moving(r#"to: (100, 0), hop: 30, hops: 2, pose: "jump""#);
    assert_eq!(
        [hopping.at(250).xy("ann"), hopping.at(500).xy("ann")],
        [(25.0, -30.0), (50.0, 0.0)]
    );
    assert_eq!(hopping.frame().actor("ann").unwrap().pose, Some("jump"));
    assert_eq!(hopping.at(1000).frame().actor("ann").unwrap().pose, None);
    let mut rising = moving("to: (0, 60, 80)");
    assert_eq!(
        rising.at(500).frame().actor("ann").unwrap().transform.position,
        (0.0, 30.0, 40.0).into()
    );
}

#[test]
fn a_later_move_is_timed_from_the_last_target_but_drawn_from_where_the_actor_is() {
    let sandbox = staged(
        r#""a": (action: Move(actors: {"ann": (to: (200, 0))}), sync: For("1s"), next: "b"),
        "b": (action: Move(actors: {"ann": (to: (200, 100))})),"#,
    );
    assert_eq!(sandbox.cues(""), "a 0-2000, b 1000-2000");
    let mut player = sandbox.play();
    assert_eq!(
        [1000, 1500, 2000].map(|at| player.at(at).xy("ann")),
        [(100.0, 0.0), (150.0, 50.0), (200.0, 100.0)]
    );
}

#[test]
fn a_move_that_is_open_goes_at_its_own_pace_and_then_holds() {
    let mut player = staged(
        r#""a": (action: WaitFor(event: Click), next: "b"), "b": (action: Wait, length: "9s"),
        "walk": (action: Move(actors: {"ann": (to: "door")}), at: 0, until: "end:a"),"#,
    )
    .play();
    player.at(500).click();
    assert_eq!(player.at(3000).xy("ann"), (50.0, 0.0));
}

#[test]
fn the_game_may_move_marks_and_actors() {
    let sandbox = staged(
        r#""a": (action: Move(actors: {"ann": (to: "door")}), sync: Async, next: "b"),
        "b": (action: WaitFor(event: Arrived("ann")), next: "c"), "c": (action: Call(name: "knock")),"#,
    );
    let mut player = sandbox.play_with(Setup::new().mark("door", (50.0, 0.0)));
    assert_eq!(player.at(9000).news(), ["500 knock()", "500 finished"]);
    let mut player = sandbox.play_with(Setup::new().game_moves("ann"));
    assert_eq!(
        (player.at(5000).news(), player.xy("ann")),
        (vec!["0 move ann 200,0".into()], (0.0, 0.0))
    );
    player.place_actor("ann", (200.0, 0.0)).unwrap();
    player.arrived("ann");
    assert_eq!((player.news()[0].as_str(), player.xy("ann")), ("5000 knock()", (200.0, 0.0)));
}

#[test]
fn show_has_pictures_sequences_and_text_with_fades() {
    let mut player = Sandbox::steps(
        r#""a": (action: Show(image: "1.png", position: (3, 4), fade_in: "1s", fade_out: "2s"), length: "4s"),
        "b": (action: Show(frames: ["1.png", "2.png"], fps: 2), at: 0),
        "c": (action: Show(frames: ["1.png", "2.png"], fps: 2, looped: false), at: 0),
        "d": (action: Show(text: "Act {1 + 1}", space: Screen), at: 0),"#,
    )
    .pictures(&["1.png", "2.png"])
    .play();
    for (at, opacity, looping, held) in [
        (250, 0.25, "1.png", "1.png"),
        (1500, 1.0, "2.png", "2.png"),
        (3000, 0.5, "1.png", "2.png"),
    ] {
        let [a, b, c, d] = player.at(at).frame().overlays().collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert_eq!((a.transform.opacity, a.transform.position), (opacity, Point::new(3.0, 4.0)));
        assert_eq!([b, c].map(|overlay| overlay.picture.unwrap().path), [looping, held]);
        assert_eq!((d.text.unwrap().plain, d.transform.space), ("Act 2", Space::Screen));
    }
    // The open ones are the last picture, which holds.
    assert_eq!(player.at(9000).frame().overlays().count(), 3);
}

#[test]
fn the_camera_pans_and_zooms_the_world_but_not_the_screen() {
    let mut player =
        staged(r#""a": (action: Camera(to: (680, 270), zoom: 3, ease: Linear), length: "2s")"#)
            .play();
    let camera = player.at(1000).frame().camera();
    assert_eq!((looks_at(&player), camera.zoom), ((580.0, 270.0), 2.0));
    let point = Point::new(600.0, 270.0);
    assert_eq!(camera.to_screen(point, Space::World), Point::new(520.0, 270.0));
    assert_eq!(camera.to_screen(point, Space::Screen), point);
}

#[test]
fn the_camera_follows_an_actor() {
    let mut player = staged(
        r#""a": (action: Camera(follow: "ann"), next: "b"), "b": (action: Move(actors: {"ann": (to: "door")}))"#,
    )
    .play();
    assert_eq!(
        [0, 1000, 2500].map(|at| looks_at(player.at(at))),
        [(480.0, 270.0), (0.0, 0.0), (150.0, 0.0)]
    );
}

#[test]
fn a_shake_stays_within_its_strength_and_dies_down() {
    let mut player = staged(r#""a": (action: Camera(shake: 10))"#).play();
    let shakes: Vec<_> =
        (0..=100).map(|n| player.at(n * 10).frame().camera().shake.x.abs()).collect();
    assert!(shakes.iter().any(|x| *x > 5.0) && shakes.iter().all(|x| *x <= 10.0));
    assert_eq!((shakes[100], looks_at(&player)), (0.0, (480.0, 270.0)));
}

#[test]
fn the_camera_scrolls_an_actor_into_view_by_no_more_than_the_margin_needs() {
    let mut player = staged(r#""a": (action: Camera(into_view: "bo", margin: 50))"#).play();
    assert_eq!(looks_at(player.at(1000)), (430.0, 270.0));
}

#[test]
fn the_camera_keeps_each_speaker_in_frame_even_as_they_walk() {
    let mut player = staged(
        r#""a": (action: Camera(speaker: true, margin: 80), length: 0, next: "b"),
        "b": (action: Say(who: "bo", text: "x"), length: "1s", next: "c"),
        "c": (action: Say(who: "ann", text: "x"), length: "9s"),
        "off": (action: Move(actors: {"ann": (to: (-400, 0))}), at: "2s", length: "4s"),"#,
    )
    .play();
    assert_eq!(
        [500, 1500, 4000].map(|at| looks_at(player.at(at))),
        [(400.0, 270.0), (400.0, 190.0), (200.0, 190.0)]
    );
}

#[test]
fn keyframes_drive_the_transform_and_any_named_property() {
    let sandbox = staged(
        r#""a": (action: Animate(actor: "ann", keys: {
            "position": [(at: "2s", value: "door")],
            "rotation": [(at: "2s", value: 80, ease: In)],
            "scale": [(at: "2s", value: (3, 5))],
            "opacity": [(at: 0, value: 0), (at: "4s", value: 1)],
            "glow": [(at: "2s", value: 10)],
        })),
        "card": (action: Show(text: "x", position: (0, 0)), at: 0),
        "slide": (action: Animate(overlay: "card", keys: {"position": [(at: "2s", value: (10, 0))]}), at: 0),
        "fog": (action: Animate(keys: {"fog": [(at: "4s", value: 1)]}), at: 0, length: "2s"),"#,
    );
    let mut player = sandbox.play();
    let frame = player.at(1000).frame();
    let (ann, card) = (frame.actor("ann").unwrap(), frame.overlays().next().unwrap());
    let t = ann.transform;
    assert_eq!((t.position.x, t.rotation, t.scale, t.opacity), (100.0, 20.0, (2.0, 3.0), 0.25));
    assert_eq!((ann.properties.get("glow"), ann.properties.get("heat")), (Some(5.0), None));
    assert_eq!((card.transform.position.x, frame.property("fog")), (5.0, Some(0.5)));
    assert_eq!(player.at(9000).time(), ms(4000));
}

#[test]
fn an_animation_loops_until_a_later_one_takes_over_from_its_value() {
    let mut player = staged(
        r#""a": (action: Animate(actor: "ann", looped: true, keys: {"rotation": [(at: 0, value: 0), (at: "1s", value: 100)]}), length: "9s"),
        "b": (action: Animate(actor: "ann", keys: {"rotation": [(at: "1s", value: 0)]}), at: "2.5s"),"#,
    )
    .play();
    let rotations = [250, 1250, 2500, 3000, 5000]
        .map(|at| player.at(at).frame().actor("ann").unwrap().transform.rotation);
    assert_eq!(rotations, [25.0, 25.0, 50.0, 25.0, 0.0]);
}

#[test]
fn a_fade_and_a_letterbox_cover_the_screen() {
    let mut player = Sandbox::steps(
        r#""a": (action: Fade(color: "white"), next: "b"), "b": (action: Fade(to: 0), next: "c"),
        "c": (action: Fade(from: 1, to: 0)),
        "bars": (action: Letterbox(to: 0.2), at: 0, length: "2s"),"#,
    )
    .play();
    let half = |color: Color| Color { a: 128, ..color };
    assert_eq!((player.at(1000).frame().fade(), player.frame().letterbox()), (Color::WHITE, 0.1));
    assert_eq!(
        [1500, 2500].map(|at| player.at(at).frame().fade()),
        [half(Color::WHITE), half(Color::BLACK)]
    );
    assert_eq!((player.at(3000).frame().fade().a, player.frame().letterbox()), (0, 0.2));
}

#[test]
fn a_sound_has_a_volume_fades_a_loop_and_a_bus() {
    let mut player = Sandbox::steps(
        r#""a": (action: Sound(clip: "s.wav", looped: true, bus: Music, volume: 0.8, fade_in: "1s", fade_out: "1s"), length: "5s"),
        "b": (action: Sound(clip: "s.wav"), at: 0),
        "c": (action: Say(text: "x", voice: "s.wav"), at: 0),"#,
    )
    .wav("s.wav", 2000)
    .play();
    let mut heard = |at| {
        let mut sounds: Vec<_> = player.at(at).frame().sounds().collect();
        sounds.sort_by_key(|sound| sound.step);
        sounds.iter().map(|s| (s.bus, s.offset.as_millis(), rounded(s.volume))).collect::<Vec<_>>()
    };
    assert_eq!(
        heard(500),
        [(Bus::Music, 500, 0.4), (Bus::Effects, 500, 1.0), (Bus::Voice, 500, 1.0)]
    );
    assert_eq!(heard(2500), [(Bus::Music, 500, 0.8)]);
    assert_eq!(heard(4750), [(Bus::Music, 750, 0.2)]);
    assert_eq!(heard(5000), []);
}

#[test]
fn a_stage_on_a_grid_works_in_cells() {
    let sandbox = Sandbox::project("stage: (size: (320, 160), unit: 32, speed: 2)")
        .main(ACTORS, r#""a": (action: Move(actors: {"ann": (to: (3, 4))}))"#);
    assert_eq!(sandbox.cues(""), "a 0-2500");
    let camera = sandbox.play().frame().camera();
    assert_eq!(camera.screen, (320, 160));
    assert_eq!(camera.to_screen(Point::new(3.0, 4.0), Space::World), Point::new(96.0, 128.0));
    assert_eq!(camera.to_world(Point::new(96.0, 128.0)), Point::new(3.0, 4.0));
}
