//! Runs the peers in `benches/peers`, each as a program of its own, and checks that they did the work.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::{Fallible, work};

/// Names the program that `benches/peers` builds.
const PROGRAM: &str = "CUEWIRE_PEERS";

pub struct Yarn {
    pub compile: Duration,
    pub load: Duration,
    pub run: Duration,
}

/// A frame of egui-snarl, UI and tessellation, with a chain of this many nodes.
pub fn snarl_frame(nodes: usize) -> Fallible<Duration> {
    match numbers(program()?.args(["snarl", &nodes.to_string()]), "")?[..] {
        [frame, shown, wires] if [shown, wires + 1.0] == [nodes as f64; 2] => seconds(frame),
        ref other => Err(format!("egui-snarl did other work than asked: {other:?}").into()),
    }
}

/// yarnspinner on this many of [`work::line`], in nodes of 100 lines, which it compiles fastest.
pub fn yarn(lines: usize) -> Fallible<Yarn> {
    yarn_in_nodes(lines, 100)
}

/// Ana and Bo speak in turn. A line takes yarnspinner longer the longer its node is, so the lines
/// are cut into nodes, each of which jumps to the next.
pub fn yarn_in_nodes(lines: usize, lines_a_node: usize) -> Fallible<Yarn> {
    let (mut script, mut bytes) = ("title: Start\n---\n".to_owned(), 0);
    for index in 0..lines {
        if index > 0 && index % lines_a_node == 0 {
            script += &format!("<<jump From{index}>>\n===\ntitle: From{index}\n---\n");
        }
        let line = format!("{}: {}", ["Ana", "Bo"][index % 2], work::line(index));
        bytes += line.len();
        script += &(line + "\n");
    }
    let wanted = [lines, bytes].map(|count| count as f64);
    match numbers(program()?.arg("yarn"), &(script + "===\n"))?[..] {
        [compile, load, run, lines, bytes] if [lines, bytes] == wanted => {
            Ok(Yarn { compile: seconds(compile)?, load: seconds(load)?, run: seconds(run)? })
        }
        ref other => Err(format!("yarnspinner did other work than asked: {other:?}").into()),
    }
}

/// GSAP on Node, which waits between rounds so that it can take turns with Cuewire.
pub struct Gsap {
    node: Child,
    said: Lines<BufReader<ChildStdout>>,
}

impl Gsap {
    /// With the positions that it found. `gsap.js` describes the JSON.
    pub fn start(json: &str) -> Fallible<(Self, Vec<f64>)> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/gsap.js");
        let mut node = start(Command::new("node").arg(script))?;
        let said = BufReader::new(node.stdout.take().ok_or("GSAP has no output")?).lines();
        let mut gsap = Self { node, said };
        let positions = gsap.ask(json)?;
        Ok((gsap, positions))
    }

    /// Of one seek, in a round of them.
    pub fn time(&mut self) -> Fallible<Duration> {
        seconds(*self.ask("")?.first().ok_or("GSAP printed no time")?)
    }

    fn ask(&mut self, line: &str) -> Fallible<Vec<f64>> {
        writeln!(self.node.stdin.as_mut().ok_or("GSAP has no input")?, "{line}")?;
        numbers_in(&self.said.next().ok_or("GSAP printed nothing")??)
    }

    pub fn stop(mut self) -> Fallible<()> {
        let status = self.node.wait()?;
        if status.success() { Ok(()) } else { Err(format!("GSAP failed: {status}").into()) }
    }
}

/// A frame of the first release's stage, and its picture's mean red, green and blue.
/// `peers/src/stage.rs` describes the scene's text.
pub fn cpu_stage(scene: &str) -> Fallible<(Duration, [f64; 3])> {
    match numbers(program()?.arg("stage"), scene)?[..] {
        [frame, red, green, blue] => Ok((seconds(frame)?, [red, green, blue])),
        ref other => {
            Err(format!("the CPU stage printed other things than asked: {other:?}").into())
        }
    }
}

fn program() -> Fallible<Command> {
    let unset = || format!("{PROGRAM} is not set; run scripts/bench, which builds the peers");
    Ok(Command::new(std::env::var_os(PROGRAM).ok_or_else(unset)?))
}

fn seconds(number: f64) -> Fallible<Duration> {
    Ok(Duration::try_from_secs_f64(number)?)
}

fn start(command: &mut Command) -> Fallible<Child> {
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    Ok(started
        .map_err(|error| format!("{} did not start: {error}", command.get_program().display()))?)
}

fn numbers_in(text: &str) -> Fallible<Vec<f64>> {
    Ok(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

fn numbers(command: &mut Command, input: &str) -> Fallible<Vec<f64>> {
    let (name, mut peer) = (command.get_program().display().to_string(), start(command)?);
    peer.stdin.take().ok_or("the peer has no input")?.write_all(input.as_bytes())?;
    let output = peer.wait_with_output()?;
    if !output.status.success() {
        return Err(format!("{name} failed: {}", output.status).into());
    }
    numbers_in(str::from_utf8(&output.stdout)?)
}
