//! Events as a save holds them. `Event` itself promises no serialised form.

use std::sync::Arc;

use cuewire_shared::{Diagnostic, Point, Time, Value};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::layout::Serial;
use crate::program::StepIx;
use crate::{Event, EventKind, GateId, ListedOption, Problem};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredEvent(#[serde(with = "Fields")] Event);

impl From<Event> for StoredEvent {
    fn from(event: Event) -> Self {
        Self(event)
    }
}

impl From<StoredEvent> for Event {
    fn from(stored: StoredEvent) -> Self {
        stored.0
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Event")]
struct Fields {
    time: Time,
    scene: Arc<str>,
    step: Option<Arc<str>>,
    skipped: bool,
    #[serde(with = "Kind")]
    kind: EventKind,
    cue: Option<(Serial, StepIx)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "EventKind")]
enum Kind {
    Started {
        tags: Arc<[String]>,
    },
    Ended,
    Line {
        id: Arc<str>,
        who: Option<Arc<str>>,
        name: Option<Arc<str>>,
        text: Arc<str>,
    },
    Inline {
        name: Arc<str>,
    },
    Options {
        gate: GateId,
        #[serde(serialize_with = "write_options", deserialize_with = "read_options")]
        options: Vec<ListedOption>,
    },
    Set {
        variable: Arc<str>,
        value: Value,
    },
    Call {
        name: Arc<str>,
        args: Vec<Value>,
        gate: Option<GateId>,
    },
    Move {
        actor: Arc<str>,
        via: Vec<Point>,
        to: Point,
        speed: f64,
    },
    Problem(#[serde(serialize_with = "write_problem", deserialize_with = "read_problem")] Problem),
    Finished,
}

fn write_options<S: Serializer>(all: &[ListedOption], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(all.iter().map(|option| (&option.text, option.open)))
}

fn read_options<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<ListedOption>, D::Error> {
    let all = Vec::<(Arc<str>, bool)>::deserialize(from)?;
    Ok(all.into_iter().map(|(text, open)| ListedOption { text, open }).collect())
}

fn write_problem<S: Serializer>(problem: &Problem, serializer: S) -> Result<S::Ok, S::Error> {
    problem.0.serialize(serializer)
}

fn read_problem<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Problem, D::Error> {
    Diagnostic::deserialize(deserializer).map(Problem::new)
}
