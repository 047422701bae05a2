//! What a game gave a playthrough. Played again from the same start, it leads to the same state.

use cuewire_shared::{Time, Value};
use serde::{Deserialize, Serialize};

use crate::machine::Input;
use crate::setup::check_variable;
use crate::story::Story;

/// The most events, inputs or results of a journal that a save holds in place of the machine.
pub(crate) const MOST_SAVED: usize = 2048;

/// All that came from outside.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    /// Each with its time, and how far it ran the clock on.
    pub inputs: Vec<(Time, Input, Time)>,
    /// Of the game's functions, in the order asked.
    pub results: Vec<Option<Value>>,
}

impl Journal {
    /// Whether it is short, and holds only what a player would have accepted and can write: a
    /// game's function may have given NaN.
    pub fn is_valid(&self, story: &Story) -> bool {
        let mut numbers = self.results.iter().flatten().filter_map(Value::as_number);
        let is_accepted = |(_, input, _): &(Time, Input, Time)| match input {
            Input::Set(name, value) => check_variable(story, name, value).is_ok(),
            _ => true,
        };
        self.results.len().max(self.inputs.len()) <= MOST_SAVED
            && numbers.all(f64::is_finite)
            && self.inputs.iter().all(is_accepted)
    }
}
