//! A `.yarnproject`: which scripts belong together, and in which languages.

use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::files_under;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};
use glob::{MatchOptions, Pattern};
use icu_locale::LanguageIdentifier;
use serde_json::Value as Json;

/// Bounds the depth to which the JSON reader recurses.
const MOST_BRACKETS: usize = 400;
const EXAMPLE: &str = r#"write it like {"sourceFiles": ["**/*.yarn"], "baseLanguage": "en"}"#;

#[derive(Debug)]
pub struct ProjectFile {
    pub path: PathBuf,
    sources: Vec<Glob>,
    excluded: Vec<Glob>,
    pub base_language: Option<String>,
    /// Each language that has a string table, with the table's path.
    pub tables: Vec<(String, PathBuf)>,
}

/// A pattern, and the folder that it counts from.
#[derive(Debug)]
struct Glob {
    folder: PathBuf,
    pattern: Pattern,
}

impl Glob {
    /// As .NET reads it: only `*` and `**` are special, and either slash parts folders.
    fn new(home: &Path, written: &str) -> Option<Self> {
        let written = written.replace('\\', "/");
        let (parts, is_absolute): (Vec<_>, _) =
            (written.split('/').collect(), Path::new(&written).is_absolute());
        let is_fixed =
            |part: &&&str| matches!(**part, "." | "..") || is_absolute && !part.contains('*');
        let (fixed, open) =
            parts.split_at(parts[..parts.len() - 1].iter().take_while(is_fixed).count());
        let open = open.iter().map(|part| {
            let name = || {
                part.replace("**", "*")
                    .split('*')
                    .map(Pattern::escape)
                    .collect::<Vec<_>>()
                    .join("*")
            };
            match *part {
                "" | "**" => "**".to_owned(),
                _ if part.starts_with("**") => format!("**/{}", name()),
                _ => name(),
            }
        });
        let pattern = Pattern::new(&open.collect::<Vec<_>>().join("/")).ok()?;
        let folder = home.join(fixed.join("/"));
        Some(Self { folder: dunce::canonicalize(&folder).unwrap_or(folder), pattern })
    }

    fn matches(&self, path: &Path) -> bool {
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        path.strip_prefix(&self.folder)
            .is_ok_and(|own| self.pattern.matches_path_with(own, options))
    }
}

/// Yarn reads its keys in any case.
fn field<'a>(object: &'a Json, key: &str) -> Option<&'a Json> {
    let found = object.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
    found.map(|(_, value)| value).filter(|value| !value.is_null())
}

/// A language's code in its usual letter case.
fn standard(code: &str) -> String {
    code.parse::<LanguageIdentifier>().map_or_else(|_| code.to_owned(), |id| id.to_string())
}

fn refusal(cause: String, line: Option<usize>) -> Box<Diagnostic> {
    Box::new(Diagnostic { line, ..Diagnostic::new(Code::BadScript, cause, EXAMPLE) })
}

impl ProjectFile {
    pub fn read(path: &Path, text: &str) -> Outcome<Self> {
        if text.matches(['[', '{']).count() > MOST_BRACKETS {
            return Err(refusal(format!("it has over {MOST_BRACKETS} lists and objects"), None));
        }
        // Yarn allows comments and trailing commas.
        let json: Json = json5::from_str(text).map_err(|error| {
            refusal(format!("this is not JSON: {error}"), error.position().map(|at| at.line + 1))
        })?;
        if !json.is_object() {
            return Err(refusal("this is not a Yarn project".into(), None));
        }
        let home =
            path.parent().filter(|home| !home.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let globs = |key: &str, default: &[&str]| {
            let globs = match field(&json, key) {
                None => default.iter().map(|written| Glob::new(home, written)).collect(),
                Some(Json::Array(list)) => {
                    list.iter().map(|one| Glob::new(home, one.as_str()?)).collect()
                }
                Some(_) => None,
            };
            globs.ok_or_else(|| refusal(format!("`{key}` is not a list of patterns"), None))
        };
        let languages =
            field(&json, "localisation").and_then(Json::as_object).into_iter().flatten();
        let tables = languages.filter_map(|(language, files)| {
            let table = field(files, "strings")?.as_str().filter(|table| !table.is_empty())?;
            Some((standard(language), home.join(table.replace('\\', "/"))))
        });
        Ok(Self {
            path: path.to_owned(),
            sources: globs("sourceFiles", &["**/*.yarn"])?,
            excluded: globs("excludeFiles", &[])?,
            base_language: field(&json, "baseLanguage").and_then(Json::as_str).map(standard),
            tables: tables.collect(),
        })
    }

    /// The files that it picks, of any kind.
    pub fn files(&self) -> Vec<PathBuf> {
        let picked = self.sources.iter().flat_map(|glob| {
            let files = files_under(&glob.folder).into_iter().map(|file| glob.folder.join(file));
            files.filter(|file| glob.matches(file))
        });
        let is_excluded = |path: &Path| self.excluded.iter().any(|glob| glob.matches(path));
        picked.filter(|file| !file.ancestors().any(is_excluded)).collect()
    }
}
