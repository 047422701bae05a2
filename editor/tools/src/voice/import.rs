//! Matches a folder of recordings to lines, and copies them into the project.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, VoiceState};
use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, TextId};
use cuewire_shared::{Code, Diagnostic};

use super::replaced::ReplacedFile;
use super::{Line, Listing, clip_path, lines, names, scratch};
use crate::files::disk::{write_atomically, write_failure};
use crate::jobs::Progress;

/// Why a file was not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// Taking it would replace a recording, or some other file.
    Kept,
    Unmatched,
    Duplicate,
    Unreadable,
    OtherLocale,
    Failed,
}

impl Reason {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Kept => "kept",
            Self::Unmatched => "unmatched",
            Self::Duplicate => "duplicate",
            Self::Unreadable => "unreadable",
            Self::OtherLocale => "other-locale",
            Self::Failed => "failed",
        }
    }
}

/// What becomes of a recording, or another file, that is in a new one's way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replace {
    Nothing,
    ForGood,
    /// With a copy in this folder, for undo.
    WithBackupIn(PathBuf),
}

#[derive(Clone, Debug)]
pub struct LeftOut {
    /// From the folder.
    pub file: String,
    pub reason: Reason,
    pub message: String,
}

#[derive(Debug, Default)]
pub struct ImportReport {
    /// Each file from the folder, its line, and its place in the project.
    pub added: Vec<(String, TextId, String)>,
    /// Files that are their line's recording already.
    pub unchanged: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// The lines that still have no recording, each with the file name that it waits for.
    pub unrecorded: Vec<(TextId, String)>,
    pub listings: Vec<Listing>,
    /// Scratch clips that a recording has taken over from.
    pub spare: Vec<Name>,
    pub replaced: Vec<ReplacedFile>,
    pub was_cancelled: bool,
}

impl ImportReport {
    fn leave_out(&mut self, file: &str, reason: Reason, message: impl Into<String>) {
        self.left_out.push(LeftOut { file: file.to_owned(), reason, message: message.into() });
    }

    pub fn count(&self, reason: Reason) -> usize {
        self.left_out.iter().filter(|file| file.reason == reason).count()
    }
}

/// The line that a file is named for. Its folders may spell the `/`s of an id.
fn line_for(file: &str, by_name: &HashMap<String, usize>) -> Option<usize> {
    let path = file.rsplit_once('.')?.0;
    let starts = [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1));
    let plain = starts.map(|at| path[at..].trim());
    // Yarn's recordings leave out the `line:` that its ids begin with.
    let ids = plain.clone().map(str::to_owned).chain(plain.map(|id| format!("line:{id}")));
    ids.map(|id| names::safe(&id).to_lowercase()).find_map(|name| by_name.get(&name).copied())
}

struct Project<'a> {
    root: &'a Path,
    bundle: &'a Bundle,
    locale: &'a str,
    replace: &'a Replace,
    /// How many lines name or play each path, in lower case.
    users: HashMap<String, usize>,
}

fn paths_of(line: &Line) -> BTreeSet<String> {
    let clip = line.voice.clip.iter().map(|(path, _)| path);
    line.voice.named.iter().chain(clip).map(|path| path.to_lowercase()).collect()
}

