//! Diagnostics for people, on standard error.

use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use cuewire_runtime::tooling::read_text;
use cuewire_shared::Diagnostic;

use super::Console;

/// A longer line, as in a file that a program wrote, is named but not quoted.
const LONGEST_QUOTE: usize = 2000;

impl Console<'_> {
    /// Prints a line to standard error. If that is closed, there is nobody left to tell.
    pub(super) fn say(&mut self, text: &str) {
        let _ = writeln!(self.err, "{text}");
    }

    /// Prints each diagnostic with the line that it is about. Their files count from `root`.
    pub(super) fn report(&mut self, root: &Path, diagnostics: &[Diagnostic]) {
        let renderer = if self.is_coloured { Renderer::styled() } else { Renderer::plain() };
        let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
        for in_file in diagnostics.chunk_by(|a, b| a.file == b.file) {
            let path = root.join(&in_file[0].file);
            let has_lines = in_file.iter().any(|diagnostic| diagnostic.line.is_some());
            let text = has_lines.then(|| read_text(&path).ok()).flatten().unwrap_or_default();
            let lines: Vec<_> = text.lines().collect();
            let shown = cuewire_tools::system::shown(path.strip_prefix(&here).unwrap_or(&path));
            for diagnostic in in_file {
                self.say(&(renderer.render(&[group(diagnostic, &shown, &lines)]) + "\n"));
            }
        }
    }
}

fn group<'a>(diagnostic: &'a Diagnostic, path: &'a str, lines: &[&'a str]) -> Group<'a> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(&diagnostic.message).id(diagnostic.code.as_str());
    let group = Group::with_title(title);
    let quote = diagnostic.line.and_then(|line| lines.get(line.checked_sub(1)?));
    let group = match (diagnostic.line, quote.filter(|quote| quote.len() <= LONGEST_QUOTE)) {
        _ if diagnostic.file.is_empty() => group,
        (Some(line), Some(quote)) => {
            let mark = AnnotationKind::Primary.span(word_at(quote, diagnostic.column));
            group.element(Snippet::source(*quote).line_start(line).path(path).annotation(mark))
        }
        (Some(line), None) => group.element(Origin::path(path).line(line)),
        (None, _) => group.element(Origin::path(path)),
    };
    group.element(Level::HELP.with_name("hint").message(&diagnostic.hint))
}

/// The bytes of the word that starts at a column, which counts characters from 1.
fn word_at(line: &str, column: Option<usize>) -> std::ops::Range<usize> {
    let from = line.char_indices().skip(column.unwrap_or(1).saturating_sub(1));
    let mut rest = from.skip_while(|(_, c)| c.is_whitespace());
    let start = rest.next().map_or(line.len(), |(at, _)| at);
    let end = rest.find(|(_, c)| c.is_whitespace() || ":,()".contains(*c));
    start..end.map_or(line.len(), |(at, _)| at)
}
