"""The ambush: a lute, a drum and things in the bushes."""

from pathlib import Path

import numpy as np

from common.audio import (
    bell,
    clock,
    fade,
    flute,
    hertz,
    layer,
    loop,
    noise,
    pluck,
    thump,
    write,
)


def make(root: Path) -> None:
    t = clock(0.6)
    write(
        root / "sfx/rustle.wav",
        fade(noise(0.6, 1500, 6000) * (0.3 + np.sin(17 * t) ** 2), 0.05, 0.3),
        0.4,
    )
    scrape = fade(noise(0.2, 3000, 7000), 0.15)
    write(
        root / "sfx/sword.wav",
        layer(0.8, (0, scrape), (0.16, 0.5 * (bell(1870, 0) + bell(2410, 0)))),
        0.5,
    )
    write(
        root / "sfx/steps.wav",
        layer(1, *((i / 6, thump(110 + i % 2 * 25, 0.09)) for i in range(6))),
        0.4,
    )
    stabs = [
        (at, pluck(hertz(note), 0.7))
        for at, chord in ((0, "D3 A3 F4"), (0.16, "D3 A3 F4"), (0.36, "D3 G#3 F4 B4"))
        for note in chord.split()
    ]
    write(root / "sfx/sting.wav", layer(1.2, *stabs, (0.36, 2 * thump(60, 0.6))))
    chimes = (
        (i * 0.08, bell(hertz(note), 0.3)) for i, note in enumerate("D5 F5 A5 C#6 E6".split())
    )
    write(root / "sfx/reveal.wav", layer(1.3, *chimes), 0.5)
    write(
        root / "music/prowl.ogg",
        loop(
            0.24,
            (thump, 0.5, "D2 . . D2 . . A2 ."),
            (
                pluck,
                0.45,
                "D3 A3 D4 A3 F4 A3 D4 A3 C3 G3 C4 G3 E4 G3 C4 G3 "
                "Bb2 F3 Bb3 F3 D4 F3 Bb3 F3 A2 E3 A3 E3 C#4 E3 A3 E3",
            ),
            (
                flute,
                0.2,
                "D5 - - A4 D5 E5 F5 - E5 - - C5 G4 - - . Bb4 - - D5 F5 - E5 D5 C#5 - - - . . . . "
                "A5 - - F5 D5 E5 F5 - G5 - - E5 C5 - - . D5 - F5 - D5 - Bb4 - A4 - - - . . . .",
            ),
        ),
        0.45,
    )
