//! The briefing sample, from its strings to a video in a language that it did not have.

use std::path::Path;

use cuewire_runtime::tooling::{self, CueSpan};
use cuewire_samples::Sample;

use crate::probe;
use crate::samples::{in_locale, record};
use crate::sandbox::{Ran, Sandbox, ms};

const FRAME_MS: f64 = 40.0;
const FRENCH: [(&str, &str); 11] = [
    ("cast:commander", "Commandante Okoro"),
    ("coffee.intro.caption", "[b]Opération Café Noir[/b]"),
    ("coffee.intro.line", "Asseyez-vous, pilotes. La station n’a plus de café."),
    ("coffee.pages.cargo.caption", "[b]Cargaison : 40 t de café[/b]"),
    (
        "coffee.pages.cargo.line",
        "Notre dernier cargo traverse la ceinture avec quarante tonnes de grains.",
    ),
    ("coffee.pages.raiders.caption", "[b]Pillards : armés et fatigués[/b]"),
    ("coffee.pages.raiders.line", "Des pillards voudront le prendre. Découragez-les."),
    ("coffee.pages.home.caption", "[b]Ne pas renverser[/b]"),
    ("coffee.pages.home.line", "Puis ramenez-le. En douceur."),
    ("coffee.outro.caption", "[b]Fin du briefing[/b]"),
    ("coffee.outro.line", "Échouez, et nous boirons tous du thé. Rompez."),
];

fn briefing_with_french() -> Sandbox {
    let files = Sample::named("briefing").unwrap().files().into_iter();
    let sandbox =
        files.fold(Sandbox::empty(), |to, (path, bytes)| to.file(path.to_str().unwrap(), bytes));
    let project = sandbox.read("project.ron").replace(r#"["en", "de"]"#, r#"["en", "de", "fr"]"#);
    sandbox.file("project.ron", project)
}

#[track_caller]
fn run(sandbox: &Sandbox, line: &str) -> Ran {
    let ran = sandbox.run(line);
    assert_eq!(ran.status, 0, "{line}: {}", ran.err);
    ran
}

/// Fills in the exported sheet, as a translator would.
fn translated(sheet: &str) -> String {
    let mut rows: Vec<Vec<_>> = sheet.lines().map(|row| row.split('\t').collect()).collect();
    let column = |name| rows[0].iter().position(|cell| cell.to_lowercase().contains(name)).unwrap();
    let (id, translation) = (column("id"), column("translation"));
    for (wanted, text) in FRENCH {
        let row = rows.iter_mut().find(|row| row[id].trim_matches('"') == wanted);
        row.unwrap_or_else(|| panic!("{wanted} was not exported"))[translation] = text;
    }
    rows.iter().map(|row| row.join("\t") + "\n").collect()
}

/// The codes in the fit report of the scene, in French.
fn misfits(sandbox: &Sandbox) -> Vec<String> {
    let report = run(sandbox, "fit @/scenes/coffee.ron --locale fr --json").json();
    let findings = report["scenes"][0]["findings"].as_array().unwrap();
    findings.iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
}

/// The millisecond at which the mix, music and all, is most like the clip.
fn heard_at(mix: &[f32], clip: &Path) -> usize {
    let clip = probe::peaks(clip, 0);
    let mean = clip.iter().sum::<f32>() / clip.len() as f32;
    // Every eighth value is enough, and keeps the search over the whole video quick.
    let likeness = |window: &[f32]| -> f32 {
        (0..clip.len()).step_by(8).map(|at| window[at] * (clip[at] - mean)).sum()
    };
    let scores = mix.windows(clip.len()).map(likeness).enumerate();
    scores.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn the_briefing_is_translated_voiced_retimed_and_rendered() {
    let sandbox = briefing_with_french();
    run(&sandbox, "strings export @ --locale fr -o @/out/fr.tsv");
    let sheet = translated(&sandbox.read("out/fr.tsv"));
    let sandbox = sandbox.file("out/fr.tsv", sheet);
    run(&sandbox, "strings import @ @/out/fr.tsv --locale fr --deny-warnings");
    assert_eq!(misfits(&sandbox), ["missing-voice"; 5]);

    let take = || record(&sandbox.path(""), &in_locale("coffee", "fr"));
    let unvoiced = take();
    let made = run(&sandbox, "voice scratch @ --locale fr --json").json();
    assert_eq!(made["made"].as_array().unwrap().len(), 5);
    assert_eq!(misfits(&sandbox), [""; 0]);
    run(&sandbox, "check @").assert_says(&["scratch-voice"]);

    let voiced = take();
    assert_ne!(voiced.length, unvoiced.length);
    let lines: Vec<_> = voiced.cues.iter().filter(|cue| cue.text.is_some()).collect();
    let french = FRENCH.iter().filter(|(id, _)| id.ends_with(".line")).map(|(_, text)| *text);
    assert!(lines.iter().map(|line| line.text.as_deref().unwrap()).eq(french));
    let clip = |line: &CueSpan| sandbox.path(line.clip.as_ref().unwrap());
    for line in &lines {
        assert!(clip(line).starts_with(sandbox.path("locales/fr")));
        assert_eq!(line.end - line.start, tooling::measure(&clip(line)).unwrap());
        let flight = line.step.replace(".line", ".fly");
        assert_eq!(voiced.cues.iter().find(|cue| *cue.step == *flight).unwrap().end, line.end);
    }

    run(&sandbox, "render @ --locale fr --width 64 --fps 25 -o @/out/fr.mp4");
    let video = sandbox.path("out/fr.mp4");
    let timeline = run(&sandbox, "timeline @ --locale fr --json").json();
    let length = timeline["length_ms"].as_f64().unwrap();
    assert!((probe::length_ms(&video) - length).abs() <= FRAME_MS);
    assert_eq!(probe::frames(&video).len(), (length / FRAME_MS).ceil() as usize);
    let mix = probe::peaks(&video, 0);
    for line in &lines {
        let late = ms(heard_at(&mix, &clip(line)) as i64) - line.start;
        assert!(late.as_secs_f64().abs() * 1000.0 <= FRAME_MS, "{} is {late} late", line.step);
    }
}
