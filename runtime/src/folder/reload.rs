//! Notices that an artist has saved, by looking when asked.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cuewire_shared::asset_path::PROJECT_FILE;
use cuewire_shared::doc::Asset;

use super::assets::{self, AssetCache, Stamp};
use super::read::files_under;
use super::{Folder, project_above};
use crate::error::Error;
use crate::story::Story;

type Stamps = Vec<(PathBuf, Option<Stamp>)>;

/// Loads a project again whenever its files change. It has no thread: poll it a few times a second.
///
/// ```no_run
/// # use cuewire_runtime::{Player, Reloader, Setup};
/// let (mut reloader, story) = Reloader::open("my_game")?;
/// let mut player = Player::start(&story, "launch", Setup::new())?;
/// if let Some(Err(error)) = reloader.poll().map(|story| player.reload(&story?)) {
///     eprintln!("the old scene plays on: {error}");
/// }
/// # Ok::<(), cuewire_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct Reloader {
    path: PathBuf,
    root: PathBuf,
    cache: AssetCache,
    /// The files that the latest sound story names.
    assets: BTreeSet<String>,
    seen: Stamps,
}

impl Reloader {
    /// Loads a project, and begins to watch it.
    ///
    /// # Errors
    /// As [`Story::from_folder`].
    pub fn open(folder: impl AsRef<Path>) -> Result<(Self, Story), Error> {
        let path = std::path::absolute(&folder).unwrap_or_else(|_| folder.as_ref().to_owned());
        let root = match path.is_dir() {
            true => &path,
            false => project_above(&path).or(path.parent()).unwrap_or(&path),
        };
        let (root, (cache, assets, seen)) = (root.to_owned(), Default::default());
        let mut reloader = Self { path, root, cache, assets, seen };
        let story = reloader.load()?;
        Ok((reloader, story))
    }

    /// The new story, or why it cannot be loaded, once for each change. `None` if there was none.
    pub fn poll(&mut self) -> Option<Result<Story, Error>> {
        let now = self.documents().into_iter().chain(self.asset_stamps());
        (!now.eq(self.seen.iter().cloned())).then(|| self.load())
    }

    fn load(&mut self) -> Result<Story, Error> {
        // Stamped before they are read, so that a save in between is not missed.
        self.seen = self.documents();
        let story = Folder::open(&self.path)
            .map_err(|diagnostic| Error::invalid([*diagnostic]))
            .and_then(|folder| folder.sound_story(&mut self.cache));
        if let Ok(story) = &story {
            self.assets = assets::used_paths(story);
            let others = story.bundle().assets.values().filter_map(Asset::leads_to);
            self.assets.extend(others.map(ToString::to_string));
        }
        self.seen.extend(self.asset_stamps());
        story
    }

    fn documents(&self) -> Stamps {
        let under = ["scenes", "locales"].map(|folder| self.root.join(folder)).into_iter();
        let under = under
            .flat_map(|folder| files_under(&folder).into_iter().map(move |file| folder.join(file)));
        stamped(under.chain([self.root.join(PROJECT_FILE), self.path.clone()]))
    }

    fn asset_stamps(&self) -> Stamps {
        stamped(self.assets.iter().map(|asset| self.root.join(asset)))
    }
}

fn stamped(paths: impl Iterator<Item = PathBuf>) -> Stamps {
    paths.map(|path| (path.clone(), Stamp::of(&path))).collect()
}
