//! The yarnspinner crate, compiling a script, loading the result and running it from its node `Start`.

use std::time::Instant;

use prost::Message;
use yarnspinner::prelude::*;
use yarnspinner::runtime::{MemoryVariableStorage, StringTableTextProvider};

use crate::{Fallible, median_seconds};

const ROUNDS: usize = 5;

/// What a game ships: the program as protobuf, and its lines as CSV.
fn files_of(compilation: Compilation) -> Fallible<(Vec<u8>, Vec<u8>)> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for (id, info) in compilation.string_table {
        table.write_record([id.0, info.text])?;
    }
    let program = compilation.program.ok_or("the script compiled to no program")?;
    Ok((program.encode_to_vec(), table.into_inner()?))
}

fn load(program: &[u8], table: &[u8]) -> Fallible<Dialogue> {
    let mut table = csv::ReaderBuilder::new().has_headers(false).from_reader(table);
    let rows = table.records().map(|row| row.map(|row| (LineId(row[0].into()), row[1].to_owned())));
    let mut texts = StringTableTextProvider::new();
    texts.extend_base_language(rows.collect::<Result<Vec<_>, _>>()?);
    let mut dialogue = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(texts));
    dialogue.add_program(YarnProgram::decode(program)?);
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

/// Prints the seconds to compile, to load and to run, then the counts of lines and of bytes that ran.
pub fn measure(source: &str) -> Fallible<()> {
    let (mut compiles, mut loads, mut runs, mut read) =
        (Vec::new(), Vec::new(), Vec::new(), (0, 0));
    for _ in 0..ROUNDS {
        let file = YarnFile { file_name: "lines.yarn".to_owned(), source: source.to_owned() };
        let began = Instant::now();
        let compilation = YarnCompiler::new().add_file(file).compile()?;
        compiles.push(began.elapsed());
        let (program, table) = files_of(compilation)?;
        let began = Instant::now();
        let mut dialogue = load(&program, &table)?;
        loads.push(began.elapsed());
        let began = Instant::now();
        read = run(&mut dialogue)?;
        runs.push(began.elapsed());
    }
    let [compile, load, run] = [compiles, loads, runs].map(median_seconds);
    println!("{compile} {load} {run} {} {}", read.0, read.1);
    Ok(())
}
