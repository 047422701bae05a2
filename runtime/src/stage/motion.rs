//! How one property changes: a closed form of time, so that nothing is accumulated.

use cuewire_shared::doc::{Ease, Side};
use cuewire_shared::{Point, Real, Time};
use serde::{Deserialize, Serialize};

/// A number is a point with the same x and y, so one scale serves both axes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Motion {
    Rest(Point),
    Path(Path),
    Keys(Box<Keys>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Path {
    pub start: Time,
    pub travel: Time,
    pub from: Point,
    pub to: Point,
    /// `None` for a straight walk at a steady pace. A crowd's seek waits on memory for each path.
    pub manner: Option<Box<Manner>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manner {
    pub via: Box<[Point]>,
    pub ease: Ease,
    pub hop: f64,
    pub hops: u32,
}

impl Manner {
    pub fn unless_plain(self) -> Option<Box<Self>> {
        (!self.via.is_empty() || self.ease != Ease::Linear || self.hop != 0.0).then(|| self.into())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Keys {
    pub start: Time,
    /// The value that it took over.
    pub from: Point,
    pub keys: Vec<(Time, Point, Ease)>,
    /// The length after which it starts over, if it loops.
    pub period: Option<Time>,
    /// Whether it is in degrees, and goes the short way round.
    pub is_angle: bool,
}

pub(crate) fn number(value: f64) -> Point {
    Point::new(value, value)
}

/// Clockwise about the origin.
#[inline]
pub(crate) fn turned(point: Point, degrees: f64) -> Point {
    if degrees == 0.0 {
        return point;
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    Point { x: point.x * cos - point.y * sin, y: point.x * sin + point.y * cos, z: point.z }
}

/// Between two angles from 0 to 360, the result is one too.
fn mix_angles(from: f64, to: f64, share: f64) -> f64 {
    let angle = from + (180.0 - (180.0 - (to - from)).rem_euclid(360.0)) * share;
    let is_plain = |angle| (0.0..360.0).contains(&angle);
    if is_plain(from) && is_plain(to) { angle.rem_euclid(360.0) } else { angle }
}

/// How far `time` is through `length` from `start`, from 0 to 1.
#[inline]
pub(crate) fn progress(start: Time, length: Time, time: Time) -> f64 {
    if time - start >= length {
        return 1.0;
    }
    ((time - start).as_micros() as f64 / length.as_micros() as f64).max(0.0)
}

#[inline]
pub(crate) fn mix(from: Point, to: Point, share: f64) -> Point {
    if share == 1.0 { to } else { from + (to - from) * share }
}

#[inline]
pub(crate) fn eased(ease: Ease, t: f64) -> f64 {
    let rest = 1.0 - t;
    match ease {
        _ if t >= 1.0 => 1.0,
        Ease::Linear => t,
        Ease::In => t * t,
        Ease::Out => 1.0 - rest * rest,
        Ease::InOut => t * t * (3.0 - 2.0 * t),
        Ease::Back => 1.0 - rest * rest * (2.7 * rest - 1.7),
        // A fall, then two rebounds of a quarter and a sixteenth of its height.
        Ease::Bounce => match t * 2.5 {
            fall @ ..1.0 => fall * fall,
            first @ ..2.0 => 1.0 - (first - 1.0) * (2.0 - first),
            second => 1.0 - (second - 2.0) * (2.5 - second),
        },
        Ease::Hold => 0.0,
        Ease::Bezier(x1, y1, x2, y2) => cubic_bezier([x1, y1, x2, y2].map(Real::get), t),
    }
}

/// The curve's height where it is `x` across. It only ever goes right, so halving finds the place.
fn cubic_bezier([x1, y1, x2, y2]: [f64; 4], x: f64) -> f64 {
    let at = |s: f64, a: f64, b: f64| 3.0 * s * (1.0 - s) * ((1.0 - s) * a + s * b) + s * s * s;
    let (low, _) = (0..48).fold((0.0, 1.0), |(low, high): (f64, f64), _| {
        let middle = low.midpoint(high);
        if at(middle, x1, x2) < x { (middle, high) } else { (low, middle) }
    });
    at(low, y1, y2)
}

impl Motion {
    pub fn glide(start: Time, length: Time, from: Point, to: Point, ease: Ease) -> Self {
        let keys = vec![(length, to, ease)];
        Self::Keys(Keys { start, from, keys, period: None, is_angle: false }.into())
    }

    #[inline(always)]
    pub fn at(&self, time: Time) -> Point {
        match self {
            Self::Rest(value) => *value,
            Self::Path(path) => path.at(time),
            Self::Keys(keys) => keys.at(time),
        }
    }
}

/// The way that a leg goes sideways, if it does.
#[inline]
fn side((from, to): (Point, Point)) -> Option<Side> {
    // Looked up, since no processor can guess which way each of a crowd goes.
    (from.x != to.x).then_some([Side::Right, Side::Left][usize::from(to.x < from.x)])
}

impl Path {
    #[inline]
    fn via(&self) -> &[Point] {
        self.manner.as_ref().map_or(&[], |manner| &manner.via)
    }

    fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        let via = self.via().iter().copied();
        [self.from].into_iter().chain(via.clone()).zip(via.chain([self.to]))
    }

    /// The leg that the actor is on, and how far along it they are.
    fn leg(&self, time: Time) -> (Point, Point, f64) {
        let ease = self.manner.as_ref().map_or(Ease::Linear, |manner| manner.ease);
        let share = eased(ease, progress(self.start, self.travel, time));
        if self.via().is_empty() { (self.from, self.to, share) } else { self.leg_at_share(share) }
    }

    fn leg_at_share(&self, share: f64) -> (Point, Point, f64) {
        let legs = || self.legs().map(|(from, to)| (from, to, from.distance(to)));
        let mut left = share * legs().map(|leg| leg.2).sum::<f64>();
        let mut found = (self.to, self.to, 1.0);
        for (from, to, length) in legs().filter(|leg| leg.2 > 0.0) {
            found = (from, to, if share == 1.0 { 1.0 } else { left / length });
            if left < length && share != 1.0 {
                break;
            }
            left -= length;
        }
        found
    }

    #[inline(always)]
    fn at(&self, time: Time) -> Point {
        match &self.manner {
            None => mix(self.from, self.to, progress(self.start, self.travel, time)),
            Some(manner) => self.in_manner(manner, time),
        }
    }

    fn in_manner(&self, &Manner { hop, hops, .. }: &Manner, time: Time) -> Point {
        let (from, to, share) = self.leg(time);
        let mut point = mix(from, to, share);
        if hop != 0.0 {
            let phase = (progress(self.start, self.travel, time) * f64::from(hops)).fract();
            point.y -= hop * 4.0 * phase * (1.0 - phase);
        }
        point
    }

    /// The way that the actor last went sideways, if they have.
    #[inline]
    pub fn heading(&self, time: Time) -> Option<Side> {
        if self.via().is_empty() { side((self.from, self.to)) } else { self.winding_heading(time) }
    }

    fn winding_heading(&self, time: Time) -> Option<Side> {
        let (from, to, _) = self.leg(time);
        let walked = self.legs().take_while(|leg| *leg != (from, to));
        walked.chain([(from, to)]).filter_map(side).last()
    }

    /// Whether it has a heading at every time.
    pub fn starts_sideways(&self) -> bool {
        self.legs().next().and_then(side).is_some()
    }

    pub fn goes_anywhere(&self) -> bool {
        self.legs().any(|(from, to)| from != to)
    }

    pub fn arrival(&self) -> Time {
        self.start + self.travel
    }
}

impl Keys {
    fn at(&self, time: Time) -> Point {
        let (mut elapsed, mut from) = (time - self.start, self.from);
        if let Some(period) =
            self.period.filter(|period| *period > Time::ZERO && elapsed >= *period)
        {
            elapsed = Time::from_micros(elapsed.as_micros() % period.as_micros());
            from = self.keys.last().map_or(from, |key| key.1);
        }
        let next = self.keys.partition_point(|key| key.0 <= elapsed);
        let (since, from) =
            next.checked_sub(1).map_or((Time::ZERO, from), |i| (self.keys[i].0, self.keys[i].1));
        match self.keys.get(next) {
            Some(&(at, to, ease)) => {
                let share = eased(ease, progress(since, at - since, elapsed));
                if self.is_angle {
                    number(mix_angles(from.x, to.x, share))
                } else {
                    mix(from, to, share)
                }
            }
            None => from,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ease_runs_from_0_to_1_without_a_jump() {
        for ease in [Ease::Linear, Ease::In, Ease::Out, Ease::InOut, Ease::Back, Ease::Bounce] {
            let values: Vec<f64> =
                (0..=1000).map(|step| eased(ease, f64::from(step) / 1000.0)).collect();
            assert!(values[0].abs() < 1e-9 && values[1000] == 1.0, "{ease:?}");
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01), "{ease:?}");
        }
    }
}
