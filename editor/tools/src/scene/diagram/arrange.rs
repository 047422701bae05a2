//! Places nodes that the artist has not placed.

use std::collections::{BTreeSet, HashMap};

use cuewire_shared::Point;
use cuewire_shared::doc::{Name, Scene, Table};

use super::changes::same_name;
use super::columns::{self, Wired};
use super::{
    COLUMN, HEADER, NODE_WIDTH, ROW, START_LEAD, START_WIDTH, node_height, time_wires, top_left,
};
use crate::scene::flow::node_of;

/// A long flow wraps after this many columns, as text does, so that it can be seen whole.
const FEWEST_COLUMNS: f64 = 5.0;
const GAP: f64 = 36.0;
/// The room that is kept for the flow, above the nodes of a scene that has no first step yet.
pub const FIRST_ROW: f64 = 210.0;
/// Time wires are followed this far, which also ends a circle of them.
const LONGEST_CHAIN: usize = 16;

/// Lays `nodes` out in layers along their wires, from (0, 0).
pub fn arrange(scene: &Scene, nodes: &BTreeSet<Name>) -> Table<Point> {
    let order = wire_order(scene, nodes);
    let ids: HashMap<_, _> =
        order.iter().zip(0_usize..).map(|(name, id)| (name.as_str(), id)).collect();
    let exits_of = |name: &str| scene.steps.get(name).map(|step| step.exits()).unwrap_or_default();
    let flow = order.iter().flat_map(|name| {
        let exits = exits_of(name).into_iter().enumerate();
        exits.filter_map(|(port, (_, target))| {
            Some((ids[name.as_str()], port, *ids.get(target?.as_str())?))
        })
    });
    // A loop's return is left out, and so are time wires, which would put kinks in the flow.
    let edges: Vec<_> = flow.filter(|(from, _, to)| from < to).collect();
    let first = scene.start.iter().filter_map(|start| ids.get(start.as_str()).copied());
    let joined: BTreeSet<_> =
        edges.iter().flat_map(|(from, _, to)| [*from, *to]).chain(first).collect();
    let (order, mut loose): (Vec<&Name>, Vec<&Name>) =
        order.iter().partition(|name| joined.contains(&ids[name.as_str()]));
    let sources: HashMap<_, _> =
        time_wires(scene).into_iter().map(|wire| (wire.to, wire.from.name)).collect();
    // Each after the node that times it, and so in the order of the flow.
    loose.sort_by_cached_key(|name| {
        let chain =
            std::iter::successors(Some(name.as_str()), |name| Some(node_of(sources.get(*name)?)));
        let chain: Vec<_> = chain.take(LONGEST_CHAIN).collect();
        let on_flow =
            chain.iter().position(|name| ids.get(name).is_some_and(|id| joined.contains(id)));
        let depth = on_flow.unwrap_or(chain.len() - 1);
        (on_flow.is_some(), ids.get(chain[depth]).copied(), depth)
    });
    let places: HashMap<_, _> = joined.iter().zip(0..).collect();
    let unwired = |name: &&Name| Wired { height: node_height(scene, name), wires: Vec::new() };
    let mut boxes: Vec<_> = order.iter().map(unwired).collect();
    for (from, port, to) in &edges {
        boxes[places[from]].wires.push((*port as f64 * ROW, places[to]));
    }
    let placed = order.iter().zip(columns::place(&boxes, GAP));
    let placed =
        placed.map(|(name, (column, top))| (*name, Point::new(column as f64 * COLUMN, top)));
    wrap(scene, placed.collect(), &loose)
}

/// The nodes with every flow wire leading forward, but for those that close a loop.
fn wire_order<'a>(scene: &'a Scene, nodes: &'a BTreeSet<Name>) -> Vec<&'a Name> {
    let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
    let roots = nodes.iter().rev().chain(&scene.start);
    let mut pending: Vec<_> = roots.map(|name| (name, false)).collect();
    while let Some((name, is_done)) = pending.pop() {
        if is_done {
            order.push(name);
        } else if nodes.contains(name) && seen.insert(name) {
            pending.push((name, true));
            let exits = scene.steps.get(name).map(|step| step.exits()).unwrap_or_default();
            pending.extend(exits.into_iter().filter_map(|(_, target)| Some((target?, false))));
        }
    }
    order.reverse();
    order
}

type Band<'a> = Vec<(&'a Name, Point)>;

/// Cuts only where the flow is a single thread, since branches that wrap side by side tangle.
fn bands<'a>(scene: &Scene, mut placed: Band<'a>, width: f64) -> Vec<Band<'a>> {
    placed.sort_by(|(_, a), (_, b)| a.x.total_cmp(&b.x));
    let mut ahead: BTreeSet<&Name> = placed.iter().map(|(name, _)| *name).collect();
    let (mut bands, mut awaited) = (Vec::<Band<'a>>::new(), BTreeSet::new());
    for column in placed.chunk_by(|(_, a), (_, b)| b.x - a.x < 1.0) {
        let has_room = |band: &Band<'_>| column[0].1.x - band[0].1.x + 1.0 < width;
        match bands.last_mut().filter(|band| has_room(band) || awaited.len() > 1) {
            Some(band) => band.extend(column),
            None => bands.push(column.to_vec()),
        }
        for (name, _) in column {
            ahead.remove(*name);
            awaited.remove(*name);
            let exits = scene.steps.get(name).map(|step| step.exits()).unwrap_or_default();
            awaited
                .extend(exits.into_iter().filter_map(|(_, to)| to).filter(|to| ahead.contains(to)));
        }
    }
    bands
}

