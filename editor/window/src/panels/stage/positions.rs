//! The positions that a scene holds, and what changing each means. No egui.

use cuewire_shared::doc::{Action, KeyValue, Name, Position, Scene, Space, Step};
use cuewire_shared::{Point, Real, Time, amount};
use cuewire_workbench::{Edit, Selection, Workbench};

use crate::panels::cues;

const POSITION: &str = "position";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    /// Where an actor is when the scene begins.
    Start(Name),
    Mark(Name),
    /// Where a `Move` or a `Place` sends an actor.
    Target {
        step: Name,
        actor: Name,
    },
    Waypoint {
        step: Name,
        actor: Name,
        index: usize,
    },
    /// One that is added by being dragged.
    NewWaypoint {
        step: Name,
        actor: Name,
        index: usize,
    },
    Overlay(Name),
    Key {
        step: Name,
        index: usize,
    },
    /// A `Camera` step's aim, or the scene's starting camera.
    Camera(Option<Name>),
}

pub fn resolve(scene: &Scene, position: &Position) -> Option<Point> {
    match position {
        Position::At(point) => Some(*point),
        Position::Mark(mark) => scene.marks.get(mark).copied(),
    }
}

impl Spot {
    pub fn step(&self) -> Option<&Name> {
        match self {
            Self::Start(_) | Self::Mark(_) => None,
            Self::Camera(step) => step.as_ref(),
            Self::Target { step, .. }
            | Self::Waypoint { step, .. }
            | Self::NewWaypoint { step, .. }
            | Self::Overlay(step)
            | Self::Key { step, .. } => Some(step),
        }
    }

    /// What the artist changes by dragging it.
    pub fn label(&self) -> String {
        match self {
            Self::Start(actor) => format!("Starting position of {actor}"),
            Self::Mark(mark) => format!("Mark {mark}"),
            Self::Target { step, actor } => format!("Target of {actor} in {step}"),
            Self::Waypoint { actor, index, .. } => format!("Waypoint {} of {actor}", index + 1),
            Self::NewWaypoint { actor, index, .. } => {
                format!("Drag to add waypoint {} of {actor}", index + 1)
            }
            Self::Overlay(step) => format!("Position of {step}"),
            Self::Key { step, index } => format!("Keyframe {} of {step}", index + 1),
            Self::Camera(Some(step)) => format!("Camera of {step}"),
            Self::Camera(None) => "Starting camera".to_owned(),
        }
    }

    pub fn selection(&self) -> Selection {
        match (self, self.step()) {
            (Self::Start(actor), _) => Selection::Actor(actor.clone()),
            (Self::Mark(mark), _) => Selection::Mark(mark.clone()),
            (_, step) => Selection::of(step.cloned()),
        }
    }

    fn action<'a>(&self, scene: &'a Scene) -> Option<&'a Action> {
        Some(&scene.steps.get(self.step()?)?.action)
    }

    pub fn space(&self, scene: &Scene) -> Space {
        match self.action(scene) {
            Some(Action::Show(show)) => show.space,
            Some(Action::Animate(animate)) => {
                let shown = animate.overlay.as_ref().and_then(|step| scene.steps.get(step));
                match shown.map(|step| &step.action) {
                    Some(Action::Show(show)) => show.space,
                    _ => Space::World,
                }
            }
            _ => Space::World,
        }
    }

    /// Where it is, if the scene says.
    pub fn point(&self, scene: &Scene) -> Option<Point> {
        let position = match (self, self.action(scene)) {
            (Self::Mark(mark), _) => return scene.marks.get(mark).copied(),
            (Self::Start(actor), _) => scene.actors.get(actor)?.position.as_ref()?,
            (Self::Camera(None), _) => scene.camera.position.as_ref()?,
            (Self::Target { actor, .. }, Some(Action::Move(m))) => &m.actors.get(actor)?.to,
            (Self::Target { actor, .. }, Some(Action::Place(p))) => {
                p.actors.get(actor)?.to.as_ref()?
            }
            (Self::Waypoint { actor, index, .. }, Some(Action::Move(m))) => {
                m.actors.get(actor)?.via.get(*index)?
            }
            (Self::Overlay(_), Some(Action::Show(show))) => show.position.as_ref()?,
            (Self::Camera(_), Some(Action::Camera(camera))) => camera.to.as_ref()?,
            (Self::Key { index, .. }, Some(Action::Animate(animate))) => {
                match &animate.keys.get(POSITION)?.get(*index)?.value {
                    KeyValue::Position(position) => position,
                    KeyValue::Number(_) => return None,
                }
            }
            _ => return None,
        };
        resolve(scene, position)
    }

    fn changed_step(&self, scene: &Scene, change: impl FnOnce(&mut Action)) -> Option<Edit> {
        let mut step = Step::clone(scene.steps.get(self.step()?)?);
        change(&mut step.action);
        Some(Edit::set_step(self.step()?, step))
    }

    /// The edit that makes of `scene` one in which this is at `to`.
    pub fn moved(&self, scene: &Scene, to: Position) -> Option<Edit> {
        if self.step().is_some() {
            return self.changed_step(scene, |action| _ = self.put(action, to));
        }
        let mut changed = scene.clone();
        match self {
            Self::Start(actor) => changed.actors.get_mut(actor)?.position = Some(to),
            Self::Mark(mark) => *changed.marks.get_mut(mark)? = resolve(scene, &to)?,
            _ => changed.camera.position = Some(to),
        }
        Some(Edit::SetScene(Box::new(changed)))
    }

    fn put(&self, action: &mut Action, to: Position) -> Option<()> {
        match (self, action) {
            (Self::Target { actor, .. }, Action::Move(m)) => m.actors.get_mut(actor)?.to = to,
            (Self::Target { actor, .. }, Action::Place(p)) => {
                p.actors.get_mut(actor)?.to = Some(to);
            }
            (Self::Waypoint { actor, index, .. }, Action::Move(m)) => {
                *m.actors.get_mut(actor)?.via.get_mut(*index)? = to;
            }
            (Self::NewWaypoint { actor, index, .. }, Action::Move(m)) => {
                let via = &mut m.actors.get_mut(actor)?.via;
                via.insert(via.len().min(*index), to);
            }
            (_, Action::Show(show)) => show.position = Some(to),
            (Self::Key { index, .. }, Action::Animate(animate)) => {
                animate.keys.get_mut(POSITION)?.get_mut(*index)?.value = KeyValue::Position(to);
            }
            (_, Action::Camera(camera)) => {
                (camera.to, camera.speaker) = (Some(to), false);
                (camera.follow, camera.into_view) = (None, None);
            }
            _ => {}
        }
        Some(())
    }

    /// For a camera.
    pub fn zoomed(&self, scene: &Scene, zoom: f64) -> Option<Edit> {
        if self.step().is_none() {
            let mut scene = scene.clone();
            scene.camera.zoom = Real::new(zoom);
            return Some(Edit::SetScene(Box::new(scene)));
        }
        self.changed_step(scene, |action| {
            if let Action::Camera(camera) = action {
                camera.zoom = Some(Real::new(zoom));
            }
        })
    }

    /// For a waypoint.
    pub fn removed(&self, scene: &Scene) -> Option<Edit> {
        let Self::Waypoint { actor, index, .. } = self else { return None };
        self.changed_step(scene, |action| {
            if let Action::Move(moving) = action
                && let Some(journey) = moving.actors.get_mut(actor).filter(|j| *index < j.via.len())
            {
                journey.via.remove(*index);
            }
        })
    }
}

