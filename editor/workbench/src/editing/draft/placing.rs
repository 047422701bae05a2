//! Edits that change only how the graph looks.

use std::collections::BTreeSet;

use cuewire_shared::doc::{Group, Name, Scene};
use cuewire_shared::{Mistake, Point};
use cuewire_tools::scene::diagram;

use super::naming::fresh_key;
use super::{Done, Draft, rounded};
use crate::Alignment;
use crate::command::Selection;

const GAP: f64 = 30.0;
/// A node further up than this is not measured to see whether it reaches down to a row.
const TALLEST: f64 = 2000.0;

pub(super) fn move_nodes(scene: &mut Scene, places: impl IntoIterator<Item = (Name, Point)>) {
    for (name, at) in places {
        if let Some(place) = scene.layout.get_mut(&name) {
            *place = rounded(at);
        }
    }
}

/// Slides the rest of a node's row to the right, if the node covers any of it.
pub(super) fn make_room(scene: &mut Scene, node: &Name) {
    let Some(&(mut at)) = scene.layout.get(node) else { return };
    let bottom = at.y + diagram::node_height(scene, node);
    let in_row = |(name, other): &(&Name, &Point)| {
        (at.y - TALLEST..bottom).contains(&other.y)
            && *name != node
            && at.y < other.y + diagram::node_height(scene, name)
    };
    let row = scene.layout.iter().filter(in_row).map(|(name, other)| (name.clone(), *other));
    let (before, after): (Vec<_>, Vec<_>) =
        row.partition(|(_, other)| other.x < at.x - diagram::NODE_WIDTH / 2.0);
    let covered =
        before.iter().map(|(_, other)| other.x).filter(|x| at.x < x + diagram::NODE_WIDTH);
    at.x = covered.fold(at.x, |x, other| x.max(other + diagram::COLUMN));
    let nearest = after.iter().map(|(_, other)| other.x).fold(f64::INFINITY, f64::min);
    let slide =
        if nearest < at.x + diagram::NODE_WIDTH { at.x + diagram::COLUMN - nearest } else { 0.0 };
    let slid = after.into_iter().map(|(name, other)| (name, other + Point::new(slide, 0.0)));
    move_nodes(scene, slid.chain([(node.clone(), at)]));
}

pub(super) fn arrange(scene: &mut Scene, nodes: &BTreeSet<Name>) {
    let nodes =
        if nodes.len() > 1 { nodes.clone() } else { scene.layout.keys().cloned().collect() };
    let corner = diagram::top_left(nodes.iter().filter_map(|name| scene.layout.get(name).copied()));
    move_nodes(
        scene,
        diagram::arrange(scene, &nodes).into_iter().map(|(name, at)| (name, at + corner)),
    );
}

/// Lines nodes up in the order that they have, and spreads those that would overlap.
pub(super) fn align(scene: &mut Scene, nodes: &BTreeSet<Name>, alignment: Alignment) {
    let mut places: Vec<_> =
        nodes.iter().filter_map(|name| Some((name.clone(), *scene.layout.get(name)?))).collect();
    let along = |at: &Point| if alignment == Alignment::Row { at.x } else { at.y };
    places.sort_by(|a, b| along(&a.1).total_cmp(&along(&b.1)));
    let mut free = diagram::top_left(places.iter().map(|(_, at)| *at));
    for (name, at) in &mut places {
        match alignment {
            Alignment::Row => {
                *at = Point::new(at.x.max(free.x), free.y);
                free.x = at.x + diagram::NODE_WIDTH + GAP;
            }
            Alignment::Column => {
                *at = Point::new(free.x, at.y.max(free.y));
                free.y = at.y + diagram::node_height(scene, name) + GAP;
            }
        }
    }
    move_nodes(scene, places);
}

impl Draft<'_> {
    pub(super) fn group(&mut self, mut nodes: BTreeSet<Name>) -> Done {
        let scene = self.settled_scene()?;
        nodes.retain(|name| scene.has_node(name));
        let first = nodes
            .first()
            .ok_or_else(|| Mistake::new("there is nothing to group", "select some nodes first"))?;
        scene.groups.retain(|_, group| {
            group.nodes.retain(|name| !nodes.contains(name));
            !group.nodes.is_empty()
        });
        let key = fresh_key(first, |key| scene.groups.contains_key(key));
        scene.groups.insert(
            key.clone(),
            Group { label: "Group".into(), nodes: nodes.into_iter().collect(), ..Group::default() },
        );
        (self.out.selection, self.out.selected_anew) = (Selection::Group(key), true);
        Ok(())
    }
}
