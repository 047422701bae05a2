"""Launch: the sample's timing depends on the exact lengths of these clips."""

from pathlib import Path

import numpy as np

from common.audio import bell, blast, clock, fade, loop, pad, pluck, sweep, write
from common.speech import radio


def make(root: Path) -> None:
    write(root / "sfx/blast.wav", blast(1.0), 0.85)
    pitch = 520 + 380 * np.sin(clock(0.5) * 4.2)
    write(root / "sfx/siren.wav", fade(sweep(pitch) + 0.3 * sweep(3 * pitch), 0.02, 0.08), 0.4)
    write(
        root / "music/drift.ogg",
        loop(
            0.375,
            (pad, 0.5, "A2+E3+C4+G4 - - - - - - - F2+C3+A3+E4 - - - - - - -"),
            (pluck, 0.3, "A3 E4 A4 E4 B4 E4 A4 E4 F3 C4 A4 C4 G4 C4 A4 C4"),
            (bell, 0.25, "E5 . . B5 . . G5 . A5 . . E5 . . D5 ."),
        ),
        0.45,
    )
    write(root / "voice/incoming.wav", radio("Incoming! Brace for impact!", "en-gb+m3", seconds=2))
    write(
        root / "locales/de/voice/incoming.wav",
        radio("Achtung, Beschuss! Bereitmachen zum Einschlag!", "de+m3", seconds=3),
    )
