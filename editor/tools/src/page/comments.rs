//! What a reviewer saved from a page, as notes on the steps.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use cuewire_runtime::tooling;
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Comment, Name, Scene, Take};
use cuewire_shared::{Code, Diagnostic, Time, file, limits};
use serde::Deserialize;

const VERSION: u32 = 1;
const MOST_COMMENTS: usize = 10_000;
const HINT: &str = "pick the file that Save comments wrote in the page";

#[derive(Deserialize)]
struct Heading {
    cuewire_comments: u32,
}

#[derive(Deserialize)]
struct Review {
    #[serde(default)]
    project: String,
    comments: Vec<Saved>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Saved {
    #[serde(skip)]
    project: String,
    by: String,
    text: String,
    /// What was played.
    scene: Name,
    locale: Name,
    /// As a scene's file has one.
    take: String,
    ms: u32,
    /// What was on at that moment, which may be in a scene that was gone on to.
    step_scene: Name,
    step: Name,
}

#[derive(Debug, Default)]
pub struct Added {
    pub new: usize,
    /// Those that were there from an earlier import.
    pub known: usize,
    pub changed: BTreeSet<Name>,
    pub warnings: Vec<Diagnostic>,
}

impl Added {
    pub fn summary(&self) -> String {
        let known = Some(self.known)
            .filter(|it| *it > 0)
            .map(|known| format!(", and {known} known already"));
        format!(
            "{} new comment{}{}",
            self.new,
            if self.new == 1 { "" } else { "s" },
            known.unwrap_or_default()
        )
    }
}

pub fn read(path: &Path) -> Outcome<Vec<Saved>> {
    let wrong = |error: serde_json::Error| {
        let found = Diagnostic::new(
            Code::Syntax,
            format!("these are not a page's comments: {error}"),
            HINT,
        );
        Box::new(Diagnostic { line: Some(error.line().max(1)), ..found })
    };
    let read = || {
        file::check_length(path.metadata().map_or(0, |it| it.len()), limits::DOCUMENT.bytes)?;
        let text = tooling::read_text(path)?;
        let text = text.trim_start_matches('\u{feff}');
        if serde_json::from_str::<Heading>(text).map_err(wrong)?.cuewire_comments > VERSION {
            return Err(Diagnostic::new(
                Code::Version,
                "the page was made by a newer Cuewire",
                "update this one",
            )
            .into());
        }
        let Review { project, comments: mut all } = serde_json::from_str(text).map_err(wrong)?;
        all.iter_mut().for_each(|it| it.project.clone_from(&project));
        let too_many = || {
            Diagnostic::new(Code::Limit, format!("there are over {MOST_COMMENTS} comments"), HINT)
                .into()
        };
        if all.len() > MOST_COMMENTS { Err(too_many()) } else { Ok(all) }
    };
    read().map_err(|found: Box<Diagnostic>| found.in_file(crate::system::shown(path)).into())
}

/// By its name, or by the name that it had when the page was made.
fn scene_named<'a>(bundle: &'a Bundle, name: &Name) -> Option<(&'a Name, &'a Arc<Scene>)> {
    bundle
        .scenes
        .get_key_value(name)
        .or_else(|| bundle.scenes.iter().find(|(_, it)| it.id.as_deref() == Some(name)))
}

/// A step inside a template is commented on at its `Use`.
fn step_named<'a>(scene: &'a Scene, saved: &Saved) -> Option<&'a Name> {
    let own = saved.step.split('.').next()?;
    let id = format!("{}.{own}", scene.id.as_deref().unwrap_or(&saved.step_scene));
    let renamed = scene.steps.iter().find(|(_, step)| step.id.as_deref() == Some(&id));
    scene.steps.get_key_value(own).or(renamed).map(|(name, _)| name)
}

/// The name under which a scene keeps a take.
fn kept(scene: &mut Scene, take: Take) -> Name {
    let known = scene.takes.iter().find(|(_, it)| **it == take).map(|(name, _)| name.clone());
    let free = || {
        (1..).map(|n| Name::from(format!("review_{n}"))).find(|it| !scene.takes.contains_key(it))
    };
    let name = known.or_else(free).unwrap_or_default();
    scene.takes.insert(name.clone(), take);
    name
}

pub fn add(bundle: &mut Bundle, all: &[Saved]) -> Added {
    let (mut added, own) = (Added::default(), &bundle.project.name);
    if let Some(Saved { project, .. }) =
        all.first().filter(|it| !own.is_empty() && !it.project.is_empty() && it.project != *own)
    {
        let cause = format!("the comments are on “{project}”, and this project is “{own}”");
        added.warnings.push(Diagnostic::new(
            Code::UnknownId,
            cause,
            "unless it was renamed, take them out again",
        ));
    }
    for saved in all.iter().filter(|it| !it.text.trim().is_empty()) {
        let mut warn = |cause: String, hint: &str| {
            added.warnings.push(Diagnostic::new(Code::UnknownId, cause, hint))
        };
        let found =
            scene_named(bundle, &saved.step_scene).or_else(|| scene_named(bundle, &saved.scene));
        let place = found.and_then(|(name, scene)| {
            let first = scene
                .start
                .as_ref()
                .filter(|it| scene.steps.contains_key(it))
                .or(scene.steps.keys().next());
            let own = step_named(scene, saved);
            Some((name.clone(), own.or(first)?.clone(), own.is_some()))
        });
        let Some((scene, step, is_own)) = place else {
            let cause =
                format!("there is no scene `{}` for the comment “{}”", saved.scene, saved.text);
            warn(cause, "check that the page was made from this project");
            continue;
        };
        let (at, text) = (
            Time::from_millis(saved.ms.into()).to_string().into(),
            saved.text.replace("\r\n", "\n"),
        );
        let mut there = bundle.scenes[&scene].steps[&step].comments.iter();
        if there.any(|it| (&it.by, &it.text, &it.at) == (&saved.by, &text, &at)) {
            added.known += 1;
            continue;
        } else if !is_own && !saved.step.is_empty() {
            warn(
                format!("`{}` is gone, so the comment “{text}” is on `{step}`", saved.step),
                "share a new page after big changes",
            );
        }
        let played =
            scene_named(bundle, &saved.scene).map_or(scene.clone(), |(name, _)| name.clone());
        let take = file::read_take(&saved.take).ok();
        if take.is_none() && !saved.take.is_empty() {
            warn(
                format!(
                    "the route of the comment “{text}” cannot be read, so it opens on the usual one"
                ),
                "ask for the file again",
            );
        }
        let take = take.filter(|take| *take != Take::default());
        let take = take.zip(bundle.scenes.get_mut(&played)).map(|(take, it)| {
            kept(Arc::make_mut(it), Take { answers: take.answers, ..Take::default() })
        });
        added
            .changed
            .extend([scene.clone()].into_iter().chain(take.as_ref().map(|_| played.clone())));
        let locale = Some(saved.locale.clone())
            .filter(|it| bundle.project.locales.iter().skip(1).any(|own| own == it));
        let comment = Comment {
            by: saved.by.clone(),
            text,
            scene: Some(played).filter(|it| *it != scene),
            take,
            locale,
            at,
            done: false,
        };
        let step = bundle.scenes.get_mut(&scene).and_then(|it| Arc::make_mut(it).step_mut(&step));
        step.into_iter().for_each(|step| step.comments.push(comment.clone()));
        added.new += 1;
    }
    added
}
