//! Bringing pictures, sounds and fonts into the project's folder.

use cuewire_shared::asset_path::AssetKind;

use super::saving::refusal;
use super::*;
use crate::disk::write_inside;

impl Workbench {
    /// Copies a picture or a sound into the project, and returns its path there.
    /// A file that is there already is not copied, and no other file is replaced.
    pub fn import_asset(&mut self, source: &Path) -> Outcome<String> {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        let kind = AssetKind::of(&name).ok_or_else(|| {
            refusal(
                format!("`{name}` is not a picture or a sound"),
                "use PNG, JPEG, WebP, Aseprite's JSON, WAV, Ogg, MP3 or FLAC",
            )
        })?;
        let inside = source.canonicalize().ok().and_then(|full| {
            Some(full.strip_prefix(self.root()).ok()?.to_string_lossy().replace('\\', "/"))
        });
        if let Some(inside) = inside {
            return Ok(inside);
        }
        let bytes = std::fs::read(source).map_err(|error| {
            refusal(format!("`{name}` cannot be read: {error}"), "check its permissions")
        })?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let folder = match kind {
            AssetKind::Sound => "sounds",
            AssetKind::Font => "fonts",
            AssetKind::Picture | AssetKind::Sheet => "art",
        };
        let path_for =
            |stem: &str| format!("{folder}/{}.{extension}", crate::system::portable(stem));
        let path = path_for(&fresh_key(stem, |stem| {
            std::fs::read(self.root().join(path_for(stem))).is_ok_and(|there| there != bytes)
        }));
        write_inside(self.root(), &path, &bytes)?;
        if let Some(picture) = Some(source.with_extension("png"))
            .filter(|picture| kind == AssetKind::Sheet && picture.is_file())
        {
            self.import_asset(&picture)?;
        }
        self.reload();
        Ok(path)
    }
}
