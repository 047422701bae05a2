use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{self, Source};
use cuewire_shared::doc::{Name, Strings};
use cuewire_shared::{asset_path, file, names};

use super::input::Input;
use super::{Console, Done, Failure, verdict};
use crate::disk::{write_atomically, write_inside};
use crate::strings::{self, Format};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Write every text for a translator, in script order
    Export {
        /// A project's folder, a scene's file or an exported bundle
        path: PathBuf,
        /// The language to translate into
        #[arg(long, value_name = "L")]
        locale: String,
        /// The file to write: .csv, .tsv or .po
        #[arg(short, long, value_name = "F")]
        output: PathBuf,
    },
    /// Take in a translator's CSV or PO file
    Import {
        /// A project's folder
        path: PathBuf,
        /// What the translator returned
        file: PathBuf,
        /// The language that it is in
        #[arg(long, value_name = "L")]
        locale: String,
        /// Refuse the whole file if any row has a warning
        #[arg(long)]
        deny_warnings: bool,
    },
}

pub fn run(command: &Command, console: &mut Console<'_>) -> Done {
    match command {
        Command::Export { path, locale, output } => {
            export(&open(path, locale, console)?, locale, output, console)
        }
        Command::Import { path, file, locale, deny_warnings } => {
            import(&open(path, locale, console)?, locale, file, *deny_warnings, console)
        }
    }
}

/// A file that cannot be read would leave texts out, or be written over.
fn open(path: &Path, locale: &str, console: &mut Console<'_>) -> Done<Input> {
    let input = Input::open(path)?;
    let others: Vec<_> = input
        .story
        .locales()
        .filter(|other| *other != locale)
        .map(asset_path::strings_file)
        .collect();
    let needed = input.folder.unreadable.iter().filter(|error| !others.contains(&error.file));
    verdict(&input.report(console, needed.cloned().collect()), Ok(()))?;
    if !input.story.locales().any(|known| known == locale) || !asset_path::is_locale(locale) {
        let hint =
            names::suggest(locale, input.story.locales(), "add it to the project's `locales`");
        return Err(Failure::Usage(format!("there is no locale `{locale}`; {hint}")));
    }
    Ok(input)
}

fn export(input: &Input, locale: &str, output: &Path, console: &mut Console<'_>) -> Done {
    let format = Format::of(output)
        .ok_or_else(|| Failure::Usage("the name after -o must end in .csv, .tsv or .po".into()))?;
    let mut entries = tooling::texts(&input.story);
    entries.retain(|entry| input.folder.focus.as_ref().is_none_or(|focus| *focus == entry.scene));
    let text = strings::export(tooling::bundle(&input.story), &entries, locale, format);
    write_atomically(output, text.as_bytes())?;
    Ok(writeln!(console.out, "{locale}: {} exported", entries.len())?)
}

fn import(
    input: &Input,
    locale: &str,
    file: &Path,
    is_strict: bool,
    console: &mut Console<'_>,
) -> Done {
    let bundle = &input.folder.bundle;
    if input.folder.source != Source::Project {
        return Err(Failure::Usage("translations are imported into a project's folder".into()));
    } else if locale == bundle.project.source_locale() {
        return Err(Failure::Usage(format!("`{locale}` is the source language; name another")));
    }
    let import = strings::import(&input.story, file, locale)?;
    console.report(Path::new(""), &import.findings);
    if is_strict && !import.findings.is_empty() {
        console.say("error: nothing is imported, because of the warnings");
        return Err(Failure::Reported);
    }
    let summary = import.summary();
    if !import.changes.is_empty() {
        let mut strings =
            bundle.strings.get(locale).map_or_else(Strings::default, |old| (**old).clone());
        strings.texts.extend(import.changes.into_iter().map(|(id, text)| (Name(id.0), text)));
        write_inside(
            &input.folder.root,
            &asset_path::strings_file(locale),
            file::write(&strings).as_bytes(),
        )?;
    }
    Ok(writeln!(console.out, "{locale}: {summary}")?)
}
