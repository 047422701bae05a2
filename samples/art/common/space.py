"""Stars, planets, ships and fireballs for the two samples that are set in space."""

import math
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
    linear,
    mix,
    oval,
    path,
    polar,
    put,
    rect,
    sparkle,
    star,
)

CORAL, TEAL, HULL, STEEL = "#f2645a", "#4fd6d2", "#f3ecdf", "#66709e"


def sky(w: int, h: int, seed: int, top: str, bottom: str, haze: str) -> str:
    rng = Random(seed)
    out = rect(0, 0, w, h, linear(top, mix(top, bottom, 0.4), bottom, x=0.25))
    for i in range(3):
        d = (
            f"M-20 {330 + i * 26}C150 {170 + i * 40} 300 {330 + i * 14} 480 {170 + i * 34}"
            f"S760 {90 + i * 30} 980 {-50 + i * 34}V{190 - i * 36}"
            f"C800 {300 - i * 34} 680 {200 - i * 8} 520 {340 - i * 26}"
            f"S160 {370 - i * 22} -20 {520 - i * 36}Z"
        )
        out += put(path(d, haze, opacity=0.075), scale=w / 960)
    for _ in range(w * h // 2000):
        out += dot(
            rng.uniform(0, w),
            rng.uniform(0, h),
            rng.uniform(0.5, 1.4),
            rng.choice((CREAM, "#b9d8ff")),
            opacity=rng.uniform(0.25, 1),
        )
    for _ in range(w // 75):
        x, y = rng.uniform(0, w), rng.uniform(0, h)
        out += glow(x, y, 14, "#b9d8ff", 0.3) + sparkle(x, y, rng.uniform(4, 8))
    return out


def planet(r: float, light: str, dark: str, seed: int, ring: str = "") -> str:
    """A banded planet around the origin."""
    rng, disc = Random(seed), oval(0, 0, 100)
    bands = ""
    for y in range(-92, 100, 17):
        bands += line(
            f"M-110 {y}Q-50 {y + rng.uniform(0, 18)} 0 {y + 8}T110 {y}",
            mix(light, rng.choice((dark, CREAM)), 0.35),
            rng.uniform(3, 11),
        )
    for shift in (12, 30, 54):
        bands += path(
            oval(0, 0, 104) + oval(shift, -shift * 0.4, 106),
            "#231a52",
            fill_rule="evenodd",
            opacity=0.28,
        )
    body = path(disc, linear(light, dark)) + clip(disc, bands)
    if ring:
        hoop = line(oval(0, 0, 160, 32), ring, 11, opacity=0.85) + line(
            oval(0, 0, 184, 43), ring, 3, opacity=0.5
        )
        body = hoop + body + clip(box(-200, 0, 400, 80), hoop)
    return put(glow(0, 0, 190, light, 0.5) + body, scale=r / 100, turn=-16)


def flame(x: float, y: float, scale: float = 1, colour: str = TEAL) -> str:
    jet = "M0-9Q-16-11-42 0Q-16 11 0 9Z"
    return put(
        glow(-14, 0, 28, colour, 0.7, 0.7)
        + path(jet, colour)
        + put(path(jet, "#ffffff"), scale=0.58),
        x,
        y,
        scale,
    )


def fighter(trim: str = CORAL) -> str:
    """A one-seater, 220 by 110."""
    stripes = (
        path("M178 30H220V90H172Q184 62 178 30Z", trim)
        + path("M74 30H86L78 90H66Z", trim)
        + path("M91 30H95L87 90H83Z", GOLD)
    )
    canopy = dot(134, 39, 9, "#ff9a52") + rect(134, 35, 10, 7, INK, 3)
    return (
        flame(44, 59)
        + cel("M62 46L46 8H64Q84 22 102 42Z", trim, 4)
        + cel(box(40, 46, 24, 26, 5), STEEL, 3)
        + cel(
            "M108 44Q118 18 142 24Q160 29 170 48Z",
            "#8fe8ec",
            3,
            detail=canopy + line("M146 30Q154 34 158 40", "#ffffff"),
        )
        + cel(
            "M56 44Q120 34 170 46Q204 54 214 64Q196 80 130 80Q80 80 56 74Z",
            HULL,
            8,
            detail=stripes + path(star(154, 62, 7), STEEL),
        )
        + cel("M92 64H136Q118 88 84 100H62Z", trim, 4)
        + flame(60, 96, 0.6)
        + cel(box(56, 90, 50, 12, 6), HULL, 3)
    )


def freighter() -> str:
    """A container ship, 300 by 140."""
    out = flame(40, 70, 0.9, GOLD) + flame(40, 102, 0.9, GOLD)
    out += line("M252 46V16M244 26H260", "#aab2d8") + dot(252, 14, 4, CORAL)
    crates = (
        (84, 56, CORAL),
        (130, 56, GOLD),
        (176, 56, TEAL),
        (100, 26, TEAL),
        (146, 26, CORAL),
        (106, 100, GOLD),
        (152, 100, "#a98be0"),
    )
    for x, y, colour in crates:
        ribs = "".join(f"M{x + i} {y + 7}v16" for i in range(9, 40, 9))
        out += cel(box(x, y, 44, 30, 3), colour, 4, detail=line(ribs, INK, 2, opacity=0.25))
    out += cel(box(60, 85, 180, 16, 4), STEEL, 4)
    out += "".join(dot(x, 92, 2, GOLD) for x in range(94, 220, 18))
    for y in (57, 89):
        out += cel(box(36, y, 20, 26, 4), STEEL, 3)
    out += cel(
        box(48, 46, 34, 76, 11), "#b4b9d6", detail=line("M56 64h18M56 72h18M56 80h18", STEEL)
    )
    return out + cel(
        "M224 54Q224 44 236 44H260Q290 54 294 92Q294 116 270 116H224Z",
        HULL,
        8,
        detail=rect(220, 92, 80, 9, CORAL)
        + cel("M246 58H282L292 78H246Z", "#8fe8ec", 3)
        + line("M261 58V78M276 58V78", INK, 2),
    )


def fireball(t: float) -> str:
    """An explosion within 150 px of the origin, at a fraction `t` of its life."""
    rng, grow = Random(4), 1 - (1 - t) ** 3
    out = glow(0, 0, 90 + 58 * grow, "#ff9a52", (1 - t) ** 1.5)
    out += line(
        oval(0, 0, 30 + 114 * grow), CREAM, 8 * (1 - grow) + 0.5, opacity=max(0, 1 - t * 1.7)
    )
    puffs = [
        (i * 2.4, 94 * math.sqrt(i / 16), rng.uniform(34, 48), rng.uniform(0.85, 1.15))
        for i in range(17)
    ]
    for colour, size, life in (
        ("#4d3d6b", 1.1, 1.08),
        ("#76588a", 0.92, 1.0),
        (CORAL, 0.95, 0.76),
        ("#ff9a52", 0.8, 0.64),
        (GOLD, 0.62, 0.54),
        (CREAM, 0.42, 0.42),
    ):
        for angle, reach, r, pace in puffs:
            left = 1 - (t * pace / life) ** 3
            if left > 0:
                x, y = polar(angle, reach * grow * (0.45 + size / 2))
                out += dot(x, y, r * size * left * (0.45 + 0.65 * grow), colour)
    for i in range(14):
        shard = path("M-7-2L6-3L3 4Z", GOLD if i % 2 else HULL, opacity=1 - t**3)
        out += put(
            shard,
            *polar(i * 2.4 + 1, rng.uniform(100, 142) * grow),
            1.2 - t * 0.7,
            i * 50 + t * 400,
        )
    if t < 0.15:
        out += path(star(0, 0, 80 + 330 * t, 9, 0.42), GOLD)
        out += path(star(0, 0, 60 + 270 * t, 9, 0.48), "#ffffff")
    return out
