"""The shop: curiosities by lamplight."""

from dataclasses import replace
from pathlib import Path
from random import Random

from common.export import picture, sheet
from common.faces import MOODS
from common.nature import foliage, lantern, pine, toadstool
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
    star,
    vignette,
)

from . import cast

WOOD, DARK = "#b4744a", "#74443f"
COLOURS = ("#f2645a", "#4fd6d2", GOLD, "#a98be0", "#8fd66a")
FLASKS = (
    "M-5-42H5V-30A16 16 0 1 1-5-30Z",
    "M-5-44H5V-28L17-3Q17 0 13 0H-13Q-17 0-17-3L-5-28Z",
    "M-4-50H4V-38Q11-36 11-28V0H-11V-28Q-11-36-4-38Z",
)


def flask(d: str, colour: str, edge: float = 2) -> str:
    inside = (
        rect(-20, -21, 40, 24, colour)
        + line("M6-20V-9", "#ffffff", 2.4, opacity=0.7)
        + dot(-5, -11, 2, CREAM)
    )
    return (
        glow(0, -14, 30, colour, 0.4)
        + cel(box(-4, -51, 8, 14, 2), "#d9a56a", 1, edge)
        + cel(d, "#cfe6ea", 2, edge, inside)
    )


def _shelves(x: int, width: int, seed: int) -> str:
    rng = Random(seed)
    out = cel(box(x, 70, width, 270, 6), DARK, 0) + rect(x + 10, 80, width - 20, 250, "#3f2a42")
    # A plain cupboard below, so that the wares on the counter stand out.
    for left in (x + 12, x + width / 2 + 2):
        out += cel(box(left, 236, width / 2 - 14, 94, 4), "#523244", -3, 2)
    for y in (146, 222):
        for i, left in enumerate(range(x + 34, x + width - 24, 42)):
            kind = (i + y // 76 + seed) % 5
            if kind == 1:
                for dx in (-18, -6, 6):
                    h = rng.randrange(36, 54)
                    out += cel(
                        box(left + dx, y - h, 12, h, 2),
                        rng.choice(COLOURS),
                        3,
                        2,
                        line(f"M{left + dx} {y - h + 9}h12", CREAM, 2),
                    )
            else:
                out += put(
                    toadstool() if kind == 4 else flask(rng.choice(FLASKS), rng.choice(COLOURS)),
                    left,
                    y,
                    0.92,
                )
        out += rect(x + 10, y - 66, width - 20, 66, linear(INK + "a0", INK + "20")) + cel(
            box(x - 4, y, width + 8, 10, 3), WOOD, 2, 2
        )
    return out


def interior() -> str:
    out = rect(0, 0, 960, 350, linear("#2c3c58", "#3f7478"))
    for x in range(0, 960, 40):
        out += "".join(sparkle(x, y + x % 80 / 2, 5, "#4f8488") for y in range(50, 250, 40))
    out += rect(0, 262, 960, 80, DARK) + "".join(
        rect(x, 278, 48, 48, "#5c3640", 4) for x in range(6, 960, 60)
    )
    out += limb("M0 262H960", WOOD, 6, 2) + rect(0, 340, 960, 200, linear("#a86a48", "#5c3640"))
    out += line(
        "".join(f"M{480 + i * 56} 340L{480 + i * 104} 540" for i in range(-9, 10)),
        INK,
        2,
        opacity=0.25,
    )
    out += line("M0 340H960") + path(oval(340, 404, 200, 40), "#a83f58")
    out += line(oval(340, 404, 182, 32), GOLD, 3, stroke_dasharray="10 9") + path(
        oval(340, 404, 130, 20), "#c8565c"
    )
    out += cel("M30 340V160A66 66 0 0 1 162 160V340Z", DARK, 3)
    out += cel(
        "M42 340V162A54 54 0 0 1 150 162V340Z",
        "#c0564f",
        detail=line("M69 100V340M96 100V340M123 100V340", INK, 2, opacity=0.3),
    )
    out += (
        cel(oval(96, 172, 24), "#4a52a0", 0)
        + line("M96 148v48M72 172h48")
        + cel(oval(136, 252, 6), GOLD, 2, 2)
    )
    out += line("M168 84q20-14 20 12") + cel(
        "M176 116Q180 112 180 104Q188 88 196 104Q196 112 200 116Z", GOLD, 2, 2
    )
    window = "M236 236V140A66 66 0 0 1 368 140V236Z"
    night = (
        rect(230, 70, 150, 170, linear("#23215c", "#7a62b0"))
        + glow(328, 122, 60, CREAM)
        + dot(328, 122, 17, CREAM)
    )
    night += sparkle(268, 118, 5) + sparkle(286, 144, 3) + sparkle(350, 172, 3)
    night += "".join(
        put(pine("#34407a"), x, 250, s) for x, s in ((250, 0.7), (290, 0.5), (350, 0.6))
    )
    out += (
        clip(window, night)
        + limb(window + "M302 74V236M236 160H368", WOOD, 6, 2)
        + cel(box(222, 236, 160, 12, 4), WOOD, 2, 2)
    )
    out += _shelves(436, 196, 1) + _shelves(792, 156, 3)
    out += (
        cel(oval(712, 92, 28), WOOD, 3)
        + cel(oval(712, 92, 21), CREAM, 2, 2)
        + line("M712 78V92L722 98")
    )
    out += cel(box(-10, -10, 980, 42), DARK, 6)
    out += line("M430 32Q690 78 960 32", INK, 2)
    for i in range(12):
        t = (i + 0.5) / 12
        out += put(
            cel("M-12 0H12L0 22Z", COLOURS[i % 5], 2, 2),
            430 + 525 * t,
            32 + 92 * t * (1 - t),
            turn=10 - 20 * t,
        )
    for x, y in ((402, 70), (658, 96)):
        out += line(f"M{x} 32V{y}") + glow(x, y + 40, 230, GOLD, 0.3) + put(lantern(), x, y)
    out += put(foliage("#4f9e66", 2), 200, 284, 0.55) + cel(
        "M180 306H220L214 346H186Z", "#d9804f", 4, 2
    )
    return out + vignette(960, 540, 0.7)


def counter() -> str:
    panels = "".join(
        cel(box(x, 34, 112, 48, 6), "#96593f", -3, 2) + path(star(x + 56, 58, 10), GOLD)
        for x in (32, 164, 296)
    )
    return cel(
        box(14, 14, 412, 84, 4), WOOD, 8, detail=panels + rect(0, 14, 440, 13, INK, opacity=0.3)
    ) + cel(box(2, 2, 436, 18, 7), "#dc9c60", 4)


def potion() -> str:
    return (
        put(flask(FLASKS[0], "#ff6a8a", 1.6), 40, 76, 1.42)
        + sparkle(66, 22, 7)
        + sparkle(14, 36, 5)
    )


def sword() -> str:
    blade = cel("M-7 8V-34L0-46L7-34V8Z", "#e4ecff", 5, 2.4) + limb("M0 12V28", "#8a4f38", 5, 2.4)
    hilt = limb("M-15 10H15", GOLD, 5, 2.4) + cel(oval(0, 32, 5), "#4fd6d2", 1, 2.4)
    return put(blade + hilt, 38, 44, turn=35) + sparkle(38, 14, 7)


def treasure_map() -> str:
    route = (
        path("M20 46Q20 26 38 32Q62 22 62 44Q60 68 38 62Q22 68 20 46Z", "#a8cc84")
        + line("M24 58Q40 60 38 48T50 40", DARK, 2, stroke_dasharray="2 5")
        + line("M49 33l10 10M59 33l-10 10", "#e0404f", 3.4)
    )
    return (
        cel(box(10, 22, 60, 50), "#f7e2b0", 3, 2.4, route)
        + cel(box(3, 16, 11, 61, 5), "#e6c48c", 3, 2.4)
        + cel(box(66, 16, 11, 61, 5), "#e6c48c", 3, 2.4)
    )


def coin() -> str:
    return (
        cel(oval(20, 20, 17), GOLD, 3, 2.4)
        + line(oval(20, 20, 12), "#d9902b", 1.6)
        + path(star(20, 20.5, 8), "#c97a24")
    )


def make(root: Path) -> None:
    art = root / "art"
    picture(art / "interior.png", (960, 540), interior())
    picture(art / "counter.png", (440, 100), counter())
    picture(art / "coin.png", (40, 40), coin())
    for name, draw in (("potion", potion), ("sword", sword), ("map", treasure_map)):
        picture(art / f"wares/{name}.png", (80, 80), draw())
    for pose, (mood, near, far) in cast.POSES.items():
        picture(
            art / f"marzipan_{pose}.png", (200, 262), cast.marzipan_standing(MOODS[mood], near, far)
        )
    for mood in ("neutral", "happy", "smug", "grumpy", "shocked"):
        picture(art / f"portraits/marzipan_{mood}.png", (256, 256), cast.marzipan(MOODS[mood]))
    for mood in ("neutral", "happy", "worried"):
        picture(art / f"portraits/tam_{mood}.png", (256, 256), cast.tam(MOODS[mood]))
    calm = MOODS["neutral"]
    sheet(
        art / "tam.json",
        (150, 224),
        {
            "idle": [
                (cast.tam_standing(calm), 2200),
                (cast.tam_standing(replace(calm, lid=1)), 120),
            ],
            "walk": [
                (cast.tam_standing(calm, stride), 100) for stride in (22, 10, -10, -22, -10, 10)
            ],
            "happy": [(cast.tam_standing(MOODS["happy"]), 500)],
        },
    )
