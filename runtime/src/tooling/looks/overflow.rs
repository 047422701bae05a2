//! Texts that need more rows than their skin gives them, in the real font.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use cuewire_shared::diagnostic::Excess;
use cuewire_shared::doc::{Name, Skin, Style};
use cuewire_shared::{Code, Diagnostic, asset_path};

use super::at_translation;
use super::boxes::{self, BoxLook};
use super::wordings::Plausible;
use crate::program::act::{Choice, Say};
use crate::program::{Act, LocaleIx, Playable, StepIx, TextIx};
use crate::story::Locales;
use crate::text::Typeset;
use crate::{Story, Text};

/// What decides how much room a text has.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub skin_name: Option<&'a str>,
    pub skin: &'a Skin,
    pub stage: (u32, u32),
    /// Whether the box has one on its left, and on its right.
    pub portraits: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart {
    Line(Style),
    Name,
    Prompt,
    /// Counted from 0.
    Option(usize),
}

/// A text that needs `rows`, where there is `room` for fewer.
#[derive(Clone, Copy, Debug)]
pub struct Misfit {
    pub part: TextPart,
    pub rows: usize,
    pub room: usize,
}

/// Sets texts as the stage would.
pub trait Gauge {
    /// The locale of what follows, with its font files.
    fn select(&mut self, locale: &str, fonts: &[Name]);
    fn page(
        &mut self,
        at: Room<'_>,
        style: Style,
        text: Text<'_>,
        page: Range<usize>,
    ) -> Option<Misfit>;
    fn name(&mut self, at: Room<'_>, name: &str) -> Option<Misfit>;
    fn choice(
        &mut self,
        at: Room<'_>,
        prompt: Option<Text<'_>>,
        options: &[Text<'_>],
    ) -> Vec<Misfit>;
}

struct Finding<'a> {
    misfit: Misfit,
    text: TextIx,
    at: Room<'a>,
    /// From 0, if the text has several.
    page: Option<usize>,
}

impl Finding<'_> {
    fn excess(&self) -> usize {
        self.misfit.rows.saturating_sub(self.misfit.room).max(1)
    }
}

/// One warning for each step and locale, about its worst text. An untranslated text is blamed in
/// another locale only if it fits in the source language, whose fonts may be other ones.
pub fn check_text_overflow(story: &Story, scene: &str, gauge: &mut dyn Gauge) -> Vec<Diagnostic> {
    let scene = story.find_scene(scene).filter(|_| !crate::tooling::has_errors(story, scene));
    let Some(scene) = scene else { return Vec::new() };
    let source = story.playable(scene, Locales::both(LocaleIx::SOURCE));
    let looks = boxes::looks(story.scene(scene), source);
    let mut values = Plausible::new(&story.bundle().project, source.program);
    let (mut found, mut in_source) = (Vec::new(), HashSet::new());
    for locale in (0..story.locales().count().max(1)).map(LocaleIx::new) {
        let playable = story.playable(scene, Locales::both(locale));
        let is_translated = |text: TextIx| !std::ptr::eq(playable.words(text), source.words(text));
        gauge.select(&playable.text.locale, &playable.text.fonts);
        let mut judge = Judge { playable, gauge, values: &mut values, found: Vec::new() };
        let mut named = HashSet::new();
        for (index, step) in playable.program.indexed_steps() {
            looks[index].iter().for_each(|look| judge.step(&step.act, *look));
            if locale == LocaleIx::SOURCE {
                in_source.extend(judge.found.iter().map(|finding| finding.text));
            }
            let is_news = |finding: &Finding<'_>| {
                let is_own = locale == LocaleIx::SOURCE || is_translated(finding.text);
                (is_own || !in_source.contains(&finding.text)) && !named.contains(&finding.text)
            };
            let worst = judge.found.drain(..).filter(is_news).rev().max_by_key(Finding::excess);
            if let Some(worst) = worst {
                // A cast member's name is in many lines, and is told of once.
                named.insert(worst.text);
                let (warning, code) = (warning(playable, index, &worst), &playable.text.locale);
                found.push(match is_translated(worst.text) {
                    true => at_translation(story, code, &source.program.texts[worst.text], warning),
                    false => warning,
                });
            }
        }
    }
    found
}

struct Judge<'a, 'b, 'v> {
    playable: Playable<'a>,
    gauge: &'b mut dyn Gauge,
    values: &'b mut Plausible<'v>,
    found: Vec<Finding<'a>>,
}

