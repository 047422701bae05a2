use std::sync::Arc;

use cuewire_shared::doc::{Asset, Bundle, Name, Sheet};
use cuewire_shared::{Diagnostic, Loudness, Time, limits};

use super::act::facts::Length;
use super::act::{Act, Say};
use super::index::{AssetIx, StepIx, TextIx};
use super::step::Step;
use super::{AssetSource, Program, Skins};
use crate::text::Text;

/// What differs from one locale to the next, in the order of the program's lists.
#[derive(Clone, Debug)]
pub(crate) struct Localized {
    pub locale: Name,
    pub fonts: Vec<Name>,
    /// Empty if there are none.
    pub translations: Vec<Option<Text>>,
    pub media: MediaList,
    /// One of `media` for each picture file or sheet.
    pub pictures: Vec<AssetIx>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Each asset's file. Many assets have the same, such as a portrait, or no voice.
#[derive(Clone, Debug, Default)]
pub(crate) struct MediaList {
    pub files: Vec<Media>,
    /// For each asset, its place in `files`.
    pub places: Vec<u32>,
}

impl MediaList {
    pub fn iter(&self) -> impl Iterator<Item = &Media> {
        self.places.iter().map(|place| &self.files[*place as usize])
    }
}

impl std::ops::Index<AssetIx> for MediaList {
    type Output = Media;
    #[inline]
    fn index(&self, asset: AssetIx) -> &Media {
        &self.files[self.places[asset] as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Media {
    /// The locale's own file, if it has one.
    pub path: Name,
    /// For a sound that could be measured.
    pub length: Option<Time>,
    /// Where in the sound playing begins.
    pub from: Time,
    pub loudness: Option<Loudness>,
    pub sheet: Option<Arc<Sheet>>,
    /// Of a plain picture, if that is known.
    pub size: Option<[u32; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Clip<'a> {
    pub path: &'a Name,
    pub file_length: Time,
    pub from: Time,
    pub loudness: Option<&'a Loudness>,
}

impl Clip<'_> {
    /// From its in-point to its end.
    pub fn length(self) -> Time {
        self.file_length - self.from
    }
}

impl Media {
    /// `None` if the file is missing or unreadable.
    pub fn usable(bundle: &Bundle, path: &str) -> Option<Self> {
        let (path, asset) = bundle.asset(path)?;
        let length = asset.clip_length().map(|length| length.clamp(Time::ZERO, limits::TIME));
        let plain = Self { length, ..Self::unmeasured(path) };
        match asset {
            Asset::Unreadable(_) | Asset::Refused(_) | Asset::Alias(_) | Asset::Font => None,
            Asset::Clip(_) | Asset::Picture => Some(plain),
            Asset::Sound(_, loudness) => Some(Self { loudness: Some(loudness.clone()), ..plain }),
            Asset::Sheet(sheet) => Some(Self { sheet: Some(Arc::new(sheet.clone())), ..plain }),
            Asset::Image(size) => Some(Self { size: Some(*size), ..plain }),
        }
    }

    fn unmeasured(path: &Name) -> Self {
        let (path, from) = (path.clone(), Time::ZERO);
        Self { path, length: None, from, loudness: None, sheet: None, size: None }
    }

    pub fn absent(source: &AssetSource) -> Self {
        Self::unmeasured(&source.path)
    }
}

/// A program in a text locale and a voice locale: all that playing it reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playable<'a> {
    pub program: &'a Program,
    /// For texts and pictures.
    pub text: &'a Localized,
    /// For voices and other sounds.
    pub voice: &'a Localized,
    pub skins: &'a Skins,
}

impl<'a> Playable<'a> {
    #[inline]
    pub fn step(self, step: StepIx) -> &'a Step {
        &self.program.steps[step]
    }

    /// In its locale.
    #[inline]
    pub fn words(self, text: TextIx) -> &'a Text {
        let translation = self.text.translations.get(text.0 as usize).and_then(Option::as_ref);
        translation.unwrap_or_else(|| &self.program.texts[text].parsed)
    }

    #[cfg(feature = "internal-tooling")]
    pub fn all_words(self) -> impl Iterator<Item = &'a Text> {
        (0..self.program.texts.len()).map(move |text| self.words(TextIx::new(text)))
    }

    #[inline]
    pub fn say(self, step: StepIx) -> Option<&'a Say> {
        if let Act::Say(say) = &self.step(step).act { Some(say) } else { None }
    }

    /// The name of the skin that a line or a choice asks for, or else the project's own.
    pub fn skin_of(self, step: Option<StepIx>) -> Option<&'a str> {
        let wanted = step.and_then(|step| self.step(step).act.facts().skin);
        self.skins.pick(wanted.map(Name::as_str)).0
    }

    #[inline]
    pub fn clip(self, asset: Option<AssetIx>) -> Option<Clip<'a>> {
        let Media { path, length, from, loudness, .. } = &self.voice.media[asset?];
        let (file_length, loudness) = ((*length)?, loudness.as_ref());
        Some(Clip { path, file_length, from: file_length.min(*from), loudness })
    }

    /// `None` if the action is open, or its length depends on the visit.
    pub fn natural_length(self, step: StepIx) -> Option<Time> {
        match self.step(step).act.facts().length {
            Length::Fixed(length) => Some(length),
            Length::Line(say) => Some(self.clip(say.voice).map_or_else(
                || {
                    let (pace, text) = (&self.program.pace, self.words(say.text));
                    let characters = f64::from(text.visible_characters);
                    pace.reading_base + pace.reading_per_character.scaled(characters)
                },
                Clip::length,
            )),
            Length::Clip(clip) => Some(self.clip(clip).map_or(Time::ZERO, Clip::length)),
            Length::Travel
            | Length::Template(_)
            | Length::Open
            | Length::Looped
            | Length::Given => None,
        }
    }
}
