//! The steps that change the picture.

use cuewire_shared::doc::{self, Action, KeyValue, Position, Space};
use cuewire_shared::{Code, Diagnostic, Point, Real, Time, limits};

use super::bad_place;
use super::step::Step;
use super::time_expr::TimeExpr;

/// Keeps the numbers that a file's reader would have refused.
#[derive(Default)]
struct Checked(Vec<Diagnostic>);

impl Checked {
    fn number(&mut self, number: f64) -> Real {
        if number.is_nan() || number.abs() > limits::MAGNITUDE {
            let message = format!("{number:e} is not a usable number");
            self.0.push(Diagnostic::new(Code::BadValue, message, "keep numbers within 1e12"));
        }
        Real::new(number)
    }

    fn position(&mut self, point: impl Into<Point>) -> Position {
        let point = point.into();
        self.0.extend(bad_place(point));
        Position::At(point)
    }
}

impl Step {
    fn checked(action: impl FnOnce(&mut Checked) -> Action) -> Self {
        let mut checked = Checked::default();
        let step = action(&mut checked).into();
        checked.0.truncate(1);
        Self { step, mistakes: checked.0 }
    }

    /// Moves an actor through each point of `path`, at `speed` units a second.
    pub fn walk(actor: &str, path: impl IntoIterator<Item = impl Into<Point>>, speed: f64) -> Self {
        let mut path = path.into_iter().peekable();
        if path.peek().is_none() {
            return Self::of(Action::Wait).wrong("the path is empty".into(), "give it a point");
        }
        Self::checked(|checked| {
            let mut via: Vec<_> = path.map(|point| checked.position(point)).collect();
            let (to, speed) = (via.pop().unwrap_or_default(), Some(checked.number(speed)));
            let journey = doc::Journey { to, via, speed, ..Default::default() };
            Action::Move(doc::Move { actors: [(actor, journey)].into() })
        })
    }

    /// Puts an actor somewhere at once.
    pub fn place(actor: &str, position: impl Into<Point>) -> Self {
        Self::checked(|checked| {
            let to = Some(checked.position(position));
            let placement = doc::Placement { to, ..Default::default() };
            Action::Place(doc::Place { actors: [(actor, placement)].into() })
        })
    }

    /// Shows a picture in the world. It has no length of its own.
    pub fn show(picture: &str, position: impl Into<Point>) -> Self {
        Self::checked(|checked| {
            let (image, position) = (Some(picture.into()), Some(checked.position(position)));
            Action::Show(doc::Show { image, position, ..Default::default() })
        })
    }

    /// Shows a text at a pixel of the screen. It has no length of its own.
    pub fn caption(text: &str, pixel: impl Into<Point>) -> Self {
        Self::checked(|checked| {
            let (text, position) = (Some(text.into()), Some(checked.position(pixel)));
            Action::Show(doc::Show { text, position, space: Space::Screen, ..Default::default() })
        })
    }

    /// Pans until a place is in the middle of the screen.
    pub fn camera_to(position: impl Into<Point>) -> Self {
        Self::checked(|checked| {
            let to = Some(checked.position(position));
            Action::Camera(doc::Camera { to, ..Default::default() })
        })
    }

    /// Pans to an actor, and stays on them.
    pub fn camera_follow(actor: &str) -> Self {
        Self::of(Action::Camera(doc::Camera { follow: Some(actor.into()), ..Default::default() }))
    }

    /// Fades the black cover of the screen: to 1 to hide all, and to 0 to clear it.
    pub fn fade(to: f64) -> Self {
        Self::checked(|checked| {
            Action::Fade(doc::Fade { to: checked.number(to), ..Default::default() })
        })
    }

    /// Animates one number of an actor's, such as `"rotation"` or `"opacity"`. Each key is a time
    /// from the step's start, and the value then.
    pub fn animate(
        actor: &str,
        property: &str,
        keys: impl IntoIterator<Item = (impl Into<Time>, f64)>,
    ) -> Self {
        Self::checked(|checked| {
            let keys = keys.into_iter().map(|(at, value)| doc::Key {
                at: TimeExpr::from(at.into()).0,
                value: KeyValue::Number(checked.number(value)),
                ease: doc::Ease::default(),
            });
            let (actor, keys) = (Some(actor.into()), [(property, keys.collect())].into());
            Action::Animate(doc::Animate { actor, keys, ..Default::default() })
        })
    }
}
