//! Runs the speech program. Only the user picks it, and a line reaches it only as its input.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use cuewire_runtime::tooling;
use cuewire_shared::Mistake;

use super::names;
use crate::jobs::Progress;

const VARIABLE: &str = "CUEWIRE_SPEECH";
const USUAL: &str = "espeak-ng";
/// espeak-ng's plain `zh` and `cmn` read out pinyin and its tone numbers in English.
const MANDARIN: &str = "cmn-latn-pinyin";
const CANTONESE: &str = "yue";
const LONGEST_RUN: Duration = Duration::from_secs(120);
const HOW_TO_GET_IT: &str = "install espeak-ng (Debian and Ubuntu: `sudo apt install espeak-ng`; macOS: \
    `brew install espeak-ng`; Windows: the installer at github.com/espeak-ng/espeak-ng/releases), or \
    set CUEWIRE_SPEECH to another speech program";

#[derive(Clone, Debug)]
pub struct SpeechProgram(PathBuf);

pub(super) struct Utterance<'a> {
    pub words: &'a str,
    pub locale: &'a str,
    pub speaker: &'a str,
}

/// The voices to try in turn.
fn espeak_voices(locale: &str) -> Vec<String> {
    let locale = locale.to_lowercase().replace('_', "-");
    let parts: Vec<_> = locale.split('-').collect();
    let is_cantonese = parts.iter().any(|part| ["yue", "hk", "mo"].contains(part));
    let voices = match parts[..] {
        ["zh" | "yue", ..] if is_cantonese => vec![CANTONESE],
        ["zh" | "cmn", ..] => vec![MANDARIN],
        // espeak-ng has few regions, so `de-AT` falls back on `de`.
        [language, _, ..] => vec![&locale, language],
        _ => vec![locale.as_str()],
    };
    voices.into_iter().map(str::to_owned).collect()
}

impl SpeechProgram {
    /// The one that is named, else the environment's, else espeak-ng.
    pub fn chosen(named: Option<PathBuf>) -> Self {
        let set = || std::env::var_os(VARIABLE).filter(|program| !program.is_empty());
        Self(named.or_else(|| set().map(PathBuf::from)).unwrap_or_else(|| USUAL.into()))
    }

    fn is_espeak(&self) -> bool {
        let stem = self.0.file_stem().unwrap_or_default();
        stem.eq_ignore_ascii_case(USUAL) || stem.eq_ignore_ascii_case("espeak")
    }

    /// A WAV file's bytes; `None` if the work was cancelled.
    pub(super) fn speak(
        &self,
        line: &Utterance<'_>,
        progress: &Progress,
    ) -> Result<Option<Vec<u8>>, Mistake> {
        let voices = if self.is_espeak() {
            espeak_voices(line.locale)
        } else {
            vec![line.locale.to_owned()]
        };
        let mut spoken = Ok(None);
        for voice in voices {
            spoken = self.run(line, &voice, progress);
            if spoken.is_ok() {
                break;
            }
        }
        spoken
    }

    /// espeak-ng reads Chinese characters only in Chinese. In Japanese, Korean or any other
    /// language it says "Chinese letter" for each, which takes several times as long as the word.
    pub(super) fn can_read(&self, words: &str, locale: &str) -> bool {
        let is_han = |c| {
            matches!(c, '\u{3005}'..='\u{3007}' | '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}'
                | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
        };
        let is_chinese = |voice: &String| [MANDARIN, CANTONESE].contains(&voice.as_str());
        !self.is_espeak() || !words.contains(is_han) || espeak_voices(locale).iter().any(is_chinese)
    }

    fn arguments(&self, line: &Utterance<'_>, voice: &str, clip: &Path) -> Vec<OsString> {
        if !self.is_espeak() {
            return vec![clip.into()];
        }
        // Each speaker keeps one pitch, so that a conversation can be followed.
        let pitch = (25 + names::hash(line.speaker) % 56).to_string();
        let options = ["-b", "1", "-v", voice, "-p", &pitch, "--stdin", "-w"];
        options.into_iter().map(OsString::from).chain([clip.into()]).collect()
    }

    fn run(
        &self,
        line: &Utterance<'_>,
        voice: &str,
        progress: &Progress,
    ) -> Result<Option<Vec<u8>>, Mistake> {
        let program = self.0.display();
        let failed = |error: io::Error| {
            Mistake::new(
                format!("`{program}` could not be run: {error}"),
                "check the program, and the temporary folder",
            )
        };
        let folder = tempfile::tempdir().map_err(failed)?;
        let [words, clip, log] =
            ["words.txt", "clip.wav", "log.txt"].map(|name| folder.path().join(name));
        // To espeak-ng, `[[` begins phonemes.
        let text =
            if self.is_espeak() { line.words.replace('[', "(") } else { line.words.to_owned() };
        std::fs::write(&words, text + "\n").map_err(failed)?;
        let mut child = crate::system::command(&self.0)
            .args(self.arguments(line, voice, &clip))
            .envs([("CUEWIRE_LOCALE", line.locale), ("CUEWIRE_SPEAKER", line.speaker)])
            .stdin(File::open(&words).map_err(failed)?)
            .stdout(Stdio::null())
            .stderr(File::create(&log).map_err(failed)?)
            .spawn()
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => Mistake::new(
                    format!("the speech program `{program}` was not found"),
                    HOW_TO_GET_IT,
                ),
                _ => failed(error),
            })?;
        let began = Instant::now();
        let status = loop {
            match child.try_wait().map_err(failed)? {
                Some(status) => break status,
                None if progress.is_cancelled() || began.elapsed() > LONGEST_RUN => {
                    _ = child.kill();
                    _ = child.wait();
                    let stuck = format!("`{program}` took over two minutes for one line");
                    return progress
                        .is_cancelled()
                        .then_some(None)
                        .ok_or(Mistake::new(stuck, "try it by itself"));
                }
                None => std::thread::sleep(Duration::from_millis(4)),
            }
        };
        let made = if status.success() { tooling::measure(&clip) } else { Err(status.to_string()) };
        if let Err(why) = made {
            let log =
                String::from_utf8_lossy(&std::fs::read(&log).unwrap_or_default()).into_owned();
            let said: String =
                log.trim().lines().last().unwrap_or(&why).chars().take(200).collect();
            let cause = format!("`{program}` made no sound in {}: {said}", line.locale);
            return Err(Mistake::new(
                cause,
                "check that it speaks this language, or set CUEWIRE_SPEECH to another program",
            ));
        }
        std::fs::read(&clip).map(Some).map_err(failed)
    }
}
