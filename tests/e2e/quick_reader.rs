//! The quick reader takes what Cuewire writes, and never reads a file otherwise than ron does.

use std::path::Path;

use cuewire_runtime::tooling::files_under;
use cuewire_shared::doc::{Bundle, Project, Scene, Strings};
use cuewire_shared::file;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Between them they use every field of the format.
fn files() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1");
    let names = files_under(&root).into_iter().filter(|name| name.ends_with(".ron"));
    names.map(|name| std::fs::read_to_string(root.join(name)).unwrap()).collect()
}

/// `None` if the quick reader leaves the text to ron.
fn agree(text: &str) -> Option<bool> {
    match file::root_name(text) {
        Some("Project") => file::readers_agree::<Project>(text),
        Some("Strings") => file::readers_agree::<Strings>(text),
        Some("Bundle") => file::readers_agree::<Bundle>(text),
        _ => file::readers_agree::<Scene>(text),
    }
}

#[test]
fn it_takes_a_bundle_with_every_field() {
    let bundle = files().into_iter().find(|text| file::root_name(text) == Some("Bundle")).unwrap();
    assert_eq!(agree(&bundle), Some(true));
}

#[test]
fn every_small_slip_is_read_alike_or_left_to_ron() {
    let scene = r#"Scene(version: 1, params: {"a": -1.5, "b": true}, marks: {"m": (1, 2.25)}, steps: {
        "a": (action: Say(text: "x\"y\n", side: Left), sync: For("1s"), length: 20, tags: ["t"]), // c
        "b": (action: Camera(to: (3, -4), zoom: 2)), "c": (action: WaitFor(event: Click))})"#;
    assert_eq!(agree(scene), Some(true));
    let slips = [
        "", ",", "(", ")", "()", "-", "0", ".", "e", "_", "\"", "\\", "/", "//", " ", "é", ":",
        "x", "r#",
    ];
    for (at, slip) in (0..scene.len()).flat_map(|at| slips.map(|slip| (at, slip))) {
        for after in [at, at + 1] {
            let text = format!("{}{slip}{}", &scene[..at], &scene[after..]);
            assert_ne!(file::readers_agree::<Scene>(&text), Some(false), "{text}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_file_with_a_piece_cut_out_is_read_alike_or_left_to_ron(at: usize, length in 1..40_usize) {
        for file in files() {
            let at = at % file.len();
            let text = format!("{}{}", file.get(..at).unwrap_or(&file), file.get(at + length..).unwrap_or(""));
            prop_assert_ne!(agree(&text), Some(false), "{}", text);
        }
    }
}
