//! Looks at a whole merge before git commits it.
//!
//! git calls no driver for a file that only one side changed, so a hook runs this. A hook cannot
//! change what is about to be committed: it can only stop, with the changes ready for next time.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use cuewire_runtime::tooling::{AssetCache, written_paths};
use cuewire_shared::asset_path::{AssetKind, PROJECT_FILE};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Bundle;

use super::Git;
use super::history::{History, Incoming};
use crate::files::disk::write_atomically;
use crate::files::documents::DocKey;
use crate::merge::compile_errors::Checker;
use crate::merge::projects::ProjectMerge;
use crate::merge::versions::Versions;
use crate::merge::{Marked, Side, files};

/// Says which merge was stopped last, so that the next try to commit it goes through.
const STOPPED: &str = "CUEWIRE_STOPPED";
const REBASE_PLAN: &str = "rebase-merge/git-rebase-todo";
const NOT_STAGED: [&str; 2] = ["git cannot take the file in", "add it with git yourself"];

/// Why the merge should not be committed as git made it. Files count from the repository's top.
#[derive(Default)]
pub struct Stop {
    /// The files in which a rename has been followed, and that has been staged.
    pub followed: Vec<String>,
    /// The files that now hold a conflict.
    pub marked: Vec<String>,
    pub errors: Vec<String>,
    /// What goes on from here.
    pub commands: &'static str,
}

/// `None` if no merge is under way in the repository around `folder`, or if it can be committed.
pub fn finish(folder: &Path) -> Outcome<Option<Stop>> {
    let Some(top) = Git(folder).ask(&["rev-parse", "--show-toplevel"]) else { return Ok(None) };
    let git = Git(Path::new(&top));
    let Some(((incoming, attempt), stopped)) = under_way(git).zip(git.path(STOPPED)) else {
        return Ok(None);
    };
    if super::heads_being_merged().is_empty() && git.read(STOPPED).as_ref() == Some(&attempt) {
        drop(std::fs::remove_file(stopped));
        return pick_only_once(git, &incoming).map(|()| None);
    }
    let unresolved = ["the merge still has conflicts", "resolve them, and mark them so in git"];
    let tree =
        String::from_utf8_lossy(&git.run(&["write-tree"], &[], unresolved)?).trim().to_owned();
    // Noted first, so that not even a failure here keeps anyone from committing.
    write_atomically(&stopped, attempt.as_bytes())?;
    let mut stop = Stop::default();
    for root in project_folders(git).unwrap_or_default() {
        finish_project(git, root, &incoming, &tree, &mut stop)?;
    }
    if stop.followed.is_empty() && stop.marked.is_empty() && stop.errors.is_empty() {
        drop(std::fs::remove_file(stopped));
        return Ok(None);
    }
    stop.commands = match incoming.since {
        Some(_) if git.read(REBASE_PLAN).is_some() => {
            "`git commit --no-edit`, then `git rebase --continue`"
        }
        Some(_) => "`git cherry-pick --continue`",
        None => "`git commit`",
    };
    Ok(Some(stop))
}

/// What is being merged, and a text that tells this try at it from one that was called off.
fn under_way(git: Git<'_>) -> Option<(Incoming, String)> {
    let merged = |commit: &str| {
        super::is_id(commit).then(|| Incoming { commit: commit.to_owned(), since: None })
    };
    let (incoming, written_at_start) = if let Some(heads) = git.read("MERGE_HEAD") {
        (merged(heads.trim())?, "AUTO_MERGE")
    } else if let Some(picked) = git.commit("CHERRY_PICK_HEAD") {
        (Incoming::picked(&picked), "MERGE_MSG")
    } else {
        let squashed = git.read("SQUASH_MSG")?;
        (merged(squashed.lines().find_map(|line| line.strip_prefix("commit "))?)?, "SQUASH_MSG")
    };
    let started = git.path(written_at_start)?.metadata().and_then(|file| file.modified()).ok();
    let attempt = format!("{} {} {started:?}\n", git.commit("HEAD")?, incoming.commit);
    Some((incoming, attempt))
}

/// A rebase whose hook stops it plans the same commit again, though it is being committed now.
fn pick_only_once(git: Git<'_>, incoming: &Incoming) -> Outcome<()> {
    let (Some(path), Some(todo)) =
        (git.path(REBASE_PLAN), git.path(REBASE_PLAN).and_then(|path| std::fs::read(path).ok()))
    else {
        return Ok(());
    };
    let first = todo.split_inclusive(|byte| *byte == b'\n').next().unwrap_or_default();
    let is_again =
        String::from_utf8_lossy(first).split_whitespace().nth(1) == Some(&incoming.commit);
    if is_again { write_atomically(&path, &todo[first.len()..]) } else { Ok(()) }
}

