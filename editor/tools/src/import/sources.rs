//! The files to import: finding them, and giving each to its reader.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{check_size, files_under, read_text};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic, file, limits, names};

use super::yarn::project_file::ProjectFile;
use super::{Imported, SourceFile, playbook, yarn};

pub const EXTENSIONS: [&str; 4] = ["yarn", "yarnproject", "yaml", "yml"];

#[derive(Clone, Copy, PartialEq)]
enum Language {
    Yarn,
    YarnProject,
    Playbook,
}

fn language(path: &Path) -> Option<Language> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    // Notepad adds `.txt`, and Unity once needed it.
    match name.trim_end_matches(".txt").rsplit_once('.')?.1 {
        "yarn" => Some(Language::Yarn),
        "yarnproject" => Some(Language::YarnProject),
        "yaml" | "yml" => Some(Language::Playbook),
        _ => None,
    }
}

pub fn is_script(path: &Path) -> bool {
    language(path).is_some()
}

/// What some files hold, before it meets a project.
#[derive(Debug, Default)]
pub struct Scripts {
    pub(super) parts: Vec<Part>,
    pub(super) yarn_projects: Vec<ProjectFile>,
    pub(super) unreadable: Vec<Diagnostic>,
}

/// All of the Yarn files, since they refer to each other, or one playbook.
#[derive(Debug)]
pub(super) struct Part {
    files: Vec<SourceFile>,
    pub imported: Imported,
}

impl Scripts {
    /// A folder stands for the scripts under it, and a Yarn project for those that it picks.
    pub fn read(paths: &[PathBuf]) -> Self {
        let (mut scripts, mut yarn_files) = (Self::default(), Vec::new());
        let mut seen = BTreeSet::new();
        let mut pending: VecDeque<_> = paths.iter().flat_map(|path| scripts_at(path)).collect();
        while let Some(path) = pending.pop_front() {
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            let name = path.to_string_lossy().into_owned();
            match language(&path).map(|language| (language, script_text(&path, language))) {
                Some((Language::Yarn, Ok(text))) => yarn_files.push(SourceFile { name, text }),
                Some((Language::YarnProject, Ok(text))) => match yarn_project(&path, &text) {
                    Ok((project, files)) => {
                        scripts.yarn_projects.push(project);
                        pending.extend(files);
                    }
                    Err(error) => scripts.unreadable.push(error.in_file(name)),
                },
                Some((Language::Playbook, Ok(text))) => {
                    let file = SourceFile { name, text };
                    let imported = playbook::import(&file);
                    scripts.parts.push(Part { imported, files: vec![file] });
                }
                Some((_, Err(error))) => scripts.unreadable.push(error.in_file(name)),
                None => {
                    let message =
                        if path.is_dir() { "it holds no script" } else { "it is not a script" };
                    let hint =
                        "Yarn's files end in .yarn or .yarnproject, and playbooks in .yaml or .yml";
                    let refusal = Diagnostic::new(Code::BadScript, message, hint);
                    scripts.unreadable.push(refusal.in_file(name));
                }
            }
        }
        if !yarn_files.is_empty() {
            let imported = yarn::import(&yarn_files);
            scripts.parts.insert(0, Part { imported, files: yarn_files });
        }
        scripts
    }
}

fn script_text(path: &Path, language: Language) -> Outcome<String> {
    let most = if language == Language::Yarn { limits::YARN } else { limits::PLAYBOOK };
    check_size(path, most.bytes)?;
    let text = read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    file::check_lines(&text, most)?;
    file::check_conflict_marks(&text)?;
    Ok(text)
}

/// With the scripts that it picks.
fn yarn_project(path: &Path, text: &str) -> Outcome<(ProjectFile, Vec<PathBuf>)> {
    let project = ProjectFile::read(path, text)?;
    let mut files = project.files();
    files.retain(|file| language(file) == Some(Language::Yarn));
    if files.is_empty() {
        let hint = "check its `sourceFiles` and `excludeFiles`, which count from its own folder";
        return Err(Diagnostic::new(Code::BadScript, "it picks no script", hint).into());
    }
    Ok((project, files))
}

fn scripts_at(path: &Path) -> Vec<PathBuf> {
    let inside = if path.is_dir() { files_under(path) } else { Vec::new() };
    let mut inside: Vec<_> =
        inside.iter().map(|file| path.join(file)).filter(|file| is_script(file)).collect();
    // Beside and below a Yarn project, it alone picks the scripts.
    let projects = inside.iter().filter(|file| language(file) == Some(Language::YarnProject));
    let homes: Vec<_> = projects.filter_map(|file| Some(file.parent()?.to_owned())).collect();
    inside.retain(|file| {
        language(file) != Some(Language::Yarn) || !homes.iter().any(|home| file.starts_with(home))
    });
    if inside.is_empty() { vec![path.to_owned()] } else { inside }
}

impl Part {
    /// Puts a diagnostic at the first line that has the name, or else in the first file.
    pub fn locate(&self, name: &str, diagnostic: Diagnostic) -> Diagnostic {
        let first_with = |word: &str| {
            self.files.iter().find_map(|file| {
                let line = file.text.lines().position(|line| has_word(line, word))?;
                Some((file, Some(line + 1)))
            })
        };
        let spellings = [format!("${name}"), format!("<<{name}"), name.to_owned()];
        let found = spellings.iter().find_map(|spelling| first_with(spelling));
        match found.or(self.files.first().map(|file| (file, None))) {
            Some((file, line)) => Diagnostic { line, ..diagnostic.in_file(&file.name) },
            None => diagnostic,
        }
    }
}

fn has_word(line: &str, word: &str) -> bool {
    line.match_indices(word).any(|(at, _)| {
        !line[..at].ends_with(names::is_name_char)
            && !line[at + word.len()..].starts_with(names::is_name_char)
    })
}
