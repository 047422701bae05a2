use std::path::{Path, PathBuf};

use cuewire_runtime::tooling;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Bundle;
use cuewire_shared::file::{self, Document};
use cuewire_shared::{Code, Diagnostic};

use super::input::Input;
use super::{Console, Done, verdict};
use crate::disk::write_bundle;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A project's folder, or a scene's file; the bundle holds its whole project
    path: PathBuf,
    /// The bundle to write
    #[arg(short, long, value_name = "F.ron")]
    output: PathBuf,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    let input = Input::open(&args.path)?;
    verdict(&input.report(console, input.check(None)), Ok(()))?;
    may_replace(&input, &args.output).map_err(|error| {
        Box::new(Diagnostic { line: None, ..error.in_file(args.output.to_string_lossy()) })
    })?;
    Ok(write_bundle(&args.output, &tooling::export(&input.story))?)
}

/// A bundle has no layout, notes or comments, so it must not land on what it was made from.
fn may_replace(input: &Input, output: &Path) -> Outcome<()> {
    let Some(output) = output.canonicalize().ok().filter(|path| path.is_file()) else {
        return Ok(());
    };
    let text = tooling::read_text(&output).unwrap_or_default();
    let root_name = file::root_name(&text);
    if root_name == Some(Bundle::NAME) {
        let newer = file::read::<Bundle>(&text).err().filter(|error| error.code == Code::Version);
        return newer.map_or(Ok(()), Err);
    }
    let assets = input.folder.bundle.assets.names();
    let mut own = input.folder.files.values().map(String::as_str).chain(assets);
    if matches!(root_name, Some("Project" | "Scene" | "Strings"))
        || own.any(|file| input.folder.root.join(file) == output)
    {
        let message = "the bundle would replace one of a project's own files";
        return Err(Diagnostic::new(Code::Io, message, "give -o another name").into());
    }
    Ok(())
}
