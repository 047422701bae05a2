"""Synthesised speech, made to sound like a radio."""

import subprocess

import numpy as np

from .audio import RATE, RAW, Wave, fade, noise


def _speak(text: str, voice: str, pitch: int, speed: int) -> Wave:
    command = ["espeak-ng", "--stdout", "-v", voice, "-p", str(pitch), "-s", str(speed), text]
    spoken = subprocess.run(command, capture_output=True, check=True).stdout
    command = [
        "sox",
        "-R",
        "-V1",
        "-t",
        "wav",
        "-",
        *RAW,
        "-",
        "gain",
        "-8",
        "highpass",
        "280",
        "lowpass",
        "3600",
        "equalizer",
        "1900",
        "1q",
        "5",
    ]
    raw = subprocess.run(command, input=spoken, capture_output=True, check=True).stdout
    wave = np.frombuffer(raw, np.float32).astype(np.float64)
    wave /= np.abs(wave).max()
    loud = np.flatnonzero(np.abs(wave) > 0.03)
    return wave[loud[0] : loud[-1]]


def radio(text: str, voice: str, pitch: int = 40, seconds: float | None = None) -> Wave:
    """Speak `text` with no silence around it, filling exactly `seconds` when that is given."""
    speed = 160
    wave = _speak(text, voice, pitch, speed)
    if seconds is not None:
        count = round(seconds * RATE)
        for _ in range(4):
            speed = round(speed * (len(wave) / count) ** 0.8)
            wave = _speak(text, voice, pitch, speed)
        wave = np.interp(np.linspace(0, len(wave) - 1, count), np.arange(len(wave)), wave)
    hiss = 0.03 * noise(len(wave) / RATE, 500, 3200)
    return fade(np.tanh(2.2 * wave) + hiss, 0.003, 0.005)
