//! Takes what a game sends into the project, each as one undo step.

use cuewire_link::editor::Run;
use cuewire_shared::doc::{FieldType, FieldValue, Name, Scene, Table};
use cuewire_shared::{Mistake, Point, asset_path, limits, names};

use crate::relations::takes;
use crate::{Command, Edit, Workbench};

impl Workbench {
    /// The names of the game's kinds of step that the project lacks, or has otherwise.
    pub fn new_actions(&self) -> Vec<&Name> {
        let offered = self.game().into_iter().flat_map(|game| &*game.actions);
        let new = offered.filter(|(name, action)| self.project().actions.get(name) != Some(action));
        new.map(|(name, _)| name).collect()
    }

    pub(super) fn take_actions(&mut self) -> Result<(), Mistake> {
        let offered = self.game().map(|game| Table::clone(&game.actions)).unwrap_or_default();
        for field in offered.values().flat_map(|action| action.fields.values()) {
            if let (FieldType::Asset, Some(FieldValue::Text(file))) = (&field.kind, &field.default)
                && !file.is_empty()
            {
                asset_path::normalize(file)?;
            }
        }
        let mut project = Box::new(self.project().clone());
        project.actions.extend(offered);
        self.run(Edit::SetProject(project))
    }

    pub(super) fn take_places(&mut self, places: Table<Point>) -> Result<String, Mistake> {
        let is_place =
            |at: &Point| [at.x, at.y, at.z].iter().all(|it| it.abs() <= limits::MAGNITUDE);
        let named = |name: Name| match names::is_name(&name) {
            true => Some(name),
            false => names::from_content(&name, usize::MAX).map(Name::from),
        };
        let places = places.into_iter().filter(|(_, at)| is_place(at));
        let marks = Table::from_iter(places.filter_map(|(name, at)| Some((named(name)?, at))));
        let Some(scene) = self.scene().filter(|_| !marks.is_empty()) else {
            return Err(Mistake::new(
                "the game has no places to send",
                "play a scene with actors in it",
            ));
        };
        let (mut scene, said) =
            (Box::new(Scene::clone(scene)), Vec::from_iter(marks.names()).join(", "));
        scene.marks.extend(marks);
        self.run(Edit::SetScene(scene))?;
        self.end_gesture();
        Ok(format!("Marks from the game: {said}."))
    }

    pub(super) fn keep_run(
        &mut self,
        Run { scene, locale, mut take, path, length }: Run,
    ) -> Result<String, Mistake> {
        let Some(source) = self.bundle.scenes.get(&scene).cloned() else {
            return Err(Mistake::new(
                format!("the project has no scene `{scene}`"),
                "export it for the game again",
            ));
        };
        let usual = &self.project().variables;
        take.variables.retain(|name, value| usual.get(name).is_some_and(|usual| usual != value));
        let mut names = (1..).map(|number| Name::from(format!("game_{number}")));
        let name = names.find(|name| !source.takes.contains_key(name)).unwrap_or_default();
        self.run(Command::Reveal { scene, node: None })?;
        self.end_gesture();
        self.run(takes::stored(&source, name.clone(), Some(take.clone())))?;
        self.end_gesture();
        for command in
            [Command::SetLocale(Some(locale)), Command::SetTake(take), Command::SetPlaying(false)]
        {
            self.run(command)?;
        }
        self.run(Command::Seek(length.min(self.length())))?;
        let goes_on = self.preview().is_some_and(|it| {
            it.recording.cues.iter().filter(|cue| cue.on_flow).count() > path.len()
        });
        match self.first_stray(&path) {
            None if goes_on => {
                Ok(format!("Kept as the take “{name}”. The game got as far as the playhead."))
            }
            None => Ok(format!("Kept as the take “{name}”.")),
            Some(step) => Err(Mistake::new(
                format!(
                    "kept as the take `{name}`, but it goes another way than the game did, at `{step}`"
                ),
                "the game may have an older export",
            )),
        }
    }

    /// The first step that the game played, and that the preview does not play in its turn.
    fn first_stray<'a>(&self, path: &'a [Name]) -> Option<&'a Name> {
        let preview = self.preview()?;
        let flow = preview.recording.cues.iter().filter(|cue| cue.on_flow);
        let mut keys = flow.map(|cue| preview.plan.answer_key(&cue.scene, &cue.step));
        path.iter().find(|step| keys.next().map_or(!preview.recording.was_cut, |key| key != **step))
    }
}
