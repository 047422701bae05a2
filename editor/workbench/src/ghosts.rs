//! Where the cues of a take lie in the other locales.

use std::collections::{HashMap, VecDeque};

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{CueSpan, Recording, TakePlan};
use cuewire_shared::Time;
use cuewire_shared::doc::Name;

use crate::Preview;
use crate::relations::words::seconds;

/// One cue in another locale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    /// Its place among the preview's cues.
    pub cue: usize,
    pub locale: Name,
    pub start: Time,
    pub end: Time,
}

impl Ghost {
    /// As `In de it starts 0.4 s later and is 1 s longer`.
    pub fn describe(&self, cue: &CueSpan) -> String {
        let part = |verb: &str, by: Time, more: &str, less: &str| {
            let way = if by > Time::ZERO { more } else { less };
            (by != Time::ZERO).then(|| format!("{verb} {} {way}", seconds(by.max(-by))))
        };
        let starts = part("starts", self.start - cue.start, "later", "earlier");
        let lasts =
            part("is", (self.end - self.start) - (cue.end - cue.start), "longer", "shorter");
        let parts: Vec<_> = starts.into_iter().chain(lasts).collect();
        format!("In {} it {}", self.locale, parts.join(" and "))
    }
}

/// The cues that differ from the preview's, in the order of those.
pub fn ghosts(story: &Story, preview: &Preview) -> Vec<Ghost> {
    let shown = preview.plan.locale.as_deref().or(story.locales().next());
    let mut ghosts = Vec::new();
    for locale in story.locales().filter(|locale| Some(*locale) != shown).map(Name::from) {
        let plan = TakePlan { locale: Some(locale.clone()), ..preview.plan.clone() };
        let Ok(other) = Recording::new(story, &plan) else { continue };
        // The nth playing of a step in one locale is its nth in the other.
        let mut playings = HashMap::<_, VecDeque<_>>::new();
        for cue in &other.cues {
            playings.entry((&cue.scene, &cue.step)).or_default().push_back((cue.start, cue.end));
        }
        for (place, cue) in preview.recording.cues.iter().enumerate() {
            let twin = playings.get_mut(&(&cue.scene, &cue.step)).and_then(VecDeque::pop_front);
            if let Some((start, end)) = twin.filter(|twin| *twin != (cue.start, cue.end)) {
                ghosts.push(Ghost { cue: place, locale: locale.clone(), start, end });
            }
        }
    }
    ghosts.sort_by_key(|ghost| ghost.cue);
    ghosts
}
