//! A clip's outline, which is small enough to keep when its samples are not.

use cuewire_runtime::Time;
use cuewire_runtime::tooling::Samples;

/// The finest level has one peak for this many frames.
const FRAMES_A_PEAK: usize = 32;
/// Each level of peaks sums up this many values of the one below.
const FAN: usize = 16;

pub struct Waveform {
    length: Time,
    rate: u32,
    /// The finest first.
    levels: Vec<Vec<f32>>,
}

fn loudest(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |peak, value| peak.max(value.abs()))
}

impl Waveform {
    /// `samples` has at least one channel.
    pub(super) fn new(samples: &Samples, length: Time) -> Self {
        let peaks = |values: &[f32], each| values.chunks(each).map(loudest).collect::<Vec<_>>();
        let finest = Some(peaks(&samples.interleaved, FRAMES_A_PEAK * samples.channels));
        let levels =
            std::iter::successors(finest, |below| (below.len() > FAN).then(|| peaks(below, FAN)));
        Self { length, rate: samples.rate, levels: levels.collect() }
    }

    pub fn length(&self) -> Time {
        self.length
    }

    pub(super) fn bytes(&self) -> usize {
        self.levels.iter().map(|level| size_of_val(&level[..])).sum()
    }

    /// The largest sample from about `from` up to `to`, in a time that hardly grows with the span.
    pub fn peak(&self, from: Time, to: Time) -> f32 {
        let Some((mut level, coarser)) = self.levels.split_first() else { return 0.0 };
        let place = |time: Time| {
            (time.as_secs_f64() * f64::from(self.rate) / FRAMES_A_PEAK as f64)
                .min(level.len() as f64)
        };
        let (mut from, mut to, mut peak) =
            (place(from) as usize, place(to).ceil() as usize, 0.0_f32);
        // Takes the ragged ends at each level, and leaves the whole groups to the next.
        for coarser in coarser {
            let (first, last) = (from.div_ceil(FAN), to / FAN);
            if first >= last {
                break;
            }
            peak =
                peak.max(loudest(&level[from..first * FAN])).max(loudest(&level[last * FAN..to]));
            (from, to, level) = (first, last, coarser);
        }
        peak.max(loudest(level.get(from..to).unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_is_that_of_the_samples_in_its_span() {
        let interleaved: Vec<_> =
            (0..40_002).map(|n| (n as f32 * 0.37).sin() * (n % 977) as f32).collect();
        let samples = Samples { rate: 2048, channels: 2, interleaved: interleaved.clone() };
        let waveform = Waveform::new(&samples, Time::ZERO);
        // The frames of one peak are a whole number of microseconds.
        let time = |peaks: i64| Time::from_micros(peaks * 15_625);
        for (from, to) in (-3..640).step_by(7).flat_map(|a| [0, 1, 9, 130, 900].map(|n| (a, a + n)))
        {
            let [a, b] = [from, to].map(|n| (n.max(0) as usize * 64).min(interleaved.len()));
            let expected = loudest(&interleaved[a..b]);
            assert_eq!(waveform.peak(time(from), time(to)), expected, "{from}..{to}");
        }
        assert_eq!(waveform.peak(time(50), time(10)), 0.0);
    }
}