/// Cuts a wide layout into bands, and adds rows of the `loose` nodes, which have no flow wires.
fn wrap(scene: &Scene, placed: Vec<(&Name, Point)>, loose: &[&Name]) -> Table<Point> {
    let width = COLUMN * ((placed.len() + loose.len()) as f64).sqrt().ceil().max(FEWEST_COLUMNS);
    let (mut wrapped, mut top) = (Table::default(), 0.0_f64);
    let rows = loose.chunks((width / COLUMN) as usize).map(|row| {
        row.iter()
            .zip(0..)
            .map(|(name, column)| (*name, Point::new(f64::from(column) * COLUMN, 0.0)))
            .collect()
    });
    for nodes in bands(scene, placed, width).into_iter().chain(rows) {
        let shift = Point::new(0.0, top) - top_left(nodes.iter().map(|(_, at)| *at));
        for (name, at) in nodes {
            let at = Point::new((at.x + shift.x).round(), (at.y + shift.y).round());
            top = top.max(at.y + node_height(scene, name) + 2.0 * GAP);
            wrapped.insert(name.clone(), at);
        }
    }
    wrapped
}

/// Whether the layout places every node, and nothing else.
pub fn is_settled(scene: &Scene) -> bool {
    let (mut steps, mut timings) = (scene.steps.keys().peekable(), scene.timings.keys().peekable());
    let all_are_nodes = scene.layout.keys().all(|placed| {
        let is_it = |name: &&Name| same_name(name, placed);
        steps.next_if(is_it).or_else(|| timings.next_if(is_it)).is_some()
    });
    all_are_nodes && steps.chain(timings).next().is_none()
}

/// Where each node is: as the layout says, or else arranged below those that it places.
pub fn positions(scene: &Scene) -> Table<Point> {
    if is_settled(scene) {
        return scene.layout.clone();
    }
    let nodes = || scene.steps.keys().chain(scene.timings.keys());
    let mut placed: Table<Point> =
        nodes().filter_map(|name| Some((name.clone(), *scene.layout.get(name)?))).collect();
    let unplaced: BTreeSet<Name> =
        nodes().filter(|name| !placed.contains_key(name)).cloned().collect();
    if !unplaced.is_empty() {
        let bottoms = placed.iter().map(|(name, at)| at.y + node_height(scene, name) + GAP);
        let corner = Point::new(
            top_left(placed.values().copied()).x,
            bottoms.reduce(f64::max).unwrap_or(0.0),
        );
        placed.extend(arrange(scene, &unplaced).into_iter().map(|(name, at)| (name, at + corner)));
    }
    placed
}

/// Where a scene's first step goes: above any nodes that are pinned there already.
pub fn first_spot(others: impl Iterator<Item = Point>) -> Point {
    let mut others = others.peekable();
    let above = if others.peek().is_some() { FIRST_ROW } else { 0.0 };
    top_left(others) - Point::new(0.0, above)
}

/// The first place at or below `wanted` where a node of this height covers no other, nor the start's flag.
pub fn free_spot(scene: &Scene, wanted: Point, height: f64) -> Point {
    let column = scene.layout.iter().filter(|(_, at)| (at.x - wanted.x).abs() < NODE_WIDTH + 10.0);
    let mut spans: Vec<_> =
        column.map(|(name, at)| (at.y, at.y + node_height(scene, name))).collect();
    let first = scene.start.as_ref().and_then(|first| scene.layout.get(first));
    let flag = first.map(|first| *first - Point::new(START_LEAD, 0.0));
    let flag = flag.filter(|flag| (-NODE_WIDTH..START_WIDTH).contains(&(wanted.x - flag.x)));
    spans.extend(flag.map(|flag| (flag.y, flag.y + HEADER)));
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let y = spans.into_iter().fold(wanted.y, |y, (top, bottom)| {
        if top < y + height && y < bottom { bottom + GAP } else { y }
    });
    Point::new(wanted.x, y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branches_stay_in_one_band_and_the_flow_wraps_where_they_meet() {
        let chain = |side: &'static str| {
            (0..8).map(move |n| {
                let next = if n == 7 { "end".to_owned() } else { format!("{side}{}", n + 1) };
                format!(r#""{side}{n}": (action: Wait, next: "{next}"),"#)
            })
        };
        let steps: String = chain("a").chain(chain("b")).collect();
        let scene: Scene = cuewire_shared::file::read(&format!(
            r#"Scene(start: "ask", steps: {{ {steps} "end": (action: Wait),
            "ask": (action: Choice(options: [(next: "a0"), (next: "b0")]))}})"#
        ))
        .unwrap();
        let at = positions(&scene);
        assert_eq!((at["a7"].x, at["b7"].x, at["end"].x), (8.0 * COLUMN, 8.0 * COLUMN, 0.0));
    }

    #[test]
    fn a_loop_reads_from_left_to_right() {
        let scene: Scene = cuewire_shared::file::read(
            r#"Scene(start: "z", steps: {"z": (action: Wait, next: "b"), "b": (action: Wait, next: "c"),
            "c": (action: Wait, next: "a"), "a": (action: Choice(options: [(next: "b"), (next: "c")]))})"#,
        )
        .unwrap();
        let at = positions(&scene);
        assert!(["z", "b", "c", "a"].map(|name| at[name].x).is_sorted_by(|a, b| a < b), "{at:?}");
    }
}
