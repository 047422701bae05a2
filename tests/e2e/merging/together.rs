//! Edits that touch nowhere, and still bear on each other.

use super::*;

const DELETE_C: Edits<'_> = &[(C, ""), (r#", next: "c""#, ""), (r#", "c": (9, 9)"#, "")];

#[test]
fn a_conflict_over_an_error_holds_no_more_than_it_must() {
    let until = (r#""c": (action"#, r#""c": (until: "end:a", action"#);
    let base = edited(BASE, &[(r#", length: "1s""#, "")]);
    let ours = [("Wait", r#"Wait, length: "2s""#), ("One.", "Two.")];
    let theirs = [until, ("action: Wait", r#"note: "Theirs.", action: Wait"#)];
    let merged = merge(&base, &edited(&base, &ours), &edited(&base, &theirs)).unwrap();
    assert_eq!(subjects(&merged), ["step `c`"]);
    let kept = Side::BOTH.map(|side| merged.file.keeping(|_| side));
    assert_eq!(
        kept,
        [ours[0], until].map(|own| canonical(&edited(&base, &[own, ours[1], theirs[1]])))
    );
}

#[test]
fn a_deleted_step_that_the_other_side_needs_comes_back_wired() {
    let needs_c = [("steps: {", r#"timings: {"t": (base: "end:c")}, steps: {"#)];
    let merged = merged(DELETE_C, &needs_c);
    assert_eq!(subjects(&merged), ["step `b`", "step `c`", "timing `t`"]);
    assert_eq!(canonical(&merged.file.keeping(|_| Side::Ours)), canonical(&edited(BASE, DELETE_C)));
    let theirs = edited(BASE, &[needs_c[0], DELETE_C[2]]);
    assert_eq!(canonical(&merged.file.keeping(|_| Side::Theirs)), canonical(&theirs));
}

#[test]
fn an_error_that_one_side_had_already_is_no_conflict() {
    combines(&[(r#"next: "c""#, r#"next: "nowhere""#)], &[("One.", "Two.")]);
}

#[test]
fn another_step_in_the_place_of_one_is_no_rename() {
    let replaced = [(C, r#""z": (action: Fade()),"#), (r#""c""#, r#""z""#)];
    assert!(subjects(&merged(&replaced, &[("1s", "2s")])).contains(&"step `c`".to_owned()));
}

#[test]
fn another_flag_in_the_place_of_one_is_no_rename() {
    let project = |flag: &str, triggers: &[&str]| {
        let triggers = triggers.iter().map(|name| {
            format!(r#""on_{name}": (scene: "s", when: "{}"),"#, name.trim_end_matches('2'))
        });
        format!(
            r#"Project(variables: {{"{flag}": false}}, triggers: {{{}}})"#,
            triggers.collect::<String>()
        )
    };
    let merged =
        merge(&project("a", &["a"]), &project("b", &["b"]), &project("a", &["a", "a2"])).unwrap();
    assert_eq!(subjects(&merged), ["variable `a`", "trigger `on_a2`"]);
}

#[test]
fn a_base_with_marks_is_disputed_only_there() {
    let text = |words: &str| format!(r#"Say(who: "voss", text: "{words}")"#);
    let marks = format!("\n<<<<<<< ours\n{}\n=======\n{}\n>>>>>>> theirs\n", text("X"), text("Y"));
    let base = BASE.replace(&text("One."), &marks);
    let (x, y) = (BASE.replace("One.", "X"), BASE.replace("One.", "Y"));
    assert_eq!(subjects(&merge(&base, &x, &y).unwrap()), ["step `a`"]);
    let longer = x.replace("1s", "2s");
    assert_eq!(merge(&base, &x, &longer).unwrap().file.text(), canonical(&longer));
}

#[test]
fn comments_of_both_sides_stay_where_they_were_put() {
    let ours =
        [("options: [", "options: [(text: \"Maybe\"), // New.\n"), ("(0, 0))", "(/* x */ 0, 0))")];
    let theirs = [
        (NO, "\n// Rude.\n(text: \"No\")"),
        (r#"length: "1s""#, "length: \"1s\",\n// Why.\nsync: Wait"),
        ("(9, 9)})", "(9, 9)})\n// End."),
    ];
    combines(&ours, &theirs);
}

#[test]
fn comments_around_a_conflict_stay_outside_its_marks() {
    let commented = edited(
        BASE,
        &[(C, &format!("{C} /* two\nlines */\n// Last.")), ("(9, 9)})", "(9, 9)})\n// End.")],
    );
    let [ours, theirs] = ["2s", "3s"].map(|length| commented.replace("1s", length));
    let merged = merge(&commented, &ours, &theirs).unwrap();
    assert_eq!(subjects(&merged), ["step `c`"]);
    assert_eq!(
        Side::BOTH.map(|side| merged.file.keeping(|_| side)),
        [&ours, &theirs].map(|s| canonical(s))
    );
}

#[test]
fn a_file_in_a_project_is_compiled_with_that_project() {
    let scene = |template: &str, time: &str| {
        format!(
            r#"Scene(start: "a", steps: {{"a": (action: Use(scene: "{template}"))}}, timings: {{"t": (base: "{time}")}})"#
        )
    };
    let sandbox = crate::sandbox::Sandbox::project("")
        .scene(
            "part",
            "",
            r#""a": (action: Wait, length: 1), "x": (action: Wait, at: 0, length: 1)"#,
        )
        .scene("other", "", r#""a": (action: Wait, length: 1)"#)
        .file("base.ron", scene("part", "1s"))
        .file("scenes/main.ron", scene("part", "end:a.x"))
        .file("theirs.ron", scene("other", "1s"));
    let ran = sandbox.run("merge @/base.ron @/scenes/main.ron @/theirs.ron");
    assert_eq!(ran.status, 1);
    ran.assert_says(&["a.x"]);
}