impl Project<'_> {
    /// The file that the line names, if that has this format, else one named for its id.
    /// It is never a file that another line plays.
    fn place_for(&self, line: &Line, extension: &str) -> String {
        let own = paths_of(line);
        let is_free = |path: &String| {
            let path = path.to_lowercase();
            path.ends_with(&format!(".{extension}"))
                && self.users.get(&path).copied().unwrap_or(0) <= usize::from(own.contains(&path))
        };
        let by_id = |tail: &str| {
            clip_path(self.bundle, self.locale, &format!("{}{tail}.{extension}", line.name))
        };
        let named = line.voice.named.iter().map(Name::to_string);
        let found = named.chain([by_id("")]).find(is_free);
        found.unwrap_or_else(|| by_id(&format!("-{:08x}", names::hash(&line.voice.id))))
    }

    fn write(&self, place: &str, bytes: &[u8], report: &mut ImportReport) -> Outcome<()> {
        let path = tooling::inside(self.root, place)?;
        let mut backup = None;
        if let (Replace::WithBackupIn(folder), true) = (self.replace, path.is_file()) {
            let old = std::fs::read(&path).map_err(|error| write_failure(&path, &error))?;
            backup = Some(ReplacedFile::keep(folder, place, [&old, bytes])?);
        }
        write_atomically(&path, bytes)?;
        report.replaced.extend(backup);
        Ok(())
    }

    fn take(&self, line: &Line, from: &Path, file: &str, report: &mut ImportReport) {
        let replace = *self.replace != Replace::Nothing;
        let read =
            tooling::measure(from).and_then(|_| std::fs::read(from).map_err(|e| e.to_string()));
        let bytes = match read {
            Ok(bytes) => bytes,
            Err(why) => return report.leave_out(file, Reason::Unreadable, why),
        };
        let holds_it = |path: &str| {
            let old =
                tooling::inside(self.root, path).ok().and_then(|path| std::fs::read(path).ok());
            old.is_some_and(|old| old == bytes)
        };
        let (voice, id) = (&line.voice, &line.voice.id);
        let clip = voice.clip.as_ref().map(|(path, _)| path);
        let recording = clip.filter(|_| voice.state == VoiceState::Recorded);
        if recording.is_some_and(|path| holds_it(path)) {
            let is_unnoted = voice.recorded_words.is_none();
            report
                .listings
                .extend(is_unnoted.then(|| Listing::accepting(self.bundle, self.locale, voice)));
            return report.unchanged.push(file.to_owned());
        }
        let place =
            self.place_for(line, &file.rsplit('.').next().unwrap_or_default().to_lowercase());
        let (path, is_there) = (self.root.join(&place), holds_it(&place));
        if let (Some(old), false) = (recording, replace) {
            return report.leave_out(
                file,
                Reason::Kept,
                format!("`{id}` has the recording `{old}`"),
            );
        } else if !is_there && !replace && path.symlink_metadata().is_ok() {
            return report.leave_out(file, Reason::Kept, format!("another file is at `{place}`"));
        } else if !is_there && let Err(error) = self.write(&place, &bytes, report) {
            return report.leave_out(file, Reason::Failed, format!("`{place}`: {}", error.message));
        }
        let is_named = voice.named.as_deref() == Some(&place);
        report.listings.push(Listing::recording(
            self.locale,
            voice,
            (!is_named).then(|| place.as_str().into()),
        ));
        let is_spare =
            |old: &&Name| voice.state == VoiceState::Scratch && old.ends_with(scratch::ENDING);
        report.spare.extend(clip.filter(is_spare).cloned());
        report.added.push((file.to_owned(), id.clone(), place));
    }
}

/// Only with `replace` does a file take the place of anything but scratch voice.
pub fn add_recordings(
    (root, story): (&Path, &Story),
    folder: &Path,
    locale: &str,
    replace: &Replace,
    progress: &Progress,
) -> Outcome<ImportReport> {
    if let Err(error) = std::fs::read_dir(folder) {
        let message = format!("the folder cannot be read: {error}");
        let refusal =
            Diagnostic::new(Code::Io, message, "name the folder that holds the recordings");
        return Err(refusal.in_file(folder.to_string_lossy()).into());
    }
    let (lines, mut report) = (lines(story, locale), ImportReport::default());
    let by_name =
        lines.iter().enumerate().map(|(at, line)| (line.name.to_lowercase(), at)).collect();
    let mut files_of = vec![Vec::new(); lines.len()];
    for file in tooling::files_under(folder) {
        let found = line_for(&file, &by_name);
        let is_under = |code: &str| {
            let in_id =
                found.is_some_and(|at| lines[at].voice.id.split('/').any(|part| part == code));
            !in_id && file.split('/').any(|part| part.eq_ignore_ascii_case(code))
        };
        match (found, story.locales().find(|other| *other != locale && is_under(other))) {
            _ if AssetKind::of(&file) != Some(AssetKind::Sound) => report.leave_out(
                &file,
                Reason::Unreadable,
                format!("it is not {}", asset_path::SOUND_FORMATS),
            ),
            (_, Some(other)) => report.leave_out(
                &file,
                Reason::OtherLocale,
                format!("it is in a folder named {other}"),
            ),
            (Some(line), _) => files_of[line].push(file),
            (None, _) => {
                // A search for a near name is slow, and a wrong folder would need thousands.
                let near = lines
                    .iter()
                    .filter(|_| report.left_out.len() < 50)
                    .map(|line| line.name.as_str());
                let hint = cuewire_shared::names::suggest(
                    asset_path::stem(&file),
                    near,
                    "see the recording script",
                );
                report.leave_out(
                    &file,
                    Reason::Unmatched,
                    format!("no line has this name; {hint}"),
                );
            }
        }
    }
    let mut project =
        Project { root, bundle: tooling::bundle(story), locale, replace, users: HashMap::new() };
    lines.iter().flat_map(paths_of).for_each(|path| *project.users.entry(path).or_default() += 1);
    for (done, (line, files)) in lines.iter().zip(files_of).enumerate() {
        report.was_cancelled |= progress.report(done, lines.len()).is_err();
        let before = report.added.len();
        match files.as_slice() {
            _ if report.was_cancelled => {}
            [file] => project.take(line, &folder.join(file), file, &mut report),
            files => files.iter().for_each(|file| {
                let message =
                    format!("{} files are named for `{}`; keep one", files.len(), line.voice.id);
                report.leave_out(file, Reason::Duplicate, message);
            }),
        }
        if report.added.len() == before && line.voice.state != VoiceState::Recorded {
            report.unrecorded.push((line.voice.id.clone(), format!("{}.wav", line.name)));
        }
    }
    report.left_out.sort_by_key(|file| file.reason);
    Ok(report)
}
