//! The file that a translator gets.

use std::path::Path;

use cuewire_runtime::tooling::{TextEntry, parallel};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Status, Translation};
use cuewire_shared::{Code, Diagnostic, file, limits};

use super::columns::HEADINGS;
use super::{checksum, po, spreadsheet, stored, workbook};
use crate::files::{csv, disk};

/// What one thread writes at a time.
const ROWS_A_BATCH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    Po,
    Xlsx,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_lowercase().as_str() {
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            "po" | "pot" => Some(Self::Po),
            "xlsx" => Some(Self::Xlsx),
            _ => None,
        }
    }
}

struct Line<'a> {
    entry: &'a TextEntry,
    speaker: &'a str,
    before: &'a str,
    seconds: String,
    text: &'a str,
    /// What a stale translation was made from.
    old_source: Option<&'a str>,
}

impl<'a> Line<'a> {
    fn new(entry: &'a TextEntry, translation: Option<&'a Translation>) -> Self {
        Self {
            entry,
            speaker: entry.speaker_name.as_deref().unwrap_or_default(),
            before: entry.before.as_deref().unwrap_or_default(),
            seconds: entry
                .limit
                .map(|t| (t.as_millis() as f64 / 1e3).to_string())
                .unwrap_or_default(),
            text: translation.map_or("", |translation| &translation.text),
            old_source: translation.filter(|t| t.is_stale(&entry.source)).map(|t| &*t.source),
        }
    }

    fn checksum(&self) -> String {
        let (text, note) = (self.text, &checksum::remarks(self.entry));
        let parts = [
            (!text.is_empty()).then(|| checksum::of_translation(text, self.old_source.is_some())),
            (!note.is_empty()).then(|| checksum::of_note(note)),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" ")
    }

    fn cells(&self, locale: &str) -> [String; HEADINGS.len()] {
        let Self { entry, speaker, before, seconds, text, old_source } = self;
        let status = match old_source {
            Some(_) => spreadsheet::STALE,
            None if text.is_empty() => "missing",
            None => "",
        };
        let (old, kind) = (old_source.unwrap_or_default(), entry.kind.as_str());
        let (checksum, written) = (self.checksum(), entry.status.map_or("", Status::as_str));
        let cells: [&str; HEADINGS.len()] = [
            &entry.id,
            speaker,
            &entry.source,
            text,
            &entry.note,
            before,
            seconds,
            status,
            old,
            kind,
            &entry.scene,
            locale,
            &checksum,
            &entry.context,
            written,
        ];
        cells.map(str::to_owned)
    }

    fn write_row(&self, out: &mut String, locale: &str, delimiter: &str) {
        // The seconds are a number, and meant to be read as one.
        let cell = |(heading, text): (&str, String)| {
            if heading == "max_seconds" { text } else { csv::text_cell(&text) }
        };
        csv::write_cells(
            out,
            &Vec::from_iter(HEADINGS.into_iter().zip(self.cells(locale)).map(cell)),
            delimiter,
        );
    }

    fn write_entry(&self, out: &mut String) {
        let Self { entry, speaker, before, seconds, text, old_source } = self;
        out.push('\n');
        let (kind, checksum) = (entry.kind.as_str(), self.checksum());
        let comments: [&str; po::LABELS.len()] = [
            kind,
            speaker,
            entry.status.map_or("", Status::as_str),
            &entry.note,
            &entry.context,
            before,
            seconds,
            &checksum,
        ];
        for (label, comment) in po::LABELS.into_iter().zip(comments) {
            for line in comment.split(['\n', '\r']).filter(|line| !line.is_empty()) {
                *out += &format!("#. {label}: {line}\n");
            }
        }
        *out += &format!("#: {}\n", cuewire_shared::asset_path::scene_file(&entry.scene));
        if let Some(old) = old_source {
            *out += "#, fuzzy\n";
            po::write_field(out, "#| ", "msgid", old);
        }
        po::write_field(out, "", "msgctxt", &entry.id);
        po::write_field(out, "", "msgid", &entry.source);
        po::write_field(out, "", "msgstr", &po::with_line_breaks_of(&entry.source, text));
    }
}

/// These texts, with what `locale` has of their translations. A workbook is given as CSV.
pub fn export(bundle: &Bundle, entries: &[TextEntry], locale: &str, format: Format) -> String {
    let (mut out, delimiter) = (String::new(), if format == Format::Tsv { "\t" } else { "," });
    if format == Format::Po {
        let header = format!(
            "Project-Id-Version: {}\nPO-Revision-Date: \nLast-Translator: \nLanguage-Team: \n\
             Language: {}\nMIME-Version: 1.0\n\
             Content-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n",
            bundle.project.name.replace('\n', " "),
            locale.replace('-', "_"),
        );
        po::write_field(&mut out, "", "msgid", "");
        po::write_field(&mut out, "", "msgstr", &header);
    } else {
        out.push(csv::BYTE_ORDER_MARK);
        csv::write_row(&mut out, &HEADINGS, delimiter);
    }
    let batches = parallel::map(&Vec::from_iter(entries.chunks(ROWS_A_BATCH)), |batch| {
        let mut out = String::new();
        for line in batch.iter().map(|it| Line::new(it, stored(bundle, locale, &it.id))) {
            match format {
                Format::Po => line.write_entry(&mut out),
                Format::Csv | Format::Tsv | Format::Xlsx => {
                    line.write_row(&mut out, locale, delimiter)
                }
            }
        }
        out
    });
    // No reader of tables takes this for text.
    [out].into_iter().chain(batches).map(|text| text.replace('\0', "")).collect()
}

/// Writes the export, unless it could not be imported again.
pub fn export_to(
    path: &Path,
    bundle: &Bundle,
    entries: &[TextEntry],
    locale: &str,
    format: Format,
) -> Outcome<()> {
    let in_file = |refusal: Box<Diagnostic>| refusal.in_file(crate::system::shown(path));
    // One note may stand beside many texts, so that the export would not even fit in memory.
    let least = entries
        .iter()
        .map(|entry| entry.source.len() + entry.note.len() + entry.context.len())
        .sum();
    check_limits("", least, entries.len()).map_err(in_file)?;
    let text = export(bundle, entries, locale, format);
    check_limits(&text, text.len(), entries.len()).map_err(in_file)?;
    if format != Format::Xlsx {
        return disk::write_atomically(path, text.as_bytes());
    }
    let rows = entries
        .iter()
        .map(|entry| Line::new(entry, stored(bundle, locale, &entry.id)).cells(locale));
    disk::write_atomically(path, &workbook::write(locale, rows).map_err(in_file)?)
}

fn check_limits(text: &str, bytes: usize, rows: usize) -> Outcome<()> {
    let size = file::check_length(bytes as u64, limits::TABLE.bytes);
    let excess = match size.and_then(|()| file::check_lines(text, limits::TABLE)) {
        Err(refusal) => refusal.message,
        Ok(()) if rows > limits::TABLE_ROWS => format!("it has over {} texts", limits::TABLE_ROWS),
        Ok(()) => return Ok(()),
    };
    let message = format!("the export could not be imported again: {excess}");
    let hint = "export one scene at a time, with `cuewire strings export` on its file";
    Err(Diagnostic::new(Code::Limit, message, hint).into())
}
