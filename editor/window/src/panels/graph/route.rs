//! The way that a wire takes.

use egui::epaint::{CubicBezierShape, QuadraticBezierShape};
use egui::{Color32, Pos2, Rect, Stroke, pos2, vec2};

/// How far a returning wire keeps from the nodes that it goes around.
const CLEARANCE: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub ends: [Pos2; 2],
    /// For a wire that runs backwards: the height at which it passes between its nodes.
    lane: Option<f32>,
}

impl Route {
    /// A plain curve, for a wire with a loose end.
    pub fn direct(ends: [Pos2; 2]) -> Self {
        Self { ends, lane: None }
    }

    pub fn between(ends: [Pos2; 2], [from, to]: [Rect; 2]) -> Self {
        // Wires to different ports keep apart, since each port is at another height.
        let spread = Self::spread(ends[1].y - to.top());
        let lane = if to.top() > from.bottom() {
            to.top() - (CLEARANCE + spread).min((to.top() - from.bottom()) / 2.0 + spread / 2.0)
        } else if from.top() > to.bottom() {
            from.top() - (CLEARANCE + spread).min((from.top() - to.bottom()) / 2.0 + spread / 2.0)
        } else {
            from.bottom().max(to.bottom()) + CLEARANCE + spread
        };
        Self { ends, lane: (ends[1].x < ends[0].x).then_some(lane) }
    }

    fn spread(height: f32) -> f32 {
        (height / 18.0).rem_euclid(3.0) * 4.0
    }

    /// The points that it bends toward; it stays within their bounds.
    fn corners(&self) -> [Pos2; 4] {
        let [from, to] = self.ends;
        match self.lane {
            Some(lane) => {
                let out = CLEARANCE + Self::spread(from.y);
                let (right, left) = (from.x + out, to.x - CLEARANCE - Self::spread(to.y));
                [pos2(right, from.y), pos2(right, lane), pos2(left, lane), pos2(left, to.y)]
            }
            None => {
                let reach = ((to.x - from.x).abs() / 2.0).clamp(18.0, 160.0);
                let reach = vec2(reach.max(((to.y - from.y).abs() / 4.0).min(40.0)), 0.0);
                [from, from + reach, to - reach, to]
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.corners()).union(Rect::from_points(&self.ends))
    }

    pub fn middle(&self) -> Pos2 {
        let [_, before, after, _] = self.corners();
        before.lerp(after, 0.5)
    }

    pub fn points(&self) -> Vec<Pos2> {
        let (corners, fill) = (self.corners(), Color32::TRANSPARENT);
        let shares = |count: u8| (0..=count).map(move |step| f32::from(step) / f32::from(count));
        if self.lane.is_none() {
            let curve = CubicBezierShape::from_points_stroke(corners, false, fill, Stroke::NONE);
            return shares(24).map(|share| curve.sample(share)).collect();
        }
        let path = [&self.ends[..1], &corners, &self.ends[1..]].concat();
        let bends = path.windows(3).flat_map(|bend| {
            let toward = |other: Pos2| {
                bend[1] + (other - bend[1]).normalized() * (bend[1].distance(other) / 2.0).min(14.0)
            };
            let points = [toward(bend[0]), bend[1], toward(bend[2])];
            let curve = QuadraticBezierShape::from_points_stroke(points, false, fill, Stroke::NONE);
            shares(5).map(move |share| curve.sample(share))
        });
        let mut points: Vec<_> =
            [self.ends[0]].into_iter().chain(bends).chain([self.ends[1]]).collect();
        points.dedup();
        points
    }

    /// How far `point` is from it, if that is no more than `within`.
    pub fn distance(&self, point: Pos2, within: f32) -> Option<f32> {
        if !self.bounds().expand(within).contains(point) {
            return None;
        }
        let points = self.points();
        let distances = points.windows(2).map(|leg| {
            let along = leg[1] - leg[0];
            let share = ((point - leg[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
            point.distance(leg[0] + along * share)
        });
        distances.reduce(f32::min).filter(|distance| *distance <= within)
    }
}
