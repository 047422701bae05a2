//! A split bundle: an index, and files that a game loads as it needs them.

use std::sync::Arc;

use super::bundle::{Asset, Bundle};
use super::project::Project;
use super::scene::Scene;
use super::strings::Strings;
use super::table::Table;
use super::text::{Name, TextId};
use super::version::Version;
use crate::syntax::comments::Comments;
use crate::{Code, Diagnostic, asset_path};

record! {
    /// All that a game knows before it has loaded a scene. It must stay small in a large game.
    Index {
        version: Version,
        project: Arc<Project>,
        /// In order.
        scenes: Arc<Vec<Name>>,
        /// By scene, those that are not its name.
        ids: Table<TextId>,
        /// Of all scenes.
        roles: Vec<Name>,
        /// The steps of shared memory whose visits some scene reads.
        counted: Vec<TextId>,
        /// The fonts, and the skins' pictures.
        assets: Arc<Table<Asset>>,
        #[serde(skip)]
        comments: Comments,
    }
}

record! {
    /// What one scene needs in the source language, or what another `locale` adds to that.
    Chapter {
        version: Version,
        scene: Name,
        locale: Option<Name>,
        /// Its steps that a `Goto` leads to.
        entries: Vec<Name>,
        /// The scene, and its templates.
        scenes: Table<Arc<Scene>>,
        strings: Table<Arc<Strings>>,
        assets: Arc<Table<Asset>>,
        word_breaks: Arc<Vec<String>>,
        #[serde(skip)]
        comments: Comments,
    }
}

impl Index {
    pub const FILE: &str = "index.ron";
    /// Lists the others, so that a later export removes no file but its own.
    pub const FILE_LIST: &str = "files.ron";

    /// With every scene [`elsewhere`](Bundle::elsewhere).
    pub fn bundle(&self) -> Bundle {
        let (project, assets) = (self.project.clone(), self.assets.clone());
        Bundle { project, assets, elsewhere: self.scenes.clone(), ..Bundle::default() }
    }

    pub(crate) fn unfit(&self) -> Option<Diagnostic> {
        if let Some([_, late]) = self.scenes.array_windows().find(|[a, b]| a >= b) {
            let message = format!("the scene `{late}` is out of order, or here twice");
            return Some(
                Diagnostic::new(Code::BadName, message, "export it again").at(&["scenes"]),
            );
        }
        // Most names are plainly safe, and a large game has thousands.
        let is_doubtful = |name: &&Name| name.starts_with('/') || name.contains(['.', ':', '\\']);
        let mut doubtful = self.scenes.iter().filter(is_doubtful);
        let way_out = doubtful.find_map(|name| asset_path::normalize(name).err());
        way_out.map(|it| it.coded(Code::BadPath).at(&["scenes"])).or_else(|| self.bundle().unfit())
    }
}

impl Chapter {
    /// From the bundle's folder.
    pub fn file(scene: &str, locale: Option<&str>) -> String {
        match locale {
            None => format!("chapters/{scene}.ron"),
            Some(locale) => format!("locales/{locale}/chapters/{scene}.ron"),
        }
    }

    /// Puts what it holds into a bundle.
    pub fn add_to(&self, bundle: &mut Bundle) {
        bundle.scenes.extend(self.scenes.clone());
        for (locale, own) in &self.strings {
            let all = bundle.strings.get_or_insert_with(locale.clone(), || own.clone());
            if !Arc::ptr_eq(all, own) {
                let all = Arc::make_mut(all);
                all.texts.extend(own.texts.clone());
                all.voices.extend(own.voices.clone());
            }
        }
        if !self.assets.is_empty() {
            Arc::make_mut(&mut bundle.assets).extend(Table::clone(&self.assets));
        }
        if !self.word_breaks.is_empty() {
            Arc::make_mut(&mut bundle.word_breaks).extend(self.word_breaks.iter().cloned());
        }
    }

    pub(crate) fn unfit(&self) -> Option<Diagnostic> {
        let (scenes, strings, assets) =
            (self.scenes.clone(), self.strings.clone(), self.assets.clone());
        Bundle { scenes, strings, assets, ..Bundle::default() }.unfit()
    }
}
