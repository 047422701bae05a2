//! Makes the sheet that the runtime plays from an export, and notes what will not play as drawn.

use std::collections::BTreeSet;

use cuewire_shared::doc::{Sheet, SheetFrame};
use cuewire_shared::{Mistake, Time, limits};

use super::export::{Cel, Export, Tag};
use super::timeline::{Order, Timeline};
use super::{playback, slices};

const EXPORT_ALL: &str = "in Aseprite, export it with Frames: All frames and without Ignore Empty";

/// It has no `image` yet. `None` if its tags hold too many frames.
pub(super) fn sheet(export: &Export, mut timeline: Timeline) -> Option<Sheet> {
    let tags = &export.meta.frame_tags;
    let tagged: usize = tags.iter().filter_map(Tag::frames).map(|frames| frames.len()).sum();
    if tagged > limits::TAGGED_FRAMES {
        return None;
    }
    let mut sheet = Sheet::default();
    sheet.flaws.extend(fill_last_tags(&mut timeline, tags));
    let places = add_frames(&mut sheet.frames, &timeline, &export.cels);
    // For each of the sheet's frames and layers, the sprite's frame that it shows.
    let owner = |place| timeline.skipped + places.partition_point(|first| *first <= place) - 1;
    let mut owners: Vec<_> = (0..sheet.frames.len() as u32).map(owner).collect();
    let whole = |tag: &Tag| tag.frames().filter(|frames| timeline.has_all(frames.clone()));
    let playable: Vec<_> = tags.iter().filter_map(|tag| Some((tag, whole(tag)?))).collect();
    for ((tag, _), playback) in playable.iter().zip(playback::of(&playable)?) {
        if sheet.tags.contains_key(tag.name.as_str()) {
            continue;
        }
        let mut order: Vec<_> = playback.frames.iter().map(|frame| places[*frame]).collect();
        if let Some(&last) = order.last().filter(|_| playback.ends) {
            order.push(sheet.add_held(last));
            owners.resize(sheet.frames.len(), owner(last));
        }
        sheet.tags.insert(tag.name.as_str().into(), order);
    }
    match slices::points(&export.meta.slices, &owners) {
        Ok(points) => sheet.points = points,
        Err(flaw) => sheet.flaws.push(flaw),
    }
    sheet.first_tag = playable.first().map(|(tag, _)| tag.name.as_str().into());
    let broken: Vec<_> = tags.iter().filter(|tag| whole(tag).is_none()).collect();
    for tag in &broken {
        sheet.tags.get_or_default(tag.name.as_str().into());
    }
    // An export of one tag lists the others too.
    if timeline.order != Order::ByTag {
        let cause = listed(broken).map(|names| format!("it lacks frames of {names}"));
        sheet.flaws.extend(cause.map(|cause| Mistake::new(cause, EXPORT_ALL)));
    }
    sheet.flaws.extend(doubt_of_numbers(&timeline, tags));
    sheet.flaws.extend(twins(tags).into_iter().chain(unplayed(export, &timeline)));
    Some(sheet)
}

/// Ignore Empty leaves no trace of the sprite's last frames, but for a tag that reaches past them.
fn fill_last_tags(timeline: &mut Timeline, tags: &[Tag]) -> Option<Mistake> {
    let end = timeline.frames.len();
    let is_cut = |tag: &&Tag| tag.frames().is_some_and(|all| all.start < end && end < all.end);
    let cut: Vec<_> = tags.iter().filter(is_cut).collect();
    let length = cut.iter().filter_map(|tag| Some(tag.frames()?.end)).max()?;
    if timeline.order != Order::ByNumber {
        return None;
    }
    let is_certain = timeline.has_gaps();
    timeline.frames.resize(length, Some(Vec::new()));
    let cause = format!("it lacks the last frames of {}, which play as empty", listed(cut)?);
    (!is_certain).then(|| Mistake::new(cause, EXPORT_ALL))
}

fn doubt_of_numbers(timeline: &Timeline, tags: &[Tag]) -> Option<Mistake> {
    if timeline.may_lack_empty_frames {
        let cause = "its frames' names skip numbers, and nothing plays for those";
        return Some(Mistake::new(cause, format!("{EXPORT_ALL}, with names that count from 0")));
    }
    let is_blank = |tag: &&Tag| tag.frames().is_some_and(|frames| timeline.is_all_empty(frames));
    let names = listed(tags.iter().filter(is_blank))?;
    Some(Mistake::new(format!("it has only empty frames for {names}"), EXPORT_ALL))
}

/// Returns the place in `frames` of each of the timeline's.
fn add_frames(frames: &mut Vec<SheetFrame>, timeline: &Timeline, cels: &[Cel]) -> Vec<u32> {
    let mut last = frame_of(&cels[0]);
    let places = timeline.frames.iter().map(|stack| {
        let place = frames.len() as u32;
        match stack.as_deref() {
            Some([lowest, above @ ..]) => {
                last = frame_of(&cels[*lowest]);
                frames.push(last.clone());
                frames.extend(above.iter().map(|cel| frame_of(&cels[*cel]).into_layer()));
            }
            // The export does not say how long an empty frame lasts.
            Some([]) => frames.push(SheetFrame { rect: [0; 4], offset: [0; 2], ..last }),
            None => {}
        }
        place
    });
    places.collect()
}

fn frame_of(cel: &Cel) -> SheetFrame {
    let (rect, trimmed) = (cel.rect(), cel.sprite_source_size.unwrap_or_default());
    SheetFrame {
        rect,
        offset: [trimmed.x, trimmed.y],
        size: cel.source_size.map_or([rect[2], rect[3]], |size| [size.w, size.h]),
        micros: Time::from_secs_f64(cel.duration.unwrap_or(100.0) / 1000.0)
            .clamp(Time::ZERO, limits::TIME),
    }
}

/// "the tag `a`" or "the tags `a`, `b`", unless there are none.
fn listed<'a>(tags: impl IntoIterator<Item = &'a Tag>) -> Option<String> {
    const MOST: usize = 5;
    let names: BTreeSet<_> = tags.into_iter().map(|tag| format!("`{}`", tag.name)).collect();
    let first = names.iter().take(MOST).cloned().collect::<Vec<_>>().join(", ");
    match names.len() {
        0 => None,
        1 => Some(format!("the tag {first}")),
        2..=MOST => Some(format!("the tags {first}")),
        count => Some(format!("the tags {first} and {} more", count - MOST)),
    }
}

fn twins(tags: &[Tag]) -> Option<Mistake> {
    let mut seen = BTreeSet::new();
    let names = listed(tags.iter().filter(|tag| !seen.insert(&tag.name)))?;
    let cause = format!("it has {names} twice, and only the first of a name plays");
    Some(Mistake::new(cause, "in Aseprite, give each tag a name of its own"))
}

fn unplayed(export: &Export, timeline: &Timeline) -> Option<Mistake> {
    if timeline.order == Order::SeveralSprites {
        let cause = "it holds several sprites, and does not say which tag is of which";
        return Some(Mistake::new(cause, "export each sprite as a sheet of its own"));
    }
    let mut layers = export.meta.layers.iter().filter(|_| timeline.has_layers);
    let (layer, mode) = layers.find_map(|layer| {
        Some((&layer.name, layer.blend_mode.as_deref().filter(|mode| *mode != "normal")?))
    })?;
    let cause = format!("its layer `{layer}` is drawn without its blend mode, {mode}");
    Some(Mistake::new(cause, "in Aseprite, export it without Split Layers"))
}
