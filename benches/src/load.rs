//! From a bundle's text to a story that is checked and ready to play.

use cuewire_runtime::{Story, tooling};
use cuewire_shared::doc::{Bundle, Scene};

use crate::measure::{race, time};
use crate::report::{Row, Target};
use crate::{Fallible, peers, work};

const LINES: usize = 10_000;

fn dialogue() -> Fallible<Scene> {
    work::flow(LINES, |index| {
        format!(r#"Say(who: "{}", text: "{}")"#, ["ana", "bo"][index % 2], work::line(index))
    })
}

pub fn run() -> Fallible<Vec<Row>> {
    let text = tooling::export(&tooling::compile(work::bundle_of(dialogue()?)?, None));
    let load = || Story::from_bundle(&text);
    load()?;
    work::parse_bare::<Bundle>(&text)?;
    let [ours, bare] =
        race(21, [&mut || time(load), &mut || time(|| work::parse_bare::<Bundle>(&text))]);
    let name = "load 10,000 lines from text";
    let yarn = peers::yarn(LINES)?.compile;
    Ok(vec![
        Row::of_times(name, ours, ("yarnspinner's compile", yarn), Target::TimesAsFast(10.0)),
        Row::of_times(name, ours, ("ron's bare parse", bare), Target::AtMost(1.5)),
    ])
}
