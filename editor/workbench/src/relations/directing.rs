//! A first pass of shots for the conversation that the artist is at.

use cuewire_shared::doc::{Action, Name, Scene};
use cuewire_shared::{Mistake, Point};
use cuewire_tools::direct::{Directed, Options, Outcome, direct, next_seed};
use cuewire_tools::scene::diagram::{self, TimeField};

use super::{expr_in, moment};
use crate::{Edit, Workbench};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Of the lines that none has seen.
    First,
    /// In place of what the artist has not touched.
    Another,
}

/// The edit, if there is anything to change, and what to tell the artist.
pub fn direct_conversation(
    bench: &Workbench,
    pass: Pass,
) -> Result<(Option<Edit>, String), Mistake> {
    let scene = bench.scene().ok_or_else(|| Mistake::new("no scene is open", "open one"))?;
    let is_line = |name: &&Name| {
        scene.steps.get(name).is_some_and(|step| matches!(step.action, Action::Say(_)))
    };
    let selected = bench.selection().nodes().iter().find(is_line);
    let around = selected.or_else(|| Some(&moment::line_at_playhead(bench)?.step)).cloned();
    let what = if around.is_some() { "conversation" } else { "scene" };
    let options = Options { seed: (pass == Pass::Another).then(|| next_seed(scene)), around };
    let mut directed = direct(bench.story(), bench.root(), bench.scene_name(), &options)?;
    let made = format!(
        "Directed the {what}: {} and {}",
        counted(directed.shots.len(), "cut"),
        counted(directed.turns.len(), "turn")
    );
    let said = match directed.outcome {
        Outcome::Directed if directed.shots.is_empty() && directed.turns.is_empty() => {
            format!("Nothing to add: the {what} has your own shots, or is too short for a cut.")
        }
        Outcome::Directed => format!("{made}."),
        Outcome::PartlyDirected => format!("{made}. It has too many routes to follow them all."),
        Outcome::AlreadyDirected => {
            format!("This {what} is already directed. “Direct it another way” gives a new pass.")
        }
        Outcome::NobodyOnStage => {
            "Nothing to direct: no line is spoken by an actor who is on stage.".to_owned()
        }
    };
    if directed.scene == **scene {
        return Ok((None, said));
    }
    place_nodes(scene, &mut directed);
    Ok((Some(Edit::SetScene(Box::new(directed.scene))), said))
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Leaves each node where it was in the graph, and puts each new one below its line.
fn place_nodes(before: &Scene, directed: &mut Directed) {
    let Directed { scene, shots, turns, .. } = directed;
    let mut layout = diagram::positions(before);
    layout.retain(|name, _| scene.has_node(name) && !shots.contains(name) && !turns.contains(name));
    scene.layout = layout;
    for name in shots.iter().chain(turns.iter()) {
        let line = expr_in(scene, name, TimeField::At)
            .and_then(|at| scene.layout.get(diagram::node_of(&at.refs().first()?.name)).copied());
        let wanted: Point =
            line.unwrap_or_else(|| diagram::top_left(scene.layout.values().copied()));
        let spot = diagram::free_spot(scene, wanted, diagram::node_height(scene, name));
        scene.layout.insert(name.clone(), spot);
    }
}
