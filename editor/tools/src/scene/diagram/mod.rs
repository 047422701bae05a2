//! A scene as nodes, ports and wires. The graph draws this, and edits use it to place nodes.

mod arrange;
mod changes;
mod columns;
mod summary;
mod time_fields;

use cuewire_shared::Point;
use cuewire_shared::doc::Scene;

pub use arrange::{FIRST_ROW, arrange, first_spot, free_spot, is_settled, positions};
pub use changes::{changed_keys, changed_nodes, same_name};
pub use summary::{
    Summary, content_name, exit_label, framing_summary, length_source, pick_rule, summary,
};
pub use time_fields::{TimeField, TimeWire, time_fields, time_inputs, time_wires, wires_into};

pub use super::flow::{Outlet, flow_wires, node_of};

pub const NODE_WIDTH: f64 = 230.0;
pub const HEADER: f64 = 28.0;
pub const CONTENT: f64 = 50.0;
pub const ROW: f64 = 18.0;
pub const FOOT: f64 = 6.0;
/// The flag that the flow starts from, and how far its left edge is from the first step's.
pub const START_WIDTH: f64 = 64.0;
pub const START_LEAD: f64 = START_WIDTH + 36.0;
/// From one column of nodes to the next.
pub const COLUMN: f64 = NODE_WIDTH + 60.0;

/// The outlet at which following plain wires from the start ends.
pub fn end_of_flow(scene: &Scene) -> Outlet {
    let onward = |outlet: &Outlet| {
        outlet.target(scene).filter(|name| scene.steps.contains_key(name)).map(Outlet::next_of)
    };
    std::iter::successors(Some(Outlet::Start), onward)
        .take(scene.steps.len() + 1)
        .last()
        .unwrap_or(Outlet::Start)
}

pub fn node_height(scene: &Scene, name: &str) -> f64 {
    let Some(step) = scene.steps.get(name) else { return HEADER + 3.0 * ROW + 2.0 * FOOT };
    let rows = step.each_exit().count() - 1 + time_inputs(step).len().max(3);
    HEADER + CONTENT + rows as f64 * ROW + FOOT
}

/// The least x and the least y of some points.
pub fn top_left(points: impl IntoIterator<Item = Point>) -> Point {
    points.into_iter().reduce(|a, b| Point::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default()
}
