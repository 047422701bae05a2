//! From a bundle's text to a story that is ready to play, and on through `check`.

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
    let check = || load().map(|story| tooling::check_scene(&story, "main"));
    let parse = || work::parse_bare::<Bundle>(&text);
    let [loaded, checked, bare] =
        race(21, [&mut || time(load), &mut || time(check), &mut || time(parse)]);
    let (name, yarn) = ("load 10,000 lines from text", peers::yarn(LINES)?);
    Ok(vec![
        Row::of_times(name, loaded, ("ron's bare parse", bare), Target::AtMost(1.5)),
        Row::of_times(name, loaded, ("yarnspinner's load", yarn.load), Target::AtMost(1.0)),
        Row::of_times(
            "load and check them",
            checked,
            ("yarnspinner's compile", yarn.compile),
            Target::TimesAsFast(1.0),
        ),
    ])
}
