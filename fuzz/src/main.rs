//! libFuzzer around the target that `CUEWIRE_FUZZ` names. scripts/fuzz builds and runs it.
//!
//! With no such target it lists them. It writes the seeds to the folder in `CUEWIRE_FUZZ_SEEDS`.

#![no_main]

use std::sync::LazyLock;

use cuewire_fuzz::{Mutator, TARGETS, Target};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("CUEWIRE_FUZZ").unwrap_or_default();
    let target = TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        &TARGETS[0]
    });
    if let Some(corpus) = std::env::var_os("CUEWIRE_FUZZ_SEEDS") {
        for (number, seed) in (target.seeds)().iter().enumerate() {
            let file = std::path::Path::new(&corpus).join(format!("seed-{number}"));
            std::fs::write(file, seed).unwrap_or_else(|error| eprintln!("{error}"));
        }
    }
    target
});
static MUTATOR: LazyLock<Mutator> = LazyLock::new(|| Mutator::new(&(TARGET.seeds)()));

fuzz_target!(|bytes: &[u8]| { (TARGET.run)(bytes) });

fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let text = std::str::from_utf8(&bytes[..size]).ok().filter(|_| !seed.is_multiple_of(4));
    match text.map(|text| MUTATOR.mutate(text, seed.into())).filter(|text| text.len() <= most) {
        Some(text) => {
            bytes[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(bytes, size, most),
    }
});
