//! `cuewire export`: the bundle that a game loads.

use std::path::PathBuf;

use cuewire_runtime::tooling::Source;
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::files::disk::{bundle_text, write_bundle};
use cuewire_tools::files::overwrite::{check_bundle, may_replace};
use cuewire_tools::files::split_bundle::SplitBundle;
use cuewire_tools::{jobs, system};

use super::input::Input;
use super::{Console, Done};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A project's folder, or a scene's file; the bundle holds its whole project
    path: PathBuf,
    /// The bundle to write, or with --split its folder
    #[arg(short, long, value_name = "F.ron")]
    output: PathBuf,
    /// Write a file for each scene and language, with the pictures and sounds, for a game to load by need
    #[arg(long)]
    split: bool,
    /// Replace the file even if it is not an earlier export
    #[arg(long)]
    overwrite: bool,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    let mut input = Input::open(&args.path)?;
    input.check_for_export(console)?;
    if args.split {
        let bundle = SplitBundle {
            story: &input.story,
            root: &input.folder.root,
            may_lack_files: matches!(input.folder.source, Source::Bundle(_)),
            folder: &args.output,
            may_overwrite: args.overwrite,
        };
        let written = jobs::in_terminal("Exporting", |progress| bundle.write(progress))?;
        return Ok(writeln!(console.out, "{}", written.summary())?);
    }
    if args.output.is_dir() {
        let hint = "name a file, or add --split to export into a folder";
        let refusal = Diagnostic::new(Code::Io, "it is a folder, and a bundle is a file", hint);
        return Err(Box::new(refusal.in_file(system::shown(&args.output))).into());
    }
    may_replace(&args.output, &input.folder.root, &input.story, input.folder.files.values())?;
    if !args.overwrite {
        check_bundle(&args.output)?;
    }
    Ok(write_bundle(&args.output, &bundle_text(&args.output, &input.story)?)?)
}
