//! Sound files as real encoders make them, and what ffmpeg hears in them.

use std::path::{Path, PathBuf};
use std::process::Command;

use cuewire_runtime::tooling::{Decoder, Samples};

use crate::sandbox::Sandbox;

/// Two sweeps, so that no stretch and neither side is like another.
const SWEEPS: &str = "0.3*sin(2000*t+900*t*t)|0.2*sin(1300*t+500*t*t)";

pub struct Studio(pub Sandbox);

impl Studio {
    pub fn new() -> Self {
        Self(Sandbox::empty())
    }

    /// What a command line prints, run in the studio's folder.
    pub fn run(&self, line: &str) -> Vec<u8> {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        let output = command.args(words).current_dir(self.0.path("")).output();
        let output = output.expect("these tests need ffmpeg and lame; scripts/test installs them");
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// `options` are ffmpeg's, and end in a file's name, or in `-` to write to a pipe.
    pub fn encoded(&self, seconds: f64, options: &str) -> Vec<u8> {
        self.encoded_from(&format!("aevalsrc={SWEEPS}:d={seconds}"), options)
    }

    pub fn encoded_from(&self, source: &str, options: &str) -> Vec<u8> {
        let piped = self.run(&format!("ffmpeg -y -f lavfi -i {source} {options}"));
        let name = options.rsplit(' ').next().unwrap();
        if name == "-" { piped } else { std::fs::read(self.0.path(name)).unwrap() }
    }

    pub fn lame(&self, seconds: f64, options: &str) -> Vec<u8> {
        self.encoded(seconds, "lame.wav");
        self.run(&format!("lame {options} lame.wav lame.mp3"));
        std::fs::read(self.0.path("lame.mp3")).unwrap()
    }

    pub fn file(&self, bytes: &[u8]) -> PathBuf {
        std::fs::write(self.0.path("clip"), bytes).unwrap();
        self.0.path("clip")
    }

    /// The samples that ffmpeg decodes, in as many channels and at the rate of `like`.
    pub fn heard_by_ffmpeg(&self, bytes: &[u8], like: &Samples) -> Vec<f32> {
        self.file(bytes);
        let (channels, rate) = (like.channels, like.rate);
        let raw = self.run(&format!("ffmpeg -i clip -vn -ac {channels} -ar {rate} -f f32le -"));
        raw.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
    }
}

pub fn pieces(path: &Path) -> Vec<Samples> {
    let mut decoder = Decoder::open(path).unwrap();
    std::iter::from_fn(|| decoder.next_piece().unwrap()).collect()
}

pub fn samples(path: &Path) -> Vec<f32> {
    pieces(path).into_iter().flat_map(|piece| piece.interleaved).collect()
}

pub fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).fold(0.0, |largest, (a, b)| largest.max((a - b).abs()))
}