/// The folders of the projects that merge with this program.
fn project_folders(git: Git<'_>) -> Option<Vec<String>> {
    let files =
        git.ask_with(&["ls-files", "-z", "--", &format!(":(glob)**/{PROJECT_FILE}")], &[])?;
    let answers = git.ask_with(&["check-attr", "-z", "--stdin", "merge"], &files)?;
    let answers = String::from_utf8_lossy(&answers);
    let words: Vec<_> = answers.split('\0').collect();
    let ours = words.as_chunks().0.iter().filter(|[_, _, driver]| *driver == "cuewire");
    Some(ours.filter_map(|[file, ..]| file.strip_suffix(PROJECT_FILE)).map(str::to_owned).collect())
}

fn finish_project(
    git: Git<'_>,
    root: String,
    incoming: &Incoming,
    tree: &str,
    stop: &mut Stop,
) -> Outcome<()> {
    let (folder, mut history) = (git.0.join(&root), History::new(git, root));
    let mut read = || {
        let (mut staged, files) = (history.tree(tree)?, history.files.clone());
        let versions = history.versions(incoming)?;
        history.drop_unreadable(&mut staged)?;
        Some((staged, files, versions))
    };
    let Some((mut staged, paths, mut versions)) = read() else { return Ok(()) };
    if versions.sides.contains(&staged) {
        return Ok(());
    }
    add_sheets(&folder, &mut staged, &mut versions.sides);
    // A file with edits that are not staged is someone's work, and stays as it is.
    let edited = git.ask(&["diff", "--name-only", "-z"]).unwrap_or_default();
    let is_free =
        |key: &DocKey| paths.get(key).is_some_and(|path| edited.split('\0').all(|e| e != path));
    let open: BTreeSet<_> = DocKey::differing(&versions.sides[0], &versions.sides[1])
        .into_iter()
        .filter(is_free)
        .collect();
    let combine = |renamed: &Versions| {
        let followed = follow(&staged, &open, &versions.sides, &renamed.sides);
        Ok([followed.clone(), followed])
    };
    let merge = ProjectMerge::new(&versions, &open, &combine)?;
    for key in &open {
        let (path, [Some(ours), Some(theirs)]) =
            (&paths[key], merge.results.each_ref().map(|r| key.get(r)))
        else {
            continue;
        };
        if ours != theirs {
            mark(git, path, &merge.file(key)?.file)?;
            stop.marked.push(path.clone());
        } else if key.get(&staged).as_ref() != Some(&ours) {
            write_atomically(&git.0.join(path), files::readable_text(&ours)?.as_bytes())?;
            git.run(&["update-index", "--", path], &[], NOT_STAGED)?;
            stop.followed.push(path.clone());
        }
    }
    stop.errors.extend(
        merge.error_messages().iter().map(|error| format!("with both sides' changes {error}")),
    );
    Ok(())
}

/// A sheet's tags are poses, so sheets are the files that decide whether a scene compiles.
fn add_sheets(folder: &Path, staged: &mut Bundle, sides: &mut [Bundle; 2]) {
    let paths = sides.iter().flat_map(written_paths);
    let sheets = paths.filter(|path| AssetKind::of(path) == Some(AssetKind::Sheet)).collect();
    staged.assets = Arc::new(AssetCache::default().table(folder, &[], &sheets));
    sides.iter_mut().for_each(|side| side.assets = staged.assets.clone());
}

/// Puts each file that git took whole from one side as that side has it with all renames followed.
fn follow(
    staged: &Bundle,
    open: &BTreeSet<DocKey>,
    committed: &[Bundle; 2],
    renamed: &[Bundle; 2],
) -> Bundle {
    let mut followed = staged.clone();
    for key in open {
        let Some(doc) = key.get(staged) else { continue };
        // A scene may have had another name on that side.
        let is_from = |side: &Bundle| match key.get(side) {
            Some(own) => own == doc,
            None => DocKey::all(side).any(|other| other.get(side).as_ref() == Some(&doc)),
        };
        if let [ours, theirs] = committed.each_ref().map(is_from)
            && ours != theirs
            && let Some(own) = key.get(&renamed[usize::from(theirs)])
        {
            key.put(&mut followed, Some(own));
        }
    }
    // Whoever resolved a conflict may have kept the old name.
    let mut checker = Checker::new([]);
    let is_worse =
        followed != *staged && checker.errors(&followed).len() > checker.errors(staged).len();
    if is_worse { staged.clone() } else { followed }
}

/// Writes a file's conflict, and has git hold the file as unmerged.
fn mark(git: Git<'_>, path: &str, marked: &Marked) -> Outcome<()> {
    let mut entries = String::new();
    for (side, stage) in Side::BOTH.into_iter().zip([2, 3]) {
        let id = git.run(
            &["hash-object", "-w", "--stdin"],
            marked.keeping(|_| side).as_bytes(),
            NOT_STAGED,
        )?;
        entries += &format!("100644 {} {stage}\t{path}\0", String::from_utf8_lossy(&id).trim());
    }
    write_atomically(&git.0.join(path), marked.text().as_bytes())?;
    git.run(&["update-index", "--force-remove", "--", path], &[], NOT_STAGED)?;
    git.run(&["update-index", "-z", "--index-info"], entries.as_bytes(), NOT_STAGED).map(drop)
}
