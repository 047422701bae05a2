//! The forest as a grid.

use cuewire_runtime::Point;
use serde::{Deserialize, Serialize};

/// One sign for each 40 pixels of art/forest.png: `#` blocks, and `=` is the road.
const MAP: [&str; 18] = [
    "####################################",
    "####################################",
    "####################################",
    "#####.........#.....#.#####..####.##",
    "##....................####...####.##",
    "##....##..............####.......###",
    ".##......##..........######.........",
    "======================####====#=====",
    "====================================",
    "====================================",
    "======================####==========",
    ".........#............####.......##.",
    "##.....##.............####.#.......#",
    "##.....##.............####.........#",
    "####################################",
    "####################################",
    "####################################",
    "####################################",
];

pub const SIZE: Cell = Cell(36, 18);
pub const CAMPFIRE: Cell = Cell(30, 7);
const BRIDGE: std::ops::RangeInclusive<i32> = 22..=25;
/// The story measures in larger cells, of 60 pixels.
const STORY_UNITS: f64 = 40.0 / 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell(pub i32, pub i32);

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIZE.1).flat_map(|y| (0..SIZE.0).map(move |x| Self(x, y)))
    }

    fn sign(self) -> Option<u8> {
        let (x, y) = (usize::try_from(self.0).ok()?, usize::try_from(self.1).ok()?);
        MAP.get(y)?.as_bytes().get(x).copied()
    }

    pub fn is_grass(self) -> bool {
        self.sign() == Some(b'.')
    }

    pub fn is_open(self) -> bool {
        self.sign().is_some_and(|sign| sign != b'#')
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| (x, y)));
        around.map(move |(x, y)| Self(self.0 + x, self.1 + y)).filter(move |to| *to != self)
    }

    pub fn touches(self, other: Self) -> bool {
        (1..=2).contains(&self.distance_squared(other))
    }

    pub fn distance_squared(self, other: Self) -> i32 {
        (self.0 - other.0).pow(2) + (self.1 - other.1).pow(2)
    }

    /// Where to head for `goal`: the bridge first, if the river is in the way.
    pub fn way_to(self, goal: Self) -> Self {
        let (west, east) = (*BRIDGE.start(), *BRIDGE.end());
        let is_lined_up = (8..=9).contains(&self.1);
        match self.0 {
            x if x < west && goal.0 > east && !is_lined_up => Self(west, 8),
            x if x > east && goal.0 < west && !is_lined_up => Self(east, 9),
            x if (x < west && goal.0 > east) || (x > east && goal.0 < west) => Self(goal.0, self.1),
            _ => goal,
        }
    }

    /// Where the feet of one who stands here are, as the story measures.
    pub fn in_story(self) -> Point {
        Point::new(f64::from(self.0) + 0.5, f64::from(self.1) + 0.85) * STORY_UNITS
    }

    pub fn from_story(feet: Point) -> Self {
        Self((feet.x / STORY_UNITS) as i32, (feet.y / STORY_UNITS) as i32)
    }
}
