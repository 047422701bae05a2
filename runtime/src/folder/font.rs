//! Tells a whole font from any other file, without reading its glyphs.

use std::path::Path;

use cuewire_shared::doc::Asset;
use cuewire_shared::{Code, Mistake, limits};

pub(super) fn check(file: &Path) -> Result<Asset, String> {
    let bytes = super::read::read_bytes(file).map_err(|error| error.to_string())?;
    if bytes.len() > limits::FILE_BYTES {
        let cause = format!("the font is over {} MiB", limits::FILE_BYTES >> 20);
        return Ok(Asset::refused(Code::Limit, Mistake::new(cause, "keep only the faces in use")));
    }
    let first_face = match bytes.get(..4) {
        Some(b"ttcf") => number(&bytes, 12),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true") => Some(0),
        _ => return Err("it is not TrueType or OpenType".to_owned()),
    };
    let is_whole = first_face.and_then(|start| is_whole(&bytes, start)) == Some(true);
    is_whole.then_some(Asset::Font).ok_or_else(|| "it is damaged or cut short".to_owned())
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Whether each table of the face lies inside the file, and one maps characters to glyphs.
fn is_whole(bytes: &[u8], face: usize) -> Option<bool> {
    let face = bytes.get(face..)?;
    let tables = face.get(12..12 + 16 * (number(face, 4)? >> 16))?;
    let mut has_characters = false;
    for table in tables.chunks(16) {
        bytes.get(number(table, 8)?..)?.get(..number(table, 12)?)?;
        has_characters |= table.starts_with(b"cmap");
    }
    Some(has_characters)
}
