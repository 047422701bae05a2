//! What a cel's name says of it. Aseprite's own is `title (layer) #tag frame.aseprite`, without
//! the parts that do not apply; an artist's own format is read if its parts are in that order.

use std::collections::{HashMap, HashSet};

use super::export::{Export, SPRITE_FRAMES};

/// A longer name says nothing.
const NAME_BYTES: usize = 400;
const SEPARATORS: [char; 8] = [' ', '_', '-', ':', '/', '.', '#', '|'];

#[derive(Clone, Copy, Default)]
pub(super) struct Label<'a> {
    /// All that comes before the number.
    pub stem: &'a str,
    pub layer: Option<&'a str>,
    pub tag: Option<&'a str>,
    pub number: Option<usize>,
}

/// Whether Aseprite wrote this, and not a packer that uses its format.
pub(super) fn is_aseprites(export: &Export) -> bool {
    let app = export.meta.app.as_str().unwrap_or_default();
    app.contains("aseprite") || app.contains("libresprite") || has_sprite_names(export)
}

pub(super) fn has_sprite_names(export: &Export) -> bool {
    export.cels.iter().all(|cel| [".aseprite", ".ase"].iter().any(|e| cel.filename.ends_with(e)))
}

/// Whether the names are in Aseprite's own format, which counts frames from 0: `bo 7.aseprite`.
pub(super) fn has_default_names(export: &Export) -> bool {
    let is_numbered = |name: &str| {
        let last_word = name.rsplit_once('.').and_then(|(name, _)| name.rsplit_once(' '));
        last_word
            .is_some_and(|(_, word)| word.parse::<usize>().is_ok_and(|n| n.to_string() == word))
    };
    has_sprite_names(export) && export.cels.iter().all(|cel| is_numbered(&cel.filename))
}

/// Undoes what a tool that sorts JSON's keys does to the hash form: `bo 10` before `bo 2`.
pub(super) fn restore_order(export: &mut Export) {
    let mut names = HashSet::new();
    let is_map = export.cels.iter().all(|cel| cel.is_keyed && names.insert(&cel.filename));
    if !is_map || !has_sprite_names(export) {
        return;
    }
    let layers = export.meta.layers.iter().enumerate();
    let heights: HashMap<_, _> = layers.map(|(nth, layer)| (layer.name.as_str(), nth)).collect();
    let (mut tags, mut stems) = (HashMap::new(), HashMap::new());
    let places = labels(export).into_iter().enumerate().map(|(nth, label)| {
        let height = label.layer.and_then(|layer| heights.get(layer).copied());
        let (tag, stem) =
            (tags.entry(label.tag).or_insert(nth), stems.entry(label.stem).or_insert(nth));
        (*tag, height, *stem, label.number)
    });
    let places: Vec<_> = places.collect();
    let mut cels: Vec<_> = places.into_iter().zip(std::mem::take(&mut export.cels)).collect();
    cels.sort_by_key(|(place, _)| *place);
    export.cels = cels.into_iter().map(|(_, cel)| cel).collect();
}

/// One for each cel.
pub(super) fn labels(export: &Export) -> Vec<Label<'_>> {
    let listed = &export.meta.frame_tags;
    let still = listed.iter().filter(|tag| tag.frames().is_some_and(|frames| frames.len() == 1));
    let reader = Reader {
        tags: listed.iter().map(|tag| tag.name.as_str()).collect(),
        still_tags: still.map(|tag| tag.name.as_str()).collect(),
        layers: export.meta.layers.iter().map(|layer| layer.name.as_str()).collect(),
        is_aseprites: is_aseprites(export),
    };
    let mut last = Label::default();
    let labels = export.cels.iter().map(|cel| {
        last = reader.label(&cel.filename, last);
        last
    });
    labels.collect()
}

struct Reader<'a> {
    tags: HashSet<&'a str>,
    /// Those of one frame, whose cels have no number.
    still_tags: HashSet<&'a str>,
    layers: HashSet<&'a str>,
    is_aseprites: bool,
}

impl<'a> Reader<'a> {
    fn label(&self, name: &'a str, previous: Label<'a>) -> Label<'a> {
        if name.len() > NAME_BYTES {
            return Label::default();
        }
        let name = match name.rsplit_once('.') {
            Some((name, extension)) if extension.chars().all(char::is_alphabetic) => name,
            _ => name,
        };
        let mut stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let mut number = name[stem.len()..].parse().ok().filter(|n| *n < SPRITE_FRAMES);
        // `bo #walk 2` may be the only frame of the tag `walk 2`.
        let goes_on = stem == previous.stem && previous.number < number;
        let is_still = name.rsplit_once(" #").is_some_and(|(_, tag)| self.still_tags.contains(tag));
        if is_still && !goes_on {
            (stem, number) = (name, None);
        }
        let rest = if number.is_some() { stem.trim_end_matches(SEPARATORS) } else { stem };
        let unlisted = || rest.rsplit_once(" #").filter(|_| self.tags.is_empty());
        let (before, tag) = ending(rest, &self.tags).or_else(unlisted).unzip();
        let layer = self.layer(before.unwrap_or(rest).trim_end_matches(SEPARATORS));
        Label { stem, layer, tag, number }
    }

    fn layer(&self, name: &'a str) -> Option<&'a str> {
        let open = name.strip_suffix(')').unwrap_or_default();
        let mut bracketed = open.match_indices('(').map(|(at, _)| &open[at + 1..]);
        if self.layers.is_empty() {
            return bracketed.next().filter(|_| self.is_aseprites);
        }
        let bare = || ending(name, &self.layers).map(|(_, layer)| layer);
        bracketed.find(|layer| self.layers.contains(layer)).or_else(bare)
    }
}

/// Splits off the longest of `names` that is the last words of `text`.
fn ending<'a>(text: &'a str, names: &HashSet<&str>) -> Option<(&'a str, &'a str)> {
    let starts = [0].into_iter().chain(text.match_indices(SEPARATORS).map(|(at, _)| at + 1));
    starts.map(|at| text.split_at(at)).find(|(_, end)| names.contains(end))
}
