"""The ambush: a forest road and a toll bridge, on 24 by 12 cells of 60 px."""

from pathlib import Path
from random import Random

from common.export import picture
from common.faces import MOODS
from common.nature import firefly, foliage, lantern, pine, toadstool, tuft
from common.svg import (
    CREAM,
    GOLD,
    INK,
    box,
    cel,
    dot,
    flood,
    glow,
    limb,
    line,
    linear,
    oval,
    path,
    put,
    rect,
    shadow,
    vignette,
)

from .cast import CAST, WOOD

CELL = 60
# T oak, P pine, b bush, o rock, m toadstool, L lamp, A tent, F fire, = road, ~ river, # bridge.
PLAN = """\
PTPPTPTPPTPTPPT~~PTPPTPP
TPTP.T.PT.b.TP.~~.PT.PTP
P.T..m...b...b.~~b..A..T
T...o..........~~.....oP
.b....b.......L~~L..F...
===============##=======
===============##=======
..m...o........~~.....b.
b....b.........~~.o.m...
T.b.....b..b.o.~~......T
PT.T.Pm...T....~~b.T.P.P
TPTPTTPTPTPTPT.~~TPTPTPT""".splitlines()
RIVER = "M960-20Q935 80 962 180T960 360T955 540T965 740"


def _ground() -> str:
    rng = Random(5)
    out = rect(0, 0, 1440, 720, linear("#56986a", "#7ab56c", "#4a8c68"))
    for _ in range(40):
        out += path(
            oval(
                rng.uniform(0, 1440), rng.uniform(0, 720), rng.uniform(30, 80), rng.uniform(14, 26)
            ),
            rng.choice(("#b4d67a", "#3d8068")),
            opacity=0.16,
        )
    for _ in range(230):
        x, y = rng.uniform(0, 1440), rng.uniform(0, 720)
        out += put(tuft(rng.choice(("#4a8c60", "#96c876"))), x, y, 0.6)
        if rng.random() < 0.3:
            out += dot(x, y - 10, 2.4, rng.choice((CREAM, GOLD, "#f7a8b0")))
    road = "M-20 304" + "q40-10 80 0t80 0" * 10 + "V418" + "q-40 10-80 0t-80 0" * 10 + "Z"
    out += put(path(road, "#4f8458"), 0, -4) + path(road, linear("#d0a672", "#e6c48c", "#d9b27c"))
    for _ in range(90):
        out += path(
            oval(rng.uniform(0, 1440), rng.uniform(316, 408), rng.uniform(2, 8), 2.4),
            rng.choice(("#b4845c", "#f5deb0")),
            opacity=0.7,
        )
    for row in range(12):
        out += "".join(
            rect(col * CELL, row * CELL, CELL, CELL, INK, opacity=0.05)
            for col in range(row % 2, 24, 2)
        )
    for colour, width in (
        ("#3f7460", 126),
        ("#d9c494", 114),
        ("#8fe0dc", 100),
        ("#4cb0c8", 90),
        ("#3d94bc", 52),
    ):
        out += line(RIVER, colour, width)
    for y in range(10, 720, 24):
        out += line(f"M{rng.uniform(926, 976)} {y}q5 4 10 0t10 0", "#d0f6f4", 2, opacity=0.7)
    out += rect(900, 420, 120, 20, INK, opacity=0.25)
    out += "".join(
        cel(box(x, 298, 18, 124, 3), rng.choice(("#c08a56", "#b47c4e")), 2, 1.5)
        for x in range(888, 1030, 18)
    )
    for y in (298, 424):
        out += limb(f"M890 {y - 12}Q960 {y - 26} 1030 {y - 12}", WOOD, 5, 1.5)
        out += "".join(cel(box(x, y - 26, 10, 30, 3), WOOD, 2, 1.5) for x in (885, 955, 1025))
    return out


