//! Scripts as writers lay them out: blank lines, indents, and several things on one line.

use super::*;

/// What plays when each choice takes its first option, and the lines that are warned of.
fn played(body: &str) -> (String, Vec<usize>) {
    let imported = import(&start(body));
    let said = transcript(&story(&imported), Setup::new(), &[1; 4]).join(" ");
    let said = said.replace("line: ", "").replace("option: ", "").replace(" select: 1", "?");
    (said, imported.diagnostics.iter().filter_map(|found| found.line).collect())
}

#[test]
fn blank_lines_and_indents_group_options_as_in_yarn_and_a_surprise_is_told() {
    for (body, said, warned) in [
        ("-> A\n    a\n    \n-> B\n    b", "A B? a", &[][..]),
        ("-> A\n    a\n    \n    more\n-> B", "A B? a more", &[]),
        ("-> A\n    a\n// Or:\n-> B", "A B? a", &[]),
        ("  -> A\n-> B", "A B?", &[]),
        ("-> A\n    a\n\nafter", "A? a after", &[]),
        ("-> A\n  -> A1\n    a\n  \n  -> A2\n-> B", "A B? A1 A2? a", &[]),
        ("-> A\n  <<if true>>\n    a\n\n    b\n  <<endif>>\n-> B", "A B? a b", &[]),
        ("-> A\n    a\n\n-> B\n    b", "A? a B? b", &[5]),
        ("-> A\n\n-> B", "A? B?", &[4]),
        ("-> A\n    a\n\n    more\n-> B\n    b", "A? a more B? b", &[5]),
        ("-> A\n    a\n// b\n    more\n-> B", "A? a more B?", &[5]),
        ("-> A\n    a\n  less\n-> B", "A? a less B?", &[5]),
    ] {
        assert_eq!(played(body), (said.to_owned(), warned.to_vec()), "{body}");
    }
}

#[test]
fn a_command_may_begin_like_one_of_yarns() {
    for command in
        ["stop music", "return sword", "once more", "endonce x", "detour to town", "stop()"]
    {
        let (said, warned) = played(&format!("<<{command}>>\nAfter"));
        assert_eq!((said, warned), (format!("command: {command} After"), vec![]));
    }
    assert_eq!(played("Before\n<< stop >>\n").0, "Before");
}

#[test]
fn what_follows_a_command_on_its_line_plays_too() {
    for (body, said, warned) in [
        ("<<wave>>>\nHi", "command: wave Hi", &[3][..]),
        ("Hi <<if true>>> #a", "Hi", &[3]),
        ("<<wave>> Mae: Hi #line:a", "command: wave Mae: Hi", &[3]),
        ("<<wave>><<bow>> // Both.", "command: wave command: bow", &[]),
    ] {
        assert_eq!(played(body), (said.to_owned(), warned.to_vec()), "{body}");
    }
}
