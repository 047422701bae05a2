"""The door: wood, hinges and a marimba."""

from pathlib import Path

import numpy as np

from common.audio import (
    Wave,
    clock,
    fade,
    flute,
    layer,
    loop,
    mallet,
    pluck,
    sweep,
    thump,
    write,
)


def creak() -> Wave:
    """A hinge that sticks and slips, ringing the door at each slip."""
    t, tail = clock(0.7), clock(0.02)
    slips = np.diff(np.floor(np.cumsum(50 + 260 * t**1.5 + 22 * np.sin(15 * t)) * t[1]), prepend=0)
    ring = sum(np.sin(2 * np.pi * f * tail) * np.exp(-260 * tail) for f in (620, 1130, 1870))
    return fade(np.convolve(slips, ring)[: len(t)], 0.08, 0.2)


def make(root: Path) -> None:
    t = clock(0.25)
    write(
        root / "sfx/hop.wav",
        fade(sweep(220 + 2000 * t + 30 * np.sin(150 * t)) * np.exp(-11 * t)),
        0.5,
    )
    write(root / "sfx/knock.wav", layer(0.75, *((at, thump(190, 0.14)) for at in (0, 0.25, 0.5))))
    write(root / "sfx/creak.wav", creak(), 0.5)
    write(root / "sfx/shut.wav", layer(0.4, (0, thump(78, 0.35)), (0.08, 0.3 * thump(900, 0.05))))
    write(
        root / "music/dusk.ogg",
        loop(
            0.25,
            (
                pluck,
                0.6,
                "F2 . . . C3 . . . D3 . . . A2 . . . Bb2 . . . F2 . . . C3 . . . E3 . . .",
            ),
            (
                mallet,
                0.2,
                ". . A3+C4 . " * 2 + ". . A3+F4 . " * 2 + ". . Bb3+D4 . " * 2 + ". . G3+E4 . " * 2,
            ),
            (
                flute,
                0.2,
                "A4 - C5 . F5 - C5 . D5 - - E5 F5 - . . D5 - Bb4 . F4 G4 A4 Bb4 G4 - - - . . . . "
                "A4 - C5 . F5 - G5 . A5 - - G5 F5 - . . D5 - F5 . D5 C5 Bb4 A4 G4 - C5 - E4 - . .",
            ),
        ),
        0.45,
    )
