//! Saving on another thread, while the artist and their team go on.

use cuewire_tools::jobs::Progress;
use cuewire_workbench::DocKey;

use crate::sandbox::Sandbox;
use crate::undo::{MAIN, open, set_length, teammate_changes};

#[test]
fn an_edit_made_while_a_save_is_prepared_is_saved_too() {
    let (project, mut bench) = open();
    set_length(&mut bench, "a", "3s");
    let prepared = bench.prepare_save()(&Default::default()).unwrap();
    set_length(&mut bench, "b", "4s");
    bench.save_prepared(prepared).unwrap();
    assert!(["\"3s\"", "\"4s\""].iter().all(|length| project.read(MAIN).contains(length)));
    assert!(bench.unsaved().is_empty());
}

#[test]
fn a_file_that_changes_while_a_save_is_prepared_is_not_written_over() {
    let (project, mut bench) = open();
    set_length(&mut bench, "a", "3s");
    let prepared = bench.prepare_save()(&Default::default()).unwrap();
    teammate_changes(&project, MAIN, "\"2s\"", "\"2500ms\"");
    bench.save_prepared(prepared).unwrap();
    assert!(["\"3s\"", "\"2500ms\""].iter().all(|length| project.read(MAIN).contains(length)));
}

#[test]
fn a_prepared_save_changes_no_file_until_it_is_made_and_leaves_none_if_it_is_dropped() {
    let (project, mut bench) = open();
    let files = || std::fs::read_dir(project.path("scenes")).unwrap().count();
    set_length(&mut bench, "a", "3s");
    let prepared = bench.prepare_save()(&Default::default()).unwrap();
    assert_eq!((files(), project.read(MAIN).contains("3s")), (3, false));
    drop(prepared);
    assert_eq!(files(), 2);
    let prepared = bench.prepare_save()(&Default::default()).unwrap();
    bench.save_prepared(prepared).unwrap();
    assert_eq!((files(), project.read(MAIN).contains("3s")), (2, true));
}

#[test]
fn preparing_a_save_does_not_bring_back_a_folder_that_was_moved() {
    let (project, mut bench) = open();
    set_length(&mut bench, "a", "3s");
    let (prepare, elsewhere) = (bench.prepare_save(), Sandbox::empty());
    std::fs::rename(project.path(""), elsewhere.path("moved")).unwrap();
    assert!(bench.save_prepared(prepare(&Default::default()).unwrap()).is_err());
    assert!(!project.path("").exists() && !bench.unsaved().is_empty());
}

#[test]
fn save_as_takes_along_what_is_done_while_it_runs() {
    let ((project, mut bench), elsewhere) = (open(), Sandbox::empty());
    set_length(&mut bench, "a", "3s");
    let saved = bench.begin_save_as(&elsewhere.path("")).unwrap()(&Default::default()).unwrap();
    set_length(&mut bench, "b", "4s");
    let project = project.wav("late.wav", 100);
    bench.reload();
    bench.finish_save_as(saved).unwrap();
    assert!(elsewhere.read(MAIN).contains("3s") && elsewhere.path("late.wav").exists());
    assert_eq!(bench.unsaved(), [DocKey::Scene("main".into())].into());
    bench.save().unwrap();
    assert!(elsewhere.read(MAIN).contains("4s") && !project.read(MAIN).contains("3s"));
}

#[test]
fn a_save_as_that_fails_or_is_cancelled_leaves_no_file() {
    for is_cancelled in [false, true] {
        let ((project, mut bench), elsewhere) = (open(), Sandbox::empty());
        let (_project, progress) = (project.wav("a.wav", 100), Progress::default());
        let save = bench.begin_save_as(&elsewhere.path("")).unwrap();
        match is_cancelled {
            true => progress.cancel(),
            false => std::fs::create_dir_all(elsewhere.path("project.ron/in the way")).unwrap(),
        }
        assert!(save(&progress).is_err());
        assert_eq!(elsewhere.path("").read_dir().unwrap().count(), usize::from(!is_cancelled));
    }
}

#[test]
fn a_copy_inside_the_project_does_not_copy_itself() {
    let (project, mut bench) = open();
    let saved = bench.begin_save_as(&project.path("copy")).unwrap()(&Progress::default()).unwrap();
    let project = project.wav("late.wav", 100);
    bench.reload();
    bench.finish_save_as(saved).unwrap();
    assert!(project.path("copy/late.wav").exists() && !project.path("copy/copy").exists());
}
