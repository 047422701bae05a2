//! Recording scripts: for each locale and actor, a sheet and a page to print.

use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::VoiceState;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::markup;

use super::*;
use crate::csv;
use crate::disk::write_atomically;

const NARRATOR: &str = "narrator";
const COLUMNS: [&str; 10] =
    ["file", "id", "scene", "speaker", "text", "source", "before", "note", "limit_ms", "status"];
const STYLE: &str = "body{font:11pt/1.4 system-ui,sans-serif;max-width:52em;margin:2em auto;padding:0 1em}\
    table{width:100%;border-collapse:collapse}tr{break-inside:avoid}\
    th,td{text-align:start;vertical-align:top;padding:.6em .5em;border-bottom:1px solid #bbb}\
    code{overflow-wrap:anywhere}p{margin:0 0 .2em}.text{font-size:15pt}.aside{color:#555}\
    td:first-child{width:28%}td:nth-child(n+3){white-space:nowrap}";

fn status(line: &VoiceLine) -> &'static str {
    match line.state {
        _ if !line.is_translated => "untranslated",
        VoiceState::Recorded if line.is_stale() => "stale",
        VoiceState::Recorded => "recorded",
        VoiceState::Scratch => "scratch",
        VoiceState::Unrecorded => "unrecorded",
    }
}

/// In the order of [`COLUMNS`].
fn cells(Line { voice, name, context }: &Line, speaker: &str) -> [String; 10] {
    let context = |part: fn(&TextEntry) -> Option<String>| {
        context.as_ref().and_then(part).unwrap_or_default()
    };
    [
        format!("{name}.wav"),
        voice.id.to_string(),
        voice.scene.to_string(),
        speaker.to_owned(),
        voice.words.clone(),
        context(|text| Some(markup::plain(&text.source))),
        context(|text| text.before.as_deref().map(markup::plain)),
        context(|text| Some(text.note.clone())),
        context(|text| text.limit.map(|limit| limit.as_millis().to_string())),
        status(voice).to_owned(),
    ]
}

fn sheet(rows: &[[String; 10]]) -> String {
    let mut sheet = String::from(csv::BYTE_ORDER_MARK);
    csv::write_row(&mut sheet, &COLUMNS, ",");
    for row in rows {
        csv::write_row(&mut sheet, &row.each_ref().map(String::as_str), ",");
    }
    sheet
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn html(title: &str, locale: &str, rows: &[[String; 10]]) -> String {
    let (title, locale) = (escaped(title), escaped(locale));
    let mut page = format!(
        "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
        <h1>{title}</h1>\n<p class=\"aside\">Save each line as a file of the name beside it: WAV, Ogg, MP3 or FLAC.</p>\n"
    );
    for scene in rows.chunk_by(|a, b| a[2] == b[2]) {
        page += &format!(
            "<h2>{}</h2>\n<table>\n<thead><tr><th>File<th>Line<th>At most<th>Status</thead>\n",
            escaped(&scene[0][2])
        );
        for row in scene {
            let [file, _, _, _, text, source, before, note, limit, status] =
                row.each_ref().map(|cell| escaped(cell));
            let aside = |label: &str, text: &str| match text {
                "" => String::new(),
                _ => format!("<p class=\"aside\">{label}: <bdi>{text}</bdi></p>"),
            };
            let (before, note) = (aside("After", &before), aside("Note", &note));
            let source = aside("Written as", if source == text { "" } else { &source });
            let limit =
                limit.parse::<f64>().map(|ms| format!("{} s", ms / 1000.0)).unwrap_or_default();
            page += &format!(
                "<tr><td><code>{file}</code><td>{before}<p class=\"text\" lang=\"{locale}\" dir=\"auto\">{text}</p>\
                {source}{note}<td>{limit}<td>{status}\n"
            );
        }
        page += "</table>\n";
    }
    page
}

/// Writes `<locale>/<actor>.csv` and `.html`. With no `locales`, it takes all but the subtitled.
pub fn write_scripts(story: &Story, locales: &[String], folder: &Path) -> Outcome<Vec<PathBuf>> {
    let (project, mut written) = (&tooling::bundle(story).project, Vec::new());
    for locale in story.locales().filter(|locale| is_wanted(project, locales, locale)) {
        let lines = lines(story, locale);
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for line in &lines {
            parts.entry(line.voice.who.as_deref().unwrap_or(NARRATOR)).or_default().push(line);
        }
        let names = names::distinct(&parts.keys().copied().collect::<Vec<_>>());
        for ((who, lines), name) in parts.into_iter().zip(names) {
            let member = project.cast.get(who).filter(|member| !member.name.is_empty());
            let speaker = member.map_or(who, |member| &member.name);
            let rows: Vec<_> = lines.into_iter().map(|line| cells(line, speaker)).collect();
            let title = format!("{speaker} ({locale})");
            for (extension, text) in [("csv", sheet(&rows)), ("html", html(&title, locale, &rows))]
            {
                let path = folder.join(locale).join(format!("{name}.{extension}"));
                write_atomically(&path, text.as_bytes())?;
                written.push(path);
            }
        }
    }
    Ok(written)
}
