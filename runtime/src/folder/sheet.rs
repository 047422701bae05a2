//! Reads Aseprite's JSON, in its array form and its hash form.

use cuewire_shared::doc::{Asset, Sheet, SheetFrame};
use cuewire_shared::{Code, Mistake, Time, asset_path, file, limits};
use serde::Deserialize;

use super::picture;
use super::spelling::Listings;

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

fn past_limit(cause: String) -> Result<Asset, String> {
    Ok(Asset::refused(Code::Limit, Mistake::new(cause, "split it into smaller sheets")))
}

/// The sheet at `path`, or why it cannot be read.
pub(super) fn check(listings: &mut Listings, path: &str) -> Result<Asset, String> {
    let json = listings.root.join(path);
    if json.metadata().is_ok_and(|json| json.len() > limits::SHEET_BYTES as u64) {
        return past_limit(format!("the sheet is over {} MiB", limits::SHEET_BYTES >> 20));
    }
    let text = super::read_text(&json).map_err(|diagnostic| diagnostic.message)?;
    if let Err(mut marks) = file::check_conflict_marks(&text) {
        marks.message += &format!(", from its line {}", marks.line.take().unwrap_or(1));
        return Ok(Asset::Refused(marks));
    }
    let not_aseprite = |error| format!("it is not Aseprite's JSON: {error}");
    let Export { frames, meta } = match serde_json::from_str(&text) {
        Err(error) if error.to_string().starts_with("recursion limit") => {
            let mistake = Mistake::new("the sheet is nested more than 128 deep", "export it again");
            return Ok(Asset::refused(Code::Limit, mistake));
        }
        parsed => parsed.map_err(not_aseprite)?,
    };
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
    let tagged: u64 = meta.frame_tags.iter().map(|tag| u64::from(tag.to - tag.from) + 1).sum();
    if tagged > limits::TAGGED_FRAMES as u64 {
        return past_limit(format!("the sheet's tags hold over {} frames", limits::TAGGED_FRAMES));
    }
    let image = match picture_of(listings, path, &meta.image)? {
        Ok(image) => image,
        Err(refused) => return Ok(refused),
    };
    match picture::check(&listings.root.join(&image)) {
        Ok(Asset::Picture) => {}
        other => return other.map_err(|why| format!("its picture `{image}`: {why}")),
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
    Ok(Asset::Sheet(Sheet {
        image: image.into(),
        frames: frames.collect(),
        tags: meta.frame_tags.iter().map(|tag| (tag.name.as_str(), tag.order())).collect(),
        first_tag: meta.frame_tags.first().map(|tag| tag.name.as_str().into()),
        ..Sheet::default()
    }))
}

/// Exports often name their picture by the artist's own path, so this looks beside the sheet too.
fn picture_of(
    listings: &mut Listings,
    sheet: &str,
    named: &str,
) -> Result<Result<String, Asset>, String> {
    let file = named.rsplit(['/', '\\']).next().unwrap_or(named);
    let same_name = format!("{}.png", asset_path::stem(sheet));
    let candidates = [named, file, &same_name].map(|name| beside(sheet, name));
    let root = listings.root.clone();
    let mut found = candidates.iter().flatten().filter_map(|path| listings.find(path));
    match found.find(|path| path.as_ref().ok().is_none_or(|path| root.join(path).is_file())) {
        Some(found) => Ok(found),
        None if candidates[0].is_none() => {
            let hint = format!("put `{file}` beside the sheet");
            let cause = format!("the sheet's picture `{named}` is outside the project");
            Ok(Err(Asset::refused(Code::BadPath, Mistake::new(cause, hint))))
        }
        None => Err(format!("its picture `{file}` is not beside it")),
    }
}

/// The path in the project of what a sheet names from its own folder, if it is in the project.
fn beside(sheet: &str, mut name: &str) -> Option<String> {
    let mut folders: Vec<_> = sheet.split('/').collect();
    folders.pop();
    while let Some(rest) = name.strip_prefix("../").or(name.strip_prefix("..\\")) {
        folders.pop()?;
        name = rest;
    }
    let name = asset_path::normalize(name).ok()?;
    Some([folders, vec![&name]].concat().join("/"))
}
