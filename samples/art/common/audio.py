"""A small synthesiser: mono float samples at 22.05 kHz, encoded by SoX."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22050
RAW = ("-t", "f32", "-r", str(RATE), "-c", "1")
Wave = NDArray[np.float64]
Instrument = Callable[[float, float], Wave]  # From hertz and seconds.


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: str) -> float:
    """The pitch of a name such as `A4`, `F#3` or `Bb2`."""
    step = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return float(440 * 2 ** ((step - 9) / 12 + int(note[-1]) - 4))


def sweep(pitch: Wave) -> Wave:
    return np.sin(2 * np.pi * np.cumsum(pitch) / RATE)


def fade(wave: Wave, attack: float = 0.003, release: float = 0.02) -> Wave:
    t = np.arange(len(wave)) / RATE
    return wave * np.minimum(1, t / attack) * np.minimum(1, t[::-1] / release)


def noise(seconds: float, low: float, high: float) -> Wave:
    count = len(clock(seconds))
    f = np.fft.rfftfreq(count, 1 / RATE) + 1e-6
    spectrum = np.fft.rfft(np.random.default_rng(7).normal(size=count))
    wave = np.fft.irfft(spectrum / (1 + (f / high) ** 3) / (1 + (low / f) ** 3), count)
    return wave / np.abs(wave).max()


def _partials(f: float, seconds: float, *parts: tuple[float, float, float]) -> Wave:
    """Sum (frequency ratio, gain, decay rate) partials, dropping those that would alias."""
    t = clock(seconds)
    return fade(
        sum(
            (
                gain * np.sin(2 * np.pi * f * ratio * t) * np.exp(-decay * t)
                for ratio, gain, decay in parts
                if f * ratio < RATE / 2
            ),
            np.zeros_like(t),
        )
    )


def pluck(f: float, seconds: float) -> Wave:
    return _partials(f, seconds + 0.4, *((n, n**-1.5, 3 + 2.5 * n) for n in range(1, 8)))


def mallet(f: float, seconds: float) -> Wave:
    return _partials(f, seconds + 0.4, (1, 1, 7), (4, 0.3, 24), (9.2, 0.08, 50))


def bell(f: float, seconds: float) -> Wave:
    return _partials(f, seconds + 0.8, (1, 1, 4), (2, 0.3, 6), (2.76, 0.22, 8), (5.4, 0.1, 14))


def flute(f: float, seconds: float) -> Wave:
    pitch = f * (1 + 0.005 * np.sin(33 * clock(seconds + 0.08)))
    return fade(sweep(pitch) + 0.25 * sweep(2 * pitch) + 0.1 * sweep(3 * pitch), 0.05, 0.12)


def pad(f: float, seconds: float) -> Wave:
    parts = ((n * detune, 0.5 / n**2, 0) for n in (1, 2, 3, 4) for detune in (0.997, 1.003))
    return fade(_partials(f, seconds + 0.7, *parts), 0.6, 0.8)


def thump(f: float, seconds: float) -> Wave:
    t = clock(seconds)
    body = sweep(f * (1 + np.exp(-40 * t))) * np.exp(-6 * t / seconds)
    return fade(body + 0.7 * noise(seconds, 300, 2200) * np.exp(-60 * t), 0.001)


def blast(seconds: float) -> Wave:
    t = clock(seconds)
    rumble = 2.6 * noise(seconds, 40, 480) * np.exp(-3.4 * t / seconds)
    crack = noise(seconds, 500, 4000) * np.exp(-9 * t)
    return fade(np.tanh(rumble + crack + thump(48, seconds)), 0.001, 0.25)


def layer(seconds: float, *hits: tuple[float, Wave]) -> Wave:
    """Mix (start time, sound) pairs into a clip of exactly `seconds`."""
    out = np.zeros_like(clock(seconds))
    for start, wave in hits:
        room = out[round(start * RATE) :][: len(wave)]
        room += wave[: len(room)]
    return fade(out, 0.001, 0.04)


def loop(step: float, *parts: tuple[Instrument, float, str]) -> Wave:
    """Play (instrument, gain, score) parts; tails and echoes wrap, so that the loop has no seam.

    A score has a word for each `step` seconds: notes joined by `+`, `-` to hold or `.` to rest.
    Shorter scores repeat.
    """
    steps = max(len(score.split()) for _, _, score in parts)
    out = np.zeros_like(clock(steps * step))
    for instrument, gain, score in parts:
        words = score.split() * (steps // len(score.split()))
        for i, word in enumerate(words):
            if word in ("-", "."):
                continue
            held = next(n for n, later in enumerate([*words[i + 1 :], "."], 1) if later != "-")
            for note in word.split("+"):
                wave = gain * instrument(hertz(note), held * step)
                np.add.at(out, (round(i * step * RATE) + np.arange(len(wave))) % len(out), wave)
    echoes = ((0, 1), (0.043, 0.16), (0.097, 0.12), (step * 1.5, 0.18), (step * 3, 0.07))
    return sum((gain * np.roll(out, round(delay * RATE)) for delay, gain in echoes), out * 0)


def write(file: Path, wave: Wave, peak: float = 0.7) -> None:
    """Write a 16-bit WAV or an Ogg Vorbis file, by the suffix."""
    file.parent.mkdir(parents=True, exist_ok=True)
    data = (wave * peak / np.abs(wave).max()).astype(np.float32).tobytes()
    encoding = ("-b", "16") if file.suffix == ".wav" else ("-C", "2")
    subprocess.run(["sox", "-R", *RAW, "-", *encoding, str(file)], input=data, check=True)
