//! One playing of a scene, with its flourishes.

use cuewire_shared::doc::{Name, Trigger};
use serde::{Deserialize, Serialize};

use crate::Player;

/// Names one playing of a scene. It stays the same across a save, and a game may keep it in its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayId(pub(super) u64);

/// A scene for [`Director::play`](super::Director::play), and how to play it.
///
/// ```
/// # use cuewire_runtime::director::Request;
/// let patrol = Request::background("patrol");
/// let talk = Request::on_screen("talk").priority(5).opening("bars_in").closing("bars_out");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Request {
    pub(super) scene: Name,
    pub(super) screen: bool,
    pub(super) priority: i32,
    pub(super) opening: Option<Name>,
    pub(super) closing: Option<Name>,
}

impl Request {
    /// A scene that needs the screen to itself, and waits for it.
    pub fn on_screen(scene: &str) -> Self {
        Self { scene: scene.into(), screen: true, priority: 0, opening: None, closing: None }
    }

    /// A scene that starts at once, beside the others.
    pub fn background(scene: &str) -> Self {
        Self { screen: false, ..Self::on_screen(scene) }
    }

    /// Of those that wait for the screen the highest goes first, and then the oldest. It is 0 by
    /// default. No scene is interrupted.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// A scene to play first. Its last picture stays while the main scene plays.
    pub fn opening(self, scene: &str) -> Self {
        Self { opening: Some(scene.into()), ..self }
    }

    /// A scene to play afterwards.
    pub fn closing(self, scene: &str) -> Self {
        Self { closing: Some(scene.into()), ..self }
    }

    pub(super) fn of(trigger: &Trigger) -> Self {
        let Trigger { scene, screen, priority, opening, closing, .. } = trigger.clone();
        Self { scene, screen, priority, opening, closing }
    }

    pub(super) fn scenes(&self) -> impl Iterator<Item = &Name> {
        [&self.scene].into_iter().chain(&self.opening).chain(&self.closing)
    }
}

/// Saves hold these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Queued,
    Opening,
    Scene,
    Closing,
}

#[derive(Clone, Debug)]
pub(super) struct Play {
    pub id: PlayId,
    pub request: Request,
    pub trigger: Option<Name>,
    pub phase: Phase,
    pub scene: Option<Player>,
    pub flourish: Option<Player>,
}

impl Play {
    pub fn active(&self) -> Option<&Player> {
        if self.phase == Phase::Scene { self.scene.as_ref() } else { self.flourish.as_ref() }
    }

    pub fn active_mut(&mut self) -> Option<&mut Player> {
        if self.phase == Phase::Scene { self.scene.as_mut() } else { self.flourish.as_mut() }
    }

    /// Whether the present part is over.
    pub fn is_due(&self) -> bool {
        self.phase != Phase::Queued && self.active().is_none_or(Player::is_finished)
    }

    /// The part that follows, and its scene.
    pub fn next_part(&self) -> Option<(Phase, &Name)> {
        let Request { scene, opening, closing, .. } = &self.request;
        let parts = [
            (Phase::Opening, opening.as_ref()),
            (Phase::Scene, Some(scene)),
            (Phase::Closing, closing.as_ref()),
        ];
        let mut later = parts.into_iter().filter(|(phase, _)| *phase > self.phase);
        later.find_map(|(phase, scene)| Some((phase, scene?)))
    }
}
