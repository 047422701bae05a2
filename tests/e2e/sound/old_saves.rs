//! Games that the first release saved, when it gave their clips other lengths.

use cuewire_runtime::{Player, Restored, Setup};

use super::made::Studio;
use crate::sandbox::{Playing, Sandbox, ms};

/// Half-way through a joined MP3, of which it saw only the first second.
const IN_THE_MP3: &str = r#"cuewire-save 1 7353655186cb85f6
(place:(scene:(name:"main"),step:Some("main.a"),elapsed:500000,span:Some(1000000),time:500000,text_locale:"en",voice_locale:"en",memory:(variables:{"gold":1.0})),beginning:(scene:(name:"main")))
(scenes:[((0),"main",12421829853239698030)],epoch:(jumps:0,kept:None),clock:(paused:false,speed:1.0,carry:0.0),details:[],state:Journal((inputs:[],results:[])))
"#;
/// 260 ms into an Ogg file that lasts 250.
const PAST_THE_OGG: &str = r#"cuewire-save 1 a8462d561a0a35b4
(place:(scene:(name:"main"),step:Some("main.b"),elapsed:260000,span:Some(268481),time:1260000,text_locale:"en",voice_locale:"en",memory:(variables:{"gold":1.0})),beginning:(scene:(name:"main")))
(scenes:[((0),"main",12421829853239698030)],epoch:(jumps:0,kept:None),clock:(paused:false,speed:1.0,carry:0.0),details:[],state:Journal((inputs:[],results:[])))
"#;

#[test]
fn a_save_resumes_at_the_same_share_of_a_clip_whose_length_was_mended() {
    let studio = Studio::new();
    let scene = r#"Scene(start: "pay", steps: {
        "pay": (action: Set(values: {"gold": "gold + 1"}), next: "a"),
        "a": (action: Sound(clip: "a.mp3"), next: "b"),
        "b": (action: Sound(clip: "b.ogg"), next: "c"),
        "c": (action: Wait, length: "1s")})"#;
    let story = Sandbox::project(r#"variables: {"gold": 0}"#)
        .file("scenes/main.ron", scene)
        .file("a.mp3", studio.encoded(1.0, "a.mp3").repeat(2))
        .file("b.ogg", studio.encoded(0.25, "-c:a libvorbis a.ogg"))
        .story();
    for (save, clip, offsets) in
        [(IN_THE_MP3, "a.mp3", ms(1000)..ms(1050)), (PAST_THE_OGG, "b.ogg", ms(240)..ms(245))]
    {
        let (mut player, how) =
            Player::restore(&story, &save.parse().unwrap(), Setup::new()).unwrap();
        assert!(matches!(how, Restored::Resumed { .. }), "{how:?}");
        let sound = player.frame().sounds().next().unwrap();
        assert!(sound.clip == clip && offsets.contains(&sound.offset), "{sound:?}");
        assert_eq!(player.at(9000).variable("gold"), Some(&1.into()));
        assert!(player.is_finished());
    }
}
