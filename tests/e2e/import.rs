//! How `import` meets a project.

use crate::playbook::GATE;
use crate::sandbox::{Sandbox, cuewire};

const YARN: &str =
    "title: Start\n---\n<<declare $gold = 5>>\nAnn: I have {$gold}.\n<<wave>>\n===\n";

#[test]
fn both_kinds_make_one_new_project() {
    let sandbox = Sandbox::empty().file("in/a.yarn", YARN).file("in/sub/gate.YML", GATE);
    let ran = sandbox.run("import @/in @/in/a.yarn -o @/game");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let project = sandbox.read("game/project.ron");
    for part in
        ["name: \"game\"", "first_scene", "\"Guard (2)\"", "\"gold\": 5", "OpenGate", "wave"]
    {
        assert!(project.contains(part), "{part} in {project}");
    }
    assert!(sandbox.run("play @/game --json").out.contains("I have 5."));
    assert!(sandbox.read("game/scenes/gate.ron").contains("layout"));
    assert_eq!(sandbox.run("fmt @/game --check").status, 0);
    assert_eq!(sandbox.run("check @/game --deny-warnings").status, 0);
}

#[test]
fn what_the_project_has_is_kept() {
    let fields = "// Ours.\ncast: {\"Bryn\": (color: \"#ff0000\")}, variables: {\"gold\": 9}, \
                  stage: (unit: 32, speed: 1)";
    let sandbox = Sandbox::project(fields).main("", "\"a\": (action: Wait)");
    let sandbox = sandbox.file("gate.yaml", GATE).file("a.yarn", YARN);
    let ran = sandbox.run("import @/gate.yaml @/a.yarn -o @");
    ran.assert_says(&["keeps the project's starting value, 9", "a.yarn:3"]);
    let project = sandbox.read("project.ron");
    for part in ["// Ours.", "#ff0000", "\"gold\": 9", "first_scene: \"main\"", "Mira"] {
        assert!(project.contains(part), "{part} in {project}");
    }
    assert!(sandbox.cues("--scene gate").contains("move_bryn_guard_2_2 0-6000"));
}

#[test]
fn scenes_that_declare_nothing_go_on_working() {
    let steps = r#""a": (action: Say(who: "zed", text: "Hi"), next: "b"),
        "b": (action: Call(name: "give", args: ["1"]))"#;
    let sandbox = Sandbox::steps(steps).file("gate.yaml", GATE);
    sandbox.run("import @/gate.yaml -o @").assert_says(&["list of calls stays empty"]);
    assert_eq!(sandbox.check().findings(), [""; 0]);
    assert!(["zed", "Mira"].iter().all(|who| sandbox.read("project.ron").contains(who)));
}

#[test]
fn a_clash_of_types_refuses_everything() {
    let sandbox = Sandbox::project("variables: {\"gold\": \"much\"}").file("a.yarn", YARN);
    let (sandbox, before) = (sandbox.file("gate.yaml", GATE), "\"much\"})");
    let ran = sandbox.run("import @/gate.yaml @/a.yarn -o @");
    ran.assert_says(&["`gold` is a number here", "a.yarn:3", "Nothing was imported"]);
    assert!(ran.status == 1 && !sandbox.path("scenes").exists());
    assert!(sandbox.read("project.ron").ends_with(before));
}

#[test]
fn a_scene_is_replaced_only_when_asked() {
    for sandbox in [Sandbox::project(""), Sandbox::empty()] {
        let sandbox = sandbox.file("scenes/main.ron", "half written").file("main.yaml", GATE);
        sandbox.run("import @/main.yaml -o @").assert_says(&["--overwrite"]);
        assert_eq!(sandbox.read("scenes/main.ron"), "half written");
        assert_eq!(sandbox.run("import @/main.yaml -o @ --overwrite").status, 0);
        assert!(sandbox.read("scenes/main.ron").contains("OpenGate"));
    }
}

#[test]
fn scenes_never_share_a_file_or_leave_the_project() {
    let sandbox = ["a/x.yaml", "b/x.yaml", "c/X.yaml", "d/...yaml", "d/.. $1.yml.txt"]
        .into_iter()
        .fold(Sandbox::empty(), |sandbox, file| sandbox.file(file, GATE));
    sandbox.run("import @/a @/b -o @/p --overwrite").assert_says(&["two of the scripts"]);
    sandbox.run("import @/a @/c -o @/p --overwrite").assert_says(&["share one file"]);
    sandbox
        .run("import @/a @/none.yaml @/a.png -o @/p")
        .assert_says(&["none.yaml", "not a script"]);
    assert!(!sandbox.path("p").exists());
    let [a, b, p] = ["d/...yaml", "d/.. $1.yml.txt", "p"].map(|path| sandbox.path(path));
    assert_eq!(cuewire(["import".into(), a, b, "-o".into(), p]).status, 0);
    let files = cuewire_runtime::tooling::files_under(&sandbox.path("p"));
    assert_eq!(files, ["project.ron", "scenes/1.ron", "scenes/playbook.ron"]);
}

#[test]
fn a_write_that_fails_is_taken_back() {
    let sandbox =
        Sandbox::steps("\"a\": (action: Wait)").file("main.yaml", GATE).file("b.yaml", GATE);
    let before = sandbox.read("scenes/main.ron");
    let mut permissions = sandbox.path("project.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("project.ron"), permissions).unwrap();
    sandbox.run("import @/main.yaml @/b.yaml -o @ --overwrite").assert_says(&["read-only"]);
    assert_eq!(sandbox.read("scenes/main.ron"), before);
    assert!(!sandbox.path("scenes/b.ron").exists());
}