def _prop(kind: str, rng: Random) -> str:
    green = rng.choice(("#3d8a6e", "#4f9e66", "#2f7a6c"))
    match kind:
        case "T":
            leaves = foliage(rng.choice((green, green, "#e09a48")), rng.randrange(9))
            return (
                shadow(-6, 0, 44)
                + path("M-12 2Q-6-8-7-40H7Q6-8 12 2Z", "#74483f")
                + put(leaves, 0, -58, rng.uniform(0.9, 1.1))
            )
        case "P":
            return shadow(-6, 0, 38) + put(pine("#2f7a6c"), scale=rng.uniform(0.9, 1.1))
        case "b":
            berries = (
                dot(-10, -20, 2.4, "#ff8a7a")
                + dot(8, -28, 2.4, "#ff8a7a")
                + dot(14, -14, 2.4, "#ff8a7a")
            )
            return shadow(-3, 0, 32) + put(foliage(green, rng.randrange(9)), 0, -17, 0.58) + berries
        case "o":
            return shadow(-3, 0, 28) + cel(
                "M-22 0L-18-20L-2-30L16-24L24-2Q0 5-22 0Z", "#b4b4c8", 7, 1.5
            )
        case "m":
            return put(toadstool(), scale=0.55) + put(toadstool(), 16, 4, 0.35)
        case "L":
            return (
                shadow(0, 0, 12)
                + limb("M0 0V-62H-16", WOOD, 4, 1.5)
                + put(lantern(), -15, -60, 0.6)
            )
        case "A":
            return (
                shadow(0, 2, 66)
                + cel("M-60 0L-30-62H22L58 0Z", "#e0524f", 8, 2)
                + cel("M-10 0L22-62L58 0Z", "#f5deb0", 3, 2)
                + path("M10 0L23-38L38 0Z", INK)
            )
        case "F":
            blaze = "M-11-4Q-16-18-4-26Q0-30 0-38Q18-20 11-4Z"
            return (
                glow(0, -12, 100, GOLD, 0.6)
                + limb("M-16 2L16-6M-16-6L16 2", "#74483f", 5, 1.5)
                + path(blaze, "#ff8a48")
                + put(path(blaze, "#ffe89a"), 0, -2, 0.55)
            )
    return ""


def forest() -> str:
    rng, out = Random(8), _ground()
    for row, cells in enumerate(PLAN):
        for col, kind in enumerate(cells):
            out += put(_prop(kind, rng), col * CELL + 30 + rng.uniform(-6, 6), row * CELL + 50)
    for x in (420, 700, 860, 1380):
        out += path(f"M{x} 0h70l-280 560h-130Z", linear("#fff0b030", "#fff0b000"))
    out += "".join(firefly(rng.uniform(0, 1440), rng.uniform(0, 720)) for _ in range(26))
    return out + vignette(1440, 720, 0.75)


def _silhouette(body: str, rim: float) -> str:
    return flood(body, "#8fb8e0") + put(flood(body, "#1b1733"), -rim, rim / 2)


def make(root: Path) -> None:
    art = root / "art"
    picture(art / "forest.png", (24 * CELL, 12 * CELL), forest())
    for name, who in CAST.items():
        picture(art / f"units/{name}.png", (66, 80), who.unit(MOODS[who.moods[0]]))
        for mood in who.moods:
            picture(art / f"portraits/{name}_{mood}.png", (256, 256), who.portrait(MOODS[mood]))
    stranger, smug = CAST["stranger"], MOODS["smug"]
    glints = "".join(
        glow(x, 121, 34, GOLD, 0.45)
        + dot(x, 121, 15, "#ffe9a8")
        + line(f"M{x - 6} 126l10-12", "#ffffff", 4)
        for x in (124, 172)
    )
    picture(
        art / "portraits/stranger_silhouette.png",
        (256, 256),
        _silhouette(stranger.portrait(smug), 3) + glints,
    )
    picture(
        art / "units/stranger_silhouette.png",
        (66, 80),
        _silhouette(stranger.unit(smug), 1) + put(glints, -3, 1, 0.26),
    )
