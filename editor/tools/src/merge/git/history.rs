//! A project as git has it in the commits that are being merged.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::asset_path::PROJECT_FILE;
use cuewire_shared::doc::Bundle;
use cuewire_shared::file;

use super::Git;
use crate::files::documents::{Doc, DocKey};
use crate::merge::versions::Versions;
use crate::merge::{files, projects, renames};

/// How far criss-crosses within criss-crosses are followed.
const DEEPEST: usize = 6;

/// What is being merged into `HEAD`.
pub(super) struct Incoming {
    pub commit: String,
    /// What its changes count from, when it is picked or reverted rather than merged.
    pub since: Option<String>,
}

impl Incoming {
    pub fn picked(commit: &str) -> Self {
        Self { commit: commit.to_owned(), since: Some(format!("{commit}^")) }
    }
}

pub(super) struct History<'a> {
    git: Git<'a>,
    /// The project's folder from the top of the repository: empty, or with a `/` at its end.
    root: String,
    /// By the blob's id, so that a file that did not change is read once, and compares at once.
    docs: BTreeMap<(DocKey, String), Option<Doc>>,
    /// Each document's file, in the tree that was read last.
    pub files: BTreeMap<DocKey, String>,
    /// Whether the sides have several latest ancestors.
    pub is_criss_cross: bool,
}

impl<'a> History<'a> {
    pub fn new(git: Git<'a>, root: String) -> Self {
        Self { git, root, docs: BTreeMap::new(), files: BTreeMap::new(), is_criss_cross: false }
    }

    pub fn versions(&mut self, incoming: &Incoming) -> Option<Versions> {
        let mut sides = [self.tree("HEAD")?, self.tree(&incoming.commit)?];
        let mut bases = match &incoming.since {
            Some(since) => self.tree(since).map(|base| [base.clone(), base])?,
            None => self.base(&["HEAD", &incoming.commit], 0)?,
        };
        sides.iter_mut().chain(&mut bases).try_for_each(|bundle| self.drop_unreadable(bundle))?;
        Some(Versions::new(bases, sides))
    }

    /// A file that cannot be read in one version would pass for deleted, so none has it.
    pub fn drop_unreadable(&self, bundle: &mut Bundle) -> Option<()> {
        let unreadable: BTreeSet<_> =
            self.docs.iter().filter(|(_, doc)| doc.is_none()).map(|((key, _), _)| key).collect();
        unreadable.iter().for_each(|key| key.put(bundle, None));
        (!unreadable.contains(&DocKey::Project)).then_some(())
    }

    /// What the first commit and the others last had in common. Several ancestors are merged, as
    /// git does, which gives two bases where they conflict.
    fn base(&mut self, commits: &[&str], depth: usize) -> Option<[Bundle; 2]> {
        let ancestors = self.git.ask(&[&["merge-base", "--all"], commits].concat())?;
        let ancestors: Vec<_> = ancestors.lines().rev().collect();
        let mut bases = self.tree(ancestors.first()?).map(|base| [base.clone(), base])?;
        for index in (1..ancestors.len()).filter(|_| depth < DEEPEST) {
            self.is_criss_cross = true;
            let next = self.tree(ancestors[index])?;
            let earlier =
                self.base(&[&[ancestors[index]], &ancestors[..index]].concat(), depth + 1);
            for (winner, base) in bases.iter_mut().enumerate() {
                let mut versions = Versions::new(
                    earlier.clone().unwrap_or_default(),
                    [base.clone(), next.clone()],
                );
                renames::reconcile(&mut versions);
                *base = projects::by_values(&versions).ok()?[winner].clone();
            }
        }
        Some(bases)
    }

    /// The project in a commit or a tree. `None` if it has none there.
    pub fn tree(&mut self, tree: &str) -> Option<Bundle> {
        let paths = [PROJECT_FILE, "scenes", "locales"].map(|path| format!("{}{path}", self.root));
        let command = ["--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", tree, "--"];
        let listing =
            self.git.ask(&[&command[..], &paths.each_ref().map(String::as_str)].concat())?;
        let entries = listing.split('\0').filter_map(|line| {
            let (about, path) = line.split_once('\t')?;
            let key = files::key_of(path.strip_prefix(&self.root)?)?;
            Some(((key, about.split_once(" blob ")?.1.to_owned()), path))
        });
        let entries: Vec<_> = entries.collect();
        self.read(
            entries
                .iter()
                .map(|(blob, _)| blob)
                .filter(|blob| !self.docs.contains_key(*blob))
                .collect(),
        )?;
        let mut bundle = Bundle::default();
        entries.iter().for_each(|(blob, _)| blob.0.put(&mut bundle, self.docs[blob].clone()));
        self.files = entries.into_iter().map(|((key, _), path)| (key, path.to_owned())).collect();
        self.files.contains_key(&DocKey::Project).then_some(bundle)
    }

    fn read(&mut self, blobs: Vec<&(DocKey, String)>) -> Option<()> {
        let ids: String = blobs.iter().flat_map(|(_, id)| [id, "\n"]).collect();
        let output = self.git.ask_with(&["cat-file", "--batch=%(objectsize)"], ids.as_bytes())?;
        let mut rest = &output[..];
        for blob in blobs {
            let (size, after) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')?);
            let (content, after) =
                after[1..].split_at_checked(str::from_utf8(size).ok()?.parse().ok()?)?;
            self.docs.insert(
                blob.clone(),
                file::decode(content).and_then(|text| blob.0.read(&text)).ok(),
            );
            rest = after.get(1..)?;
        }
        Some(())
    }
}
