use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{check, export, fmt, frame, play, timeline};

/// A cutscene editor in which times are relations.
///
/// With no command it opens the editor. PATH is a project's folder, a scene's file or an exported
/// bundle. The exit status is 0 when done, 1 if the input has errors, and 2 for wrong usage.
#[derive(Debug, Parser)]
#[command(name = "cuewire", version, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    /// What to open in the editor
    pub path: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Make a project with a starter scene
    New {
        /// The project's folder; it is made if need be
        dir: PathBuf,
    },
    /// Look for mistakes in every scene, locale and branch
    Check(check::Args),
    /// List when each cue starts and ends
    Timeline(timeline::Args),
    /// Describe or draw the stage at one time
    Frame(frame::Args),
    /// Run the game's player without waiting, and print its events
    Play(play::Args),
    /// Write the bundle that a game loads
    Export(export::Args),
    /// Rewrite files in the canonical form
    Fmt(fmt::Args),
}
