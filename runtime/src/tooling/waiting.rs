//! What must be known of a live player to write its run down as a take.

use cuewire_shared::Time;
use cuewire_shared::doc::Name;

use crate::{GateId, Player};

/// The gate that a player waits at. Times are on the player's clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub gate: GateId,
    pub scene: Name,
    pub step: Name,
    pub start: Time,
    /// What a take counts its wait from.
    pub natural_end: Time,
    pub deadline: Option<Time>,
}

pub fn waiting(player: &Player) -> Option<Waiting> {
    let (machine, gate) = (&player.machine, player.machine.gate()?);
    let (playable, start) = (machine.playable(&player.story), machine.run.origin + gate.start);
    Some(Waiting {
        gate: machine.epoch.gate(gate.serial),
        scene: playable.program.name.clone(),
        step: playable.step(gate.step).name().clone(),
        start,
        natural_end: start + playable.natural_length(gate.step).unwrap_or_default(),
        deadline: gate.deadline.map(|deadline| machine.run.origin + deadline),
    })
}

/// The next instant at which something happens with no input.
pub fn next_time(player: &Player) -> Option<Time> {
    player.machine.next_time(&player.story)
}
