"""Woodland props, each standing on the origin."""

from random import Random

from .svg import (
    CREAM,
    GOLD,
    INK,
    box,
    cel,
    clip,
    dot,
    glow,
    line,
    mix,
    oval,
    path,
    put,
    rect,
)


def foliage(colour: str, seed: int) -> str:
    """A clump of leaves about 100 px wide, centred on the origin."""
    rng = Random(seed)
    lobes = [
        (x + rng.uniform(-4, 4), y + rng.uniform(-4, 4), rng.uniform(19, 25))
        for x, y in ((-28, 8), (28, 8), (0, 14), (-16, -14), (17, -13), (0, -22), (0, 0))
    ]
    d = "".join(oval(*lobe) for lobe in lobes)
    light = put(path(d, colour), 6, -9, 0.92) + put(
        path(d, mix(colour, "#f0f0a0", 0.17)), 13, -20, 0.58
    )
    for _ in range(7):
        light += line(
            f"M{rng.uniform(-32, 26)} {rng.uniform(-26, 14)}q4 5 8 0",
            mix(colour, "#f0f0a0", 0.35),
            1.6,
        )
    return path(d, mix(colour, "#1c2450", 0.4)) + clip(d, light)


def pine(colour: str) -> str:
    out = rect(-5, -18, 10, 18, mix(colour, "#4a2a3a", 0.7))
    for y, w in ((-14, 38), (-40, 30), (-64, 21)):
        out += path(
            f"M{-w} {y}Q-10 {y - 24} 0 {y - 48}Q10 {y - 24} {w} {y}Q0 {y + 12} {-w} {y}Z",
            mix(colour, "#1c2450", 0.3),
        )
        out += path(
            f"M-4 {y + 2}L0 {y - 48}Q10 {y - 24} {w} {y}Q{w / 2} {y + 3} -4 {y + 2}Z", colour
        )
    return out


def tuft(colour: str) -> str:
    return path("M-7 0Q-8-6-12-10Q-5-8-3-3Q-3-11 1-16Q3-9 3-3Q6-9 12-10Q8-5 7 0Z", colour)


def toadstool() -> str:
    spots = dot(-9, -25, 3.4, CREAM) + dot(4, -31, 4, CREAM) + dot(13, -22, 2.6, CREAM)
    return cel("M-5-20L-7 0H7L5-20Z", CREAM, 3, 2) + cel(
        "M-21-17Q-18-38 0-38Q18-38 21-17Q0-13-21-17Z", "#f2645a", 3, 2, spots
    )


def lantern() -> str:
    """A lit lantern that hangs from the origin."""
    return (
        glow(0, 28, 90, GOLD, 0.6)
        + line("M0 0V10")
        + cel(box(-11, 16, 22, 28, 5), GOLD, 0)
        + path(oval(0, 31, 5, 8), "#ffffff")
        + path("M-16 18L0 6L16 18Z", INK)
        + rect(-13, 42, 26, 5, INK, 2)
    )


def firefly(x: float, y: float) -> str:
    return glow(x, y, 14, "#f6ff9a", 0.7) + dot(x, y, 1.8, "#fdffd8")
