//! `cuewire export`: the bundle that a game loads.

use std::path::PathBuf;

use cuewire_runtime::tooling;
use cuewire_tools::files::disk::write_bundle;
use cuewire_tools::files::overwrite::{check_bundle, may_replace};

use super::input::Input;
use super::{Console, Done, verdict};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A project's folder, or a scene's file; the bundle holds its whole project
    path: PathBuf,
    /// The bundle to write
    #[arg(short, long, value_name = "F.ron")]
    output: PathBuf,
    /// Replace the file even if it is not an earlier export
    #[arg(long)]
    overwrite: bool,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    let mut input = Input::open(&args.path)?;
    input.try_pictures(None);
    verdict(&input.report(console, input.check(None)), Ok(()))?;
    may_replace(&args.output, &input.folder.root, &input.story, input.folder.files.values())?;
    if !args.overwrite {
        check_bundle(&args.output)?;
    }
    Ok(write_bundle(&args.output, &tooling::export(&input.story))?)
}
