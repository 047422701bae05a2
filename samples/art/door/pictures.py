"""The door: a house in an old oak, at dusk."""

from pathlib import Path
from random import Random

from common.export import picture, sheet
from common.nature import firefly, foliage, lantern, pine, toadstool, tuft
from common.svg import (
    CREAM,
    GOLD,
    INK,
    box,
    cel,
    clip,
    dot,
    glow,
    limb,
    line,
    linear,
    oval,
    path,
    put,
    rect,
    sparkle,
    vignette,
)

from . import frog

ARCH = "M24 198V88A66 66 0 0 1 156 88V198Z"


def _oak() -> str:
    trunk = (
        "M536 452Q604 430 606 330Q610 210 570 150Q520 116 440 104L450 76Q540 84 610 116L620-10"
        "H860Q836 120 846 280Q850 420 930 452Z"
    )
    grain = line(
        "M640 150Q654 210 632 280M626 340Q628 400 600 436M800 110Q786 180 812 250"
        "M826 320Q828 400 862 438M668 60Q662 110 674 150M776 40V90",
        "#5c3444",
        4,
        opacity=0.6,
    )
    out = cel(trunk, "#96593f", 26, detail=grain + glow(700, 330, 190, GOLD, 0.25))
    out += glow(730, 176, 90, GOLD, 0.5) + cel(oval(730, 176, 35), "#c9884f", 3)
    out += cel(
        oval(730, 176, 26),
        "#ffdf8a",
        0,
        detail=path("M704 150H726Q722 176 704 186ZM756 150H734Q738 176 756 186Z", "#f2645a"),
    )
    out += line("M730 150V202M704 176H756") + cel(box(696, 204, 68, 12, 4), "#3fa7a0", 2)
    for i, (x, y, s) in enumerate(
        (
            (440, 40, 1.5),
            (900, 90, 1.9),
            (560, 10, 2),
            (820, 10, 2.1),
            (680, 0, 2),
            (960, 10, 1.8),
            (396, 76, 0.9),
        )
    ):
        out += put(foliage("#3d8a6e" if i % 2 else "#2f7568", i), x, y, s)
    return out + line("M530 122V200") + put(lantern(), 530, 196)


def backdrop() -> str:
    rng = Random(2)
    out = rect(0, 0, 960, 400, linear("#3a3380", "#8a559e", "#f08c88", "#ffd596"))
    out += "".join(
        sparkle(rng.uniform(0, 420), rng.uniform(6, 130), rng.uniform(2, 5)) for _ in range(20)
    )
    out += glow(230, 290, 240, CREAM, 0.7) + dot(230, 290, 52, "#fff0c2")
    for x, y, w in ((40, 190, 150), (100, 174, 130), (300, 226, 150), (350, 212, 70)):
        out += rect(x, y, w, 16, "#ffc7b0", 8, opacity=0.45)
    out += path("M0 300Q90 262 200 318Q300 330 400 284Q560 250 960 310V540H0Z", "#b0709e")
    out += path("M0 350Q160 318 320 352Q600 310 960 340V540H0Z", "#775c98")
    for x in (20, 62, 110, 380, 424, 470, 520, 570, 890, 940):
        out += put(pine("#56558c"), x, rng.uniform(376, 396), rng.uniform(0.7, 1.2))
    out += path("M0 390Q240 366 480 388T960 384V540H0Z", linear("#5c9c72", "#24555e"))
    out += limb("M-5 384H196M-5 402H196", "#b98a6a", 5, 2)
    for x in range(14, 200, 42):
        out += cel(f"M{x} 416V374l8-9l8 9V416Z", "#e6c49a", 3, 2)
    out += path(
        "M0 434Q300 422 560 436L850 440Q850 486 600 480Q300 470 0 486Z",
        linear("#e8bc88", "#b98468"),
    )
    for _ in range(22):
        out += path(
            oval(rng.uniform(0, 760), rng.uniform(444, 470), rng.uniform(4, 11), 2.6),
            "#96604f",
            opacity=0.35,
        )
    out += _oak() + cel(box(626, 446, 188, 16, 8), "#a9a0b8", 4)
    for x, y, s in ((862, 462, 1.4), (900, 470, 0.9), (452, 424, 0.9), (426, 426, 0.6)):
        out += put(toadstool(), x, y, s)
    for _ in range(36):
        x, y = rng.uniform(0, 960), rng.uniform(498, 540)
        out += put(tuft("#4c9070"), x, y, 1.2) + dot(
            x + 1, y - 20, 3, rng.choice((CREAM, GOLD, "#f79a8a"))
        )
    for i, x in enumerate((0, 96, 950)):
        out += put(foliage("#23505c", i), x, 536 + i % 2 * 20, 1.5)
    out += "".join(firefly(rng.uniform(20, 600), rng.uniform(300, 420)) for _ in range(10))
    return out + vignette(960, 540, 0.5)


def door(is_open: bool) -> str:
    planks = line("M50 0V200M77 0V200M104 0V200M131 0V200", INK, 2, opacity=0.3)
    leaf = cel(ARCH, "#3fa7a0", 9, detail=planks + line("M122 92H156M122 168H156", "#3b3558", 8))
    leaf += cel(oval(90, 66, 15), "#ffdf8a", 0) + line("M90 51V81M75 66H105", INK, 2)
    leaf += cel(box(72, 134, 38, 11, 3), GOLD, 2, 2) + cel(oval(42, 128, 7), GOLD, 2, 2.4)
    joints = line("M0 160H180M0 120H180M0 82H180M14 40L90 88L166 40M52 4L90 88L128 4", INK, 2)
    out = cel("M6 198V88A84 84 0 0 1 174 88V198Z", "#b8aec4", 5, detail=joints)
    if not is_open:
        return out + leaf
    room = (
        rect(0, 0, 180, 200, linear("#d9733f", "#ffd27a"))
        + rect(0, 166, 180, 40, "#c9804a")
        + path(oval(80, 184, 44, 9), "#e0554f")
        + put(lantern(), 80, 20, 0.8)
        + rect(36, 126, 52, 6, "#8a4f38", 3)
        + rect(58, 130, 7, 40, "#8a4f38")
        + path(oval(60, 117, 11, 9), CREAM)
        + line("M68 118L77 111M50 112q-9 4 0 9", CREAM)
        + line("M78 104q-4-5 0-9t0-9", CREAM, 2, opacity=0.7)
    )
    return out + clip(ARCH, room + put(leaf, 116, 0, stretch=0.26)) + line(ARCH)


def make(root: Path) -> None:
    art = root / "art"
    picture(art / "oak.png", (960, 540), backdrop())
    picture(art / "door_closed.png", (180, 200), door(False))
    picture(art / "door_open.png", (180, 200), door(True))
    sheet(art / "pip.json", frog.SIZE, frog.animations(), hashed=True)
