//! Reads Aseprite's JSON, in its array form and its hash form.

use std::path::Path;

use cuewire_shared::doc::{Sheet, SheetFrame};
use cuewire_shared::{Time, asset_path, limits};
use serde::Deserialize;

#[derive(Deserialize)]
struct Export {
    /// A list, or a map whose order matters.
    frames: serde_json::Value,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Rect,
    sprite_source_size: Option<Rect>,
    source_size: Option<Rect>,
    duration: Option<f64>,
    #[serde(default)]
    rotated: bool,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rect {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

impl Tag {
    fn order(&self) -> Vec<u32> {
        let mut order: Vec<u32> = (self.from..=self.to).collect();
        if self.direction.ends_with("reverse") {
            order.reverse();
        }
        if self.direction.starts_with("pingpong") && order.len() > 2 {
            order.extend(order.clone()[1..order.len() - 1].iter().rev());
        }
        order
    }
}

/// The sheet at `path` in the project at `root`, or why it cannot be used.
pub(super) fn read(root: &Path, path: &str) -> Result<Sheet, String> {
    let text = super::read_text(&root.join(path)).map_err(|diagnostic| diagnostic.message)?;
    let not_aseprite = |error| format!("it is not Aseprite's JSON: {error}");
    let Export { frames, meta } = serde_json::from_str(&text).map_err(not_aseprite)?;
    let frames = match frames {
        serde_json::Value::Object(by_name) => by_name.into_iter().map(|(_, frame)| frame).collect(),
        list => list,
    };
    let frames: Vec<Frame> = serde_json::from_value(frames).map_err(not_aseprite)?;
    if let Some(tag) =
        meta.frame_tags.iter().find(|tag| tag.from > tag.to || tag.to as usize >= frames.len())
    {
        return Err(format!("its tag `{}` names frames that it lacks", tag.name));
    }
    if frames.is_empty() {
        return Err("it has no frames".into());
    } else if frames.iter().any(|frame| frame.rotated) {
        return Err("it has rotated frames; pack it without rotation".into());
    }
    let frames =
        frames.iter().map(|Frame { frame, sprite_source_size, source_size, duration, .. }| {
            let (trimmed, size) =
                (sprite_source_size.unwrap_or_default(), source_size.unwrap_or(*frame));
            SheetFrame {
                rect: [frame.x, frame.y, frame.w, frame.h],
                offset: [trimmed.x, trimmed.y],
                size: [size.w, size.h],
                micros: Time::from_secs_f64(duration.unwrap_or(100.0) / 1000.0)
                    .clamp(Time::ZERO, limits::TIME),
            }
        });
    Ok(Sheet {
        image: picture_of(root, path, &meta.image)?.into(),
        frames: frames.collect(),
        tags: meta.frame_tags.iter().map(|tag| (tag.name.as_str(), tag.order())).collect(),
        first_tag: meta.frame_tags.first().map(|tag| tag.name.as_str().into()),
    })
}

/// Exports often name their picture by the artist's own path, so this looks beside the sheet too.
fn picture_of(root: &Path, sheet: &str, named: &str) -> Result<String, String> {
    let folder = sheet.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let file = named.rsplit(['/', '\\']).next().unwrap_or(named);
    let same_name = format!("{}.png", asset_path::stem(sheet));
    let candidates =
        [named, file, &same_name].map(|name| asset_path::normalize(&format!("{folder}/{name}")));
    let found = candidates.into_iter().flatten().find(|path| root.join(path).is_file());
    found.ok_or_else(|| format!("its picture `{file}` is not beside it"))
}