/// A step's position keyframes.
pub fn keys_of(scene: &Scene, step: &Name) -> Vec<(Time, Spot)> {
    let Some(Action::Animate(animate)) = scene.steps.get(step).map(|step| &step.action) else {
        return Vec::new();
    };
    let keys = animate.keys.get(POSITION).into_iter().flatten().enumerate();
    keys.map(|(index, key)| {
        (amount::parse(&key.at).unwrap_or_default(), Spot::Key { step: step.clone(), index })
    })
    .collect()
}

fn nearest_key(scene: &Scene, step: &Name, elapsed: Time) -> Option<Spot> {
    let keys = keys_of(scene, step).into_iter();
    keys.min_by_key(|(at, _)| (*at - elapsed).as_micros().abs()).map(|(_, key)| key)
}

/// What put an actor where they are at the playhead; `None` if a template did.
pub fn behind_actor(bench: &Workbench, scene: &Scene, actor: &Name, at: Point) -> Option<Spot> {
    let now = bench.transport().playhead;
    let mut placers = cues::begun(bench).filter_map(|cue| {
        let target = || Spot::Target { step: cue.step.clone(), actor: actor.clone() };
        // At its very start, a move has taken them nowhere yet.
        let has_left = cue.start < now || cue.end == now;
        let spot = match &scene.steps.get(&cue.step)?.action {
            Action::Move(moving) if has_left && moving.actors.contains_key(actor) => target(),
            Action::Place(place) if place.actors.get(actor)?.to.is_some() => target(),
            Action::Animate(animate) if animate.actor.as_ref() == Some(actor) => {
                return Some((nearest_key(scene, &cue.step, now - cue.start)?, true));
            }
            _ => return None,
        };
        // A move whose end was not known at its start goes on at its own pace.
        Some((spot, now < cue.end || scene.steps[&cue.step].until.is_some()))
    });
    let (spot, is_on_the_way) = placers.next().unwrap_or((Spot::Start(actor.clone()), false));
    spot.point(scene).filter(|point| is_on_the_way || point.distance(at) < 1e-6).map(|_| spot)
}

/// What put an overlay where it is at the playhead; `None` if it is a template's.
pub fn behind_overlay(bench: &Workbench, scene: &Scene, overlay: &Name) -> Option<Spot> {
    let now = bench.transport().playhead;
    let key = cues::begun(bench).find_map(|cue| match &scene.steps.get(&cue.step)?.action {
        Action::Animate(animate) if animate.overlay.as_ref() == Some(overlay) => {
            nearest_key(scene, &cue.step, now - cue.start)
        }
        _ => None,
    });
    key.or_else(|| scene.steps.contains_key(overlay).then(|| Spot::Overlay(overlay.clone())))
}

/// `from` shifted by whole multiples of `grain`. Keeping its place within a cell keeps an actor's
/// feet where the game's art wants them.
pub fn shifted(from: Point, by: Point, grain: Option<f64>, unit: f64) -> Point {
    let axis = |from: f64, by: f64| {
        let to = match grain {
            Some(grain) => from + (by / grain).round() * grain,
            None => ((from + by) * unit).round() / unit,
        };
        (to * 1000.0).round() / 1000.0 + 0.0
    };
    Point { x: axis(from.x, by.x), y: axis(from.y, by.y), z: from.z }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_is_by_cells_or_to_pixels() {
        let (from, by) = (Point::from((1.5, 5.9, 2.0)), Point::new(1.7, -0.3));
        assert_eq!(shifted(from, by, Some(1.0), 60.0), (3.5, 5.9, 2.0).into());
        assert_eq!(shifted(from, by, None, 1.0), (3.0, 6.0, 2.0).into());
        assert_eq!(shifted(from, by, None, 10.0), (3.2, 5.6, 2.0).into());
    }
}