impl<'a> Judge<'a, '_, '_> {
    fn step(&mut self, act: &Act, look: BoxLook<'_>) {
        if let Act::Say(say) = act {
            let portraits = if say.style == Style::Box { look.portraits } else { [false; 2] };
            self.line(say, self.room(say.skin.as_ref(), portraits));
        } else if let Act::Choice(choice) = act {
            self.choice(choice, self.room(look.skin, look.portraits));
        }
    }

    fn room(&self, skin: Option<&Name>, portraits: [bool; 2]) -> Room<'a> {
        let (skin_name, skin) = self.playable.skins.pick(skin.map(Name::as_str));
        Room { skin_name, skin, stage: self.playable.program.stage.size, portraits }
    }

    fn wordings(&mut self, text: TextIx) -> Vec<Arc<Typeset>> {
        self.values.wordings(self.playable.words(text), &self.playable.program.pace)
    }

    fn line(&mut self, say: &Say, at: Room<'a>) {
        for wording in self.wordings(say.text) {
            for page in 0..wording.page_count() {
                let misfit =
                    self.gauge.page(at, say.style, Text::of(&wording), wording.page(page).bytes);
                let page = (wording.page_count() > 1).then_some(page);
                self.found.extend(misfit.map(|misfit| Finding {
                    misfit,
                    text: say.text,
                    at,
                    page,
                }));
            }
        }
        let Some(text) = say.name.filter(|_| say.style == Style::Box) else { return };
        for wording in self.wordings(text) {
            let misfit = self.gauge.name(at, &wording.plain);
            self.found.extend(misfit.map(|misfit| Finding { misfit, text, at, page: None }));
        }
    }

    fn choice(&mut self, choice: &Choice, at: Room<'a>) {
        let texts = choice.options.iter().map(|option| option.text).chain(choice.prompt);
        let (texts, count) = (Vec::from_iter(texts), choice.options.len());
        let wordings = Vec::from_iter(texts.iter().map(|text| self.wordings(*text)));
        for form in 0..wordings.iter().map(Vec::len).max().unwrap_or(0) {
            let shown = wordings.iter().filter_map(|own| own.get(form).or(own.first()));
            let shown = Vec::from_iter(shown.map(|wording| Text::of(wording)));
            for misfit in self.gauge.choice(at, shown.get(count).copied(), &shown[..count]) {
                let place = if let TextPart::Option(place) = misfit.part { place } else { count };
                self.found.push(Finding { misfit, text: texts[place], at, page: None });
            }
        }
    }
}

fn warning(playable: Playable<'_>, step: StepIx, finding: &Finding<'_>) -> Diagnostic {
    let Finding { misfit: Misfit { part, rows, room }, text, at, page } = *finding;
    let (program, locale) = (playable.program, &playable.text.locale);
    let (what, place, remedy) = match part {
        TextPart::Line(Style::Bubble) => (String::new(), "its bubble", "bubble"),
        TextPart::Line(Style::Subtitle) => (String::new(), "a subtitle", "subtitle"),
        TextPart::Line(_) => (String::new(), "the dialogue box", "dialogue_box"),
        TextPart::Name => ("the speaker's name in ".into(), "the name plate", "name_plate"),
        TextPart::Prompt => ("the prompt of ".into(), "the dialogue box", "dialogue_box"),
        TextPart::Option(at) => (format!("option {} of ", at + 1), "its button", "options"),
    };
    let what = page.map_or(what, |page| format!("page {} of ", page + 1));
    let skin = at.skin_name.map(|name| format!(" in the skin `{name}`")).unwrap_or_default();
    let message = format!(
        "{what}`{}` needs {} in {locale}, and {place}{skin} has room for {room}, so it is drawn smaller",
        program.steps[step].origin.local,
        Excess::Rows(rows as u32),
    );
    let pages = if matches!(part, TextPart::Line(_)) { ", lower `page_columns`" } else { "" };
    let hint = format!(
        "shorten it{pages}, or give a skin's `{remedy}` more room or a smaller `text_size`"
    );
    let found = Diagnostic::new(Code::TextOverflow, message, hint).in_locale(locale);
    let found = program.blame(step, &[], found.by(Excess::Rows(finding.excess() as u32)));
    match program.texts[text].id.strip_prefix("cast:") {
        Some(key) => Diagnostic { path: Vec::new(), ..found }
            .in_file(asset_path::PROJECT_FILE)
            .at(&["cast", key, "name"]),
        None => found,
    }
}
