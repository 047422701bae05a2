"""The briefing: two missions in two languages, and the room's noises."""

from pathlib import Path

import numpy as np

from common.audio import (
    blast,
    clock,
    fade,
    flute,
    layer,
    loop,
    pad,
    pluck,
    sweep,
    write,
)
from common.speech import radio

# Clip name: (English, German).
LINES = {
    "coffee_intro": (
        "Sit down, pilots. The station is out of coffee.",
        "Hinsetzen, Piloten. Die Station hat keinen Kaffee mehr.",
    ),
    "coffee_1": (
        "Our last hauler is crossing the belt with forty tons of beans.",
        "Unser letzter Frachter durchquert den Gürtel mit vierzig Tonnen Bohnen.",
    ),
    "coffee_2": (
        "Raiders will try to take it. Discourage them.",
        "Piraten werden ihn kapern wollen. Reden Sie es ihnen aus.",
    ),
    "coffee_3": (
        "Then bring it home. Gently.",
        "Dann bringen Sie ihn nach Hause. Ganz vorsichtig.",
    ),
    "coffee_outro": (
        "Fail, and we all drink tea. Dismissed.",
        "Wenn Sie scheitern, trinken wir alle Tee. Wegtreten.",
    ),
    "polka_intro": (
        "Bad news. Someone is jamming our radio with polka.",
        "Schlechte Nachrichten. Jemand stört unseren Funk mit Polka.",
    ),
    "polka_1": (
        "We traced the signal to a drone above this moon.",
        "Das Signal kommt von einer Drohne über diesem Mond.",
    ),
    "polka_2": (
        "Fly in low, and end the concert.",
        "Fliegen Sie tief an und beenden Sie das Konzert.",
    ),
    "polka_outro": ("No encores. Dismissed.", "Keine Zugabe. Wegtreten."),
}


def make(root: Path) -> None:
    for name, (english, german) in LINES.items():
        write(root / f"voice/{name}.ogg", radio(english, "en-gb+f3", 42))
        write(root / f"locales/de/voice/{name}.ogg", radio(german, "de+f3", 42))
    write(
        root / "sfx/bleep.wav", layer(0.2, (0, flute(1320, 0.02)), (0.08, flute(1760, 0.02))), 0.35
    )
    rising = ((i * 0.1, flute(f, 0.06)) for i, f in enumerate((660, 880, 1100, 1320)))
    write(root / "sfx/connect.wav", layer(0.5, *rising), 0.35)
    t = clock(0.25)
    write(root / "sfx/laser.wav", fade(sweep(260 + 2200 * np.exp(-16 * t)) * np.exp(-9 * t)), 0.4)
    write(root / "sfx/blast.wav", blast(0.8), 0.75)
    write(
        root / "music/orders.ogg",
        loop(
            0.25,
            (
                pad,
                0.4,
                "C3+G3+Eb4" + " -" * 15 + " Ab2+Eb3+C4" + " -" * 7 + " Bb2+F3+D4" + " -" * 7,
            ),
            (
                pluck,
                0.5,
                "C3 . C3 C3 . C3 G2 . " * 2 + "Ab2 . Ab2 Ab2 . Ab2 Eb3 . Bb2 . Bb2 Bb2 . Bb2 F3 .",
            ),
        ),
        0.3,
    )
