"""The shop: small change and a waltz."""

from pathlib import Path

from common.audio import bell, hertz, layer, loop, mallet, pluck, thump, write


def make(root: Path) -> None:
    clinks = (
        (at, mallet(f, 0.4) + 0.5 * bell(f * 1.41, 0))
        for at, f in ((0, 2350), (0.07, 2790), (0.16, 3140))
    )
    write(root / "sfx/coin.wav", layer(0.7, *clinks), 0.45)
    rings = ((i * 0.11, 0.7**i * bell(1568 + i % 2 * 190, 0.4)) for i in range(4))
    write(root / "sfx/bell.wav", layer(1.2, *rings), 0.5)
    write(
        root / "sfx/nope.wav",
        layer(0.6, (0, pluck(hertz("Eb3"), 0)), (0.17, pluck(hertz("A2"), 0))),
        0.5,
    )
    write(root / "sfx/tick.wav", layer(0.1, (0, thump(1100, 0.05))), 0.35)
    bars = (("G2", "B3+D4"), ("E2", "G3+B3"), ("A2", "C4+E4"), ("D3", "F#3+C4"))
    write(
        root / "music/haggle.ogg",
        loop(
            0.2,
            (pluck, 0.4, " ".join(f"{bass} . {chord} . {chord} ." for bass, chord in bars)),
            (
                bell,
                0.25,
                "D5 . G5 . B5 A5 G5 . . . E5 . C5 . E5 . A5 G5 F#5 . . . D5 . "
                "B4 D5 G5 . F#5 G5 B5 . G5 . E5 . C6 . A5 . E5 G5 F#5 . E5 . C#5 .",
            ),
        ),
        0.45,
    )
