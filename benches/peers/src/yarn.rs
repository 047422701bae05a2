//! The yarnspinner crate, compiling a script and running it from its node `Start`.

use std::time::Instant;

use yarnspinner::prelude::*;
use yarnspinner::runtime::{MemoryVariableStorage, StringTableTextProvider};

use crate::{Fallible, median_seconds};

const ROUNDS: usize = 5;

fn dialogue_of(compilation: Compilation) -> Fallible<Dialogue> {
    let mut texts = StringTableTextProvider::new();
    let table = compilation.string_table.into_iter();
    texts.extend_base_language(table.map(|(id, info)| (id, info.text)));
    let mut dialogue = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(texts));
    dialogue.add_program(compilation.program.ok_or("the script compiled to no program")?);
    Ok(dialogue)
}

/// Returns the count of lines, and of the bytes in them.
fn run(dialogue: &mut Dialogue) -> Fallible<(usize, usize)> {
    let (mut lines, mut bytes) = (0, 0);
    dialogue.set_node("Start")?;
    loop {
        for event in dialogue.continue_()? {
            match event {
                DialogueEvent::Line(line) => (lines, bytes) = (lines + 1, bytes + line.text.len()),
                DialogueEvent::DialogueComplete => return Ok((lines, bytes)),
                _ => {}
            }
        }
    }
}

/// Prints the seconds to compile and to run, then the counts of lines and of bytes that ran.
pub fn measure(source: &str) -> Fallible<()> {
    let (mut compiles, mut runs, mut read) = (Vec::new(), Vec::new(), (0, 0));
    for _ in 0..ROUNDS {
        let file = YarnFile { file_name: "lines.yarn".to_owned(), source: source.to_owned() };
        let began = Instant::now();
        let compilation = YarnCompiler::new().add_file(file).compile()?;
        compiles.push(began.elapsed());
        let mut dialogue = dialogue_of(compilation)?;
        let began = Instant::now();
        read = run(&mut dialogue)?;
        runs.push(began.elapsed());
    }
    println!("{} {} {} {}", median_seconds(compiles), median_seconds(runs), read.0, read.1);
    Ok(())
}
