//! Tells a usable picture by its header, without decoding it.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use cuewire_shared::doc::Asset;
use cuewire_shared::{Code, Mistake, limits};
use imagesize::{ImageSize, ImageType};

pub(super) fn check(file: &Path) -> Result<Asset, String> {
    let mut file = BufReader::new(File::open(file).map_err(|error| error.to_string())?);
    let kind = imagesize::reader_type(&mut file).map_err(|_| "it is not PNG, JPEG or WebP")?;
    let ImageSize { width, height } = match kind.reader_size(&mut file) {
        Ok(size) => size,
        // Decoders pass over padding in a JPEG, which this reader does not.
        Err(_) if kind == ImageType::Jpeg => return Ok(Asset::Picture),
        Err(_) => return Err("it is damaged or cut short".into()),
    };
    if width.max(height) > limits::PICTURE_SIDE as usize {
        let hint = format!("scale it to at most {} pixels a side", limits::PICTURE_SIDE);
        let cause = format!("the picture is {width} by {height} pixels");
        return Ok(Asset::refused(Code::Limit, Mistake::new(cause, hint)));
    }
    Ok(Asset::Picture)
}
