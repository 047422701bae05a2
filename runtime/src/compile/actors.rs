//! Who and what is on the stage: actors, their poses, and marks.

use cuewire_shared::doc::{self, Action, Name, Position};
use cuewire_shared::{Code, Point, limits};

use super::{Compiler, Place, project};
use crate::program::{
    Actor, ActorIx, ChannelIx, Channels, FastMap, Kind, Look, MarkIx, Pose, Property, ScopeIx, Spot,
};

/// A pose of this name is at rest, whatever it shows.
const IDLE: &str = "idle";

/// Coordinates in a string, which is how a template's arguments can give them: `"$x, $y"`.
pub(super) fn numbers_in(text: &str) -> Option<Vec<f64>> {
    let parts = text.trim().trim_matches(['(', ')']).split(',');
    let number =
        |part: &str| part.trim().parse().ok().filter(|n: &f64| n.abs() <= limits::MAGNITUDE);
    parts.map(number).collect()
}

impl Compiler<'_> {
    pub(super) fn set_stage(&mut self) {
        let root = self.scopes[ScopeIx::ROOT].scene.clone();
        if let Some(mistake) = root.stage.as_ref().and_then(project::stage_mistake) {
            self.report(Place::Scene(ScopeIx::ROOT, &["stage"]), Code::BadValue, mistake);
        }
        if project::stage_mistake(&self.program.stage).is_some() {
            self.program.stage = doc::Stage::default();
        }
        let camera = Place::Scene(ScopeIx::ROOT, &["camera"]);
        self.program.camera_zoom = self.positive(camera, "zoom", root.camera.zoom);
        self.program.channels = vec![Point::default(); 2];
        for scope in (0..self.scopes.len()).map(ScopeIx::new) {
            let scene = self.scopes[scope].scene.clone();
            let prefix = self.program.scopes[scope].prefix.clone();
            // What a template declares stands in only where the scene that uses it has none.
            for (name, point) in &scene.marks {
                if self.find(&self.marks, scope, name).is_none() {
                    let name = Name::from(format!("{prefix}{name}"));
                    self.marks.insert(name.clone(), MarkIx::new(self.program.marks.len()));
                    self.program.marks.push((name, *point));
                }
            }
            let first = self.program.actors.len();
            for (key, actor) in &scene.actors {
                if self.find_actor(scope, key).is_none() {
                    self.add_actor(scope, key, actor);
                }
            }
            self.program.scopes[scope].actors = first..self.program.actors.len();
        }
        self.program.camera_start =
            root.camera.position.as_ref().and_then(|at| self.spot(camera, at));
        self.add_latecomers();
        self.hand_out_props();
        self.add_shots();
    }

    /// Adds those who are not on stage at first: whoever is placed, and cast members who move.
    fn add_latecomers(&mut self) {
        let cast = &self.bundle.project.cast;
        for index in 0..self.sources.len() {
            let Some(source) = self.sources[index].clone() else { continue };
            let may_enter = |key: &&Name| cast.is_empty() || cast.contains_key(key);
            let keys: Vec<&Name> = if let Action::Place(place) = &source.action {
                let enters =
                    |placed: &doc::Placement| placed.to.is_some() || placed.attach.is_some();
                let entering = place.actors.iter().filter(|(_, placed)| enters(placed));
                entering.map(|(key, _)| key).collect()
            } else if let Action::Move(moving) = &source.action {
                moving.actors.keys().filter(may_enter).collect()
            } else {
                continue;
            };
            for key in keys {
                if self.find_actor(self.program.steps[index].origin.scope, key).is_none() {
                    self.add_actor(ScopeIx::ROOT, key, &doc::Actor::default());
                }
            }
        }
    }

    fn add_actor(&mut self, scope: ScopeIx, key: &Name, source: &doc::Actor) -> ActorIx {
        let place = Place::Scene(scope, &["actors", key]);
        let member = self.bundle.project.cast.get(key);
        let sprite = source.sprite.as_ref().or(member.and_then(|m| m.sprite.as_ref()));
        let sprite = sprite.and_then(|path| self.look(place, path));
        let named = source.poses.iter().chain(member.into_iter().flat_map(|m| &m.poses));
        let mut poses: Vec<_> =
            named.map(|(pose, path)| (pose.clone(), self.look(place, path))).collect();
        if let Some(&Look::File(asset, _)) = sprite.map(|look| &self.program.looks[look]) {
            for tag in self.sheet(asset).into_iter().flat_map(|sheet| sheet.tags.keys()) {
                poses
                    .push((tag.clone(), Some(self.add_look(Look::File(asset, Some(tag.clone()))))));
            }
        }
        let index = ActorIx::new(self.program.actors.len());
        let position = self.add_channel(Point::default());
        let actor = Actor {
            name: format!("{}{key}", self.program.scopes[scope].prefix).into(),
            key: key.clone(),
            role: self.role_of(scope, key),
            scope,
            start: source.position.as_ref().and_then(|position| self.spot(place, position)),
            sprite,
            poses,
            pose: None,
            pivot: source.pivot,
            scale: source.scale.get(),
            layer: source.layer,
            facing: source.facing,
            visible: source.visible,
            parallax: source.parallax.get(),
            hold: None,
            talk_pose: None,
            walk_pose: None,
            resting_poses: Vec::new(),
            mouths: Vec::new(),
            position,
            channels: Channels(vec![Property {
                name: Channels::POSITION.into(),
                kind: Kind::Vector,
                channel: position,
            }]),
        };
        self.actors.insert(actor.name.clone(), index);
        self.program.actors.push(actor);
        self.program.actors[index].pose = self.pose(place, index, &source.pose);
        self.add_acting(place, index, source, member);
        index
    }

    /// An actor with a sprite of their own takes only those of the cast's poses that they have.
    fn add_acting(
        &mut self,
        place: Place<'_>,
        index: ActorIx,
        source: &doc::Actor,
        member: Option<&doc::CastMember>,
    ) {
        let mut pose = |own: &Option<Name>, lent: Option<&Name>| {
            let poses = &self.program.actors[index].poses;
            let lent = lent.filter(|p| source.sprite.is_none() || poses.iter().any(|o| o.0 == **p));
            self.pose(place, index, &own.as_ref().or(lent).cloned())
        };
        let talk_pose = pose(&source.talk_pose, member.and_then(|m| m.talk_pose.as_ref()));
        let walk_pose = pose(&source.walk_pose, member.and_then(|m| m.walk_pose.as_ref()));
        let lent = member.map(|member| &member.mouths).filter(|_| source.mouths.is_empty());
        let mouths =
            lent.unwrap_or(&source.mouths).iter().filter_map(|path| self.look(place, path));
        let mouths = mouths.collect();

        let actor = &self.program.actors[index];
        let shown = |look: Option<_>| match &self.program.looks[look?] {
            Look::File(asset, tag) => {
                let first = || self.sheet(*asset)?.first_tag.as_ref();
                Some((&self.program.assets[*asset].path, tag.as_ref().or_else(first)))
            }
            Look::Sequence { .. } => None,
        };
        let is_resting = |pose: &Pose| {
            let (name, look) = &actor.poses[pose.0];
            actor.pose == Some(*pose)
                || name.as_str() == IDLE
                || (look.is_some() && shown(*look) == shown(actor.sprite))
        };
        let resting = (0..actor.poses.len()).map(Pose).filter(is_resting).collect();
        let actor = &mut self.program.actors[index];
        (actor.talk_pose, actor.walk_pose) = (talk_pose, walk_pose);
        (actor.mouths, actor.resting_poses) = (mouths, resting);
    }

    pub(super) fn add_channel(&mut self, resting: Point) -> ChannelIx {
        self.program.channels.push(resting);
        ChannelIx::new(self.program.channels.len() - 1)
    }

    /// Looks in a scope, then in those around it.
    pub(super) fn find<T: Copy>(
        &self,
        table: &FastMap<Name, T>,
        scope: ScopeIx,
        name: &str,
    ) -> Option<T> {
        let mut scopes = std::iter::successors(Some(scope), |scope| self.scopes[*scope].parent);
        let found = scopes.find_map(|scope| match self.program.scopes[scope].prefix.as_str() {
            "" => table.get(name),
            prefix => table.get(format!("{prefix}{name}").as_str()),
        });
        found.copied()
    }

    pub(super) fn find_actor(&self, scope: ScopeIx, name: &str) -> Option<ActorIx> {
        self.find(&self.actors, scope, name)
    }

    /// A cast member need not be on stage to be named: the game may put them there.
    pub(super) fn actor(&mut self, place: Place<'_>, name: &Name) -> Option<ActorIx> {
        let (found, cast) =
            (self.find_actor(self.scope_of(place), name), &self.bundle.project.cast);
        if found.is_none() && cast.contains_key(name) {
            return Some(self.add_actor(ScopeIx::ROOT, name, &doc::Actor::default()));
        } else if found.is_none() {
            let known =
                self.program.actors.iter().map(|actor| actor.key.as_str()).chain(cast.names());
            let hint = self.suggest(name, known, "add them to the scene's actors");
            self.wrong(place, Code::UnknownName, format!("there is no actor `{name}`"), hint);
        }
        found
    }

    pub(super) fn pose(
        &mut self,
        place: Place<'_>,
        index: ActorIx,
        name: &Option<Name>,
    ) -> Option<Pose> {
        let (name, actor) = (name.as_ref()?, &self.program.actors[index]);
        if let Some(pose) = actor.poses.iter().position(|(pose, _)| pose == name) {
            if let Some(look) = actor.poses[pose].1 {
                self.check_frames(place, look);
            }
            return Some(Pose(pose));
        }
        // With no pictures to check against, a pose is a word for the game.
        let unchecked = match actor.sprite.map(|look| &self.program.looks[look]) {
            Some(&Look::File(asset, _)) => self.is_unread_sheet(asset),
            _ => actor.poses.iter().all(|(_, look)| look.is_none()),
        };
        if unchecked {
            let Actor { poses, resting_poses, .. } = &mut self.program.actors[index];
            resting_poses.extend((name.as_str() == IDLE).then_some(Pose(poses.len())));
            poses.push((name.clone(), None));
            return Some(Pose(poses.len() - 1));
        }
        let known = actor.poses.iter().map(|(pose, _)| pose.as_str());
        let hint = self.suggest(name, known, "add it to their `poses`, or tag it in their sheet");
        self.wrong(place, Code::UnknownName, format!("`{}` has no pose `{name}`", actor.key), hint);
        None
    }

    pub(super) fn spot(&mut self, place: Place<'_>, position: &Position) -> Option<Spot> {
        let name = match position {
            Position::At(point) => return Some(Spot::At(*point)),
            Position::Mark(name) => name,
        };
        match (self.find(&self.marks, self.scope_of(place), name), numbers_in(name).as_deref()) {
            (Some(mark), _) => Some(Spot::Mark(mark)),
            (None, Some(&[x, y])) => Some(Spot::At(Point::new(x, y))),
            (None, Some(&[x, y, z])) => Some(Spot::At(Point { x, y, z })),
            _ => {
                let known = self.program.marks.iter().map(|(mark, _)| mark.as_str());
                let hint =
                    self.suggest(name, known, "add it to the scene's marks, or write (x, y)");
                self.wrong(place, Code::UnknownName, format!("there is no mark `{name}`"), hint);
                None
            }
        }
    }
}
