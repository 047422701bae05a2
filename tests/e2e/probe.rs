//! Measures a video by decoding it with ffmpeg.

use std::path::Path;
use std::process::Command;

use image::RgbImage;

/// Samples in a millisecond.
const KHZ: usize = 16;

fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().expect("these tests need ffmpeg; scripts/test installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn decoded(file: &Path, how: &str) -> Vec<u8> {
    output(Command::new("ffmpeg").arg("-i").arg(file).args(how.split(' ')).arg("-"))
}

/// One of ffprobe's entries, a row for each stream.
pub fn fact(file: &Path, entry: &str) -> String {
    let arguments = ["-of", "csv=p=0", "-show_entries", entry];
    String::from_utf8(output(Command::new("ffprobe").args(arguments).arg(file)))
        .unwrap()
        .trim()
        .into()
}

pub fn length_ms(file: &Path) -> f64 {
    fact(file, "format=duration").parse::<f64>().unwrap() * 1000.0
}

pub fn frames(file: &Path) -> Vec<RgbImage> {
    let sizes = fact(file, "stream=width,height");
    let (width, height) = sizes.lines().next().unwrap().split_once(',').unwrap();
    let [width, height] = [width, height].map(|side| side.parse::<u32>().unwrap());
    let bytes = decoded(file, "-vsync 0 -f rawvideo -pix_fmt rgb24");
    let frames = bytes.chunks((width * height * 3) as usize);
    frames.map(|frame| RgbImage::from_raw(width, height, frame.to_vec()).unwrap()).collect()
}

/// The peak of each millisecond of the left channel (0) or the right, from 0 to 1.
pub fn peaks(file: &Path, channel: usize) -> Vec<f32> {
    let bytes = decoded(file, &format!("-af pan=mono|c0=c{channel} -ar {KHZ}000 -f f32le"));
    let sample = |bytes: &[u8]| f32::from_le_bytes(bytes.try_into().unwrap()).abs();
    bytes.chunks(4 * KHZ).map(|ms| ms.chunks(4).map(sample).fold(0.0, f32::max)).collect()
}

/// The milliseconds at which sound begins, at the start or after 100 ms of quiet.
pub fn onsets(peaks: &[f32]) -> Vec<usize> {
    let is_loud = |peak: &f32| *peak > 0.05;
    let begins = |at: &usize| {
        is_loud(&peaks[*at]) && !peaks[at.saturating_sub(100)..*at].iter().any(is_loud)
    };
    (0..peaks.len()).filter(begins).collect()
}
