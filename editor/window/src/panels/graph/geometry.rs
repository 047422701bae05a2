//! A node's measures, and the graph's coordinates as egui and as a document hold them.

use cuewire_shared::Point;
use cuewire_tools::scene::diagram;
use egui::{Pos2, pos2};

pub const WIDTH: f32 = diagram::NODE_WIDTH as f32;
pub const HEADER: f32 = diagram::HEADER as f32;
pub const CONTENT: f32 = diagram::CONTENT as f32;
pub const ROW: f32 = diagram::ROW as f32;
pub const GROUP_HEADER: f32 = 30.0;

pub fn point(at: Pos2) -> Point {
    Point::new(at.x.into(), at.y.into())
}

pub fn corner(at: Point) -> Pos2 {
    pos2(at.x as f32, at.y as f32)
}
