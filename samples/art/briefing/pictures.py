"""The briefing: a room with two screens, and all that is shown on them."""

import math
from pathlib import Path
from random import Random

from common.export import picture, sheet
from common.faces import TORSO, Mood, face, neck
from common.space import (
    CORAL,
    HULL,
    STEEL,
    TEAL,
    fighter,
    fireball,
    flame,
    freighter,
    planet,
    sky,
)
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
    mix,
    outlined,
    oval,
    path,
    polar,
    put,
    rect,
    star,
)

FOOTAGE = (600, 330)
SCREEN = box(324, 36, *FOOTAGE)


def room() -> str:
    """The wall, with a hole for the main screen, so that it masks ships that fly out of shot."""
    out = rect(0, 0, 960, 540, linear("#1c1a40", "#34356c", "#23214c"))
    out += line(
        "".join(f"M{x} 0V410" for x in range(0, 960, 120)) + "M0 20H960", INK, 3, opacity=0.5
    )
    out += glow(624, 200, 520, TEAL, 0.4, 0.6) + rect(
        0, 410, 960, 130, linear("#2f3a70", "#15132e")
    )
    out += line(
        "".join(f"M{480 + i * 90} 410L{480 + i * 170} 540" for i in range(-5, 6)),
        INK,
        2,
        opacity=0.4,
    )
    out += limb("M0 408H960", "#3f9cb0", 3) + glow(624, 440, 400, TEAL, 0.4, 0.13)
    out += limb("M80 0V40M244 0V40", STEEL, 8)
    out += cel(box(306, 18, 636, 366, 20), "#58629a") + rect(318, 30, 612, 342, INK, 8)
    out += "".join(
        dot(x, 377, 2.5, colour) for x, colour in ((880, TEAL), (892, GOLD), (904, CORAL))
    )
    out += cel(box(20, 24, 280, 280, 18), "#58629a")
    out += cel(
        box(32, 36, 256, 256),
        "#1f5c78",
        0,
        detail=glow(160, 160, 190, TEAL, 0.8)
        + "".join(line(f"M32 {y}H288", TEAL, 1, opacity=0.18) for y in range(40, 292, 6)),
    )
    out += cel(box(20, 316, 280, 68, 12), "#464e84") + rect(32, 328, 140, 44, INK, 6)
    out += line(
        "".join(
            f"M{42 + i * 7} {350 - (h := 2 + abs(13 * math.sin(i * 0.9) * math.sin(i / 5.7)))}v{2 * h}"
            for i in range(18)
        ),
        TEAL,
        3,
    )
    for i, colour in enumerate((CORAL, GOLD, TEAL)):
        out += glow(200 + i * 36, 340, 22, colour) + cel(oval(200 + i * 36, 340, 9), colour, 2, 2)
        out += rect(188 + i * 36, 361, 24, 8, INK, 4)
    for x, colour in ((130, HULL), (360, "#ff9a52"), (600, HULL), (830, "#a98be0")):
        dim = mix(colour, "#2a2858", 0.6)
        out += cel(box(x - 62, 490, 124, 80, 34), "#34356c") + cel(
            oval(x, 464, 35), dim, 7, detail=line(f"M{x} 420V500", mix(CORAL, "#2a2858", 0.5), 12)
        )
        out += cel(box(x - 48, 496, 96, 70, 16), "#262450")
    return clip("M0 0V540H960V0Z" + SCREEN, out)


def commander(shape: str = "flat", lid: float = 0.22, lift: float = 0, nod: float = 0) -> str:
    skin, hair = "#9c6244", "#dcd8ec"
    out = cel(
        TORSO, "#e9e4da", 12, detail=path("M20 200H92L70 262H20ZM240 200H176L196 262H240Z", CORAL)
    )
    out += neck(skin) + cel("M102 186Q134 202 162 186L166 208Q134 224 98 208Z", "#34478c", 3)
    out += cel(star(156, 238, 11), GOLD, 1, 2)
    head = cel(oval(84, 38, 28), hair) + cel(oval(128, 96, 70, 70), hair)
    head += face(Mood(shape, 7, lift, lid, quirk=3), skin, "#c98a2b", hair)
    head += cel(
        "M62 112Q52 24 134 22Q204 24 200 96Q184 80 172 60Q140 84 100 82Q96 106 82 116Z",
        hair,
        8,
        detail=line("M160 40Q130 64 90 64", "#a9a2c8"),
    )
    head += limb("M72 126Q62 70 96 34", "#3b3558", 6, 2) + limb(
        "M74 140Q82 172 112 168", STEEL, 3, 2
    )
    head += (
        cel(oval(74, 128, 15, 19), "#3b3558")
        + dot(74, 128, 6, TEAL)
        + cel(oval(114, 168, 7, 5), TEAL, 1, 2)
    )
    return out + put(head, 0, nod)


def rock(r: float, colour: str, rng: Random, edge: float = 2) -> str:
    corners = (polar(i * math.tau / 9, r * rng.uniform(0.82, 1.08)) for i in range(9))
    craters = "".join(
        dot(*polar(i * 2.2, r * 0.5), r * rng.uniform(0.1, 0.2), INK, opacity=0.2) for i in range(3)
    )
    return cel("M" + "L".join(f"{x} {y}" for x, y in corners) + "Z", colour, r / 4, edge, craters)


def belt() -> str:
    rng, out = (
        Random(3),
        sky(*FOOTAGE, 6, "#1d1238", "#7a3a58", "#ff9a52") + glow(520, 40, 200, GOLD, 0.5),
    )
    for _ in range(46):
        x = rng.uniform(0, 600)
        out += put(
            rock(rng.uniform(3, 10), "#80527a", rng, 0), x, 250 - x / 4 + rng.uniform(-50, 50)
        )
    for x, y, r in ((60, 44, 30), (250, 30, 17), (560, 292, 62), (120, 312, 44), (380, 296, 20)):
        out += put(rock(r, "#b8867e", rng), x, y)
    return out


def station() -> str:
    panels = "".join(
        cel(
            box(x, -16, 44, 32, 2),
            "#3f62b8",
            3,
            2,
            line(f"M{x + 15}-16v32M{x + 30}-16v32M{x} 0h44", "#8fe8ec", 1),
        )
        for x in (-62, 18)
    )
    hub = (
        limb(oval(0, 0, 92, 26), "#aab2d8", 13)
        + limb("M-88 0H88M0-110V96", STEEL, 4, 2)
        + put(panels, 0, -84)
    )
    hub += cel(
        box(-24, -56, 48, 124, 22),
        HULL,
        detail=rect(-30, -30, 60, 10, CORAL) + rect(-30, 46, 60, 6, CORAL),
    )
    hub += (
        limb("M-92 0A92 26 0 0 0 92 0", HULL, 14)
        + glow(0, -112, 18, CORAL, 1)
        + dot(0, -112, 4, CORAL)
    )
    hub += "".join(
        dot(92 * math.cos(i * 0.3 + 0.37), 26 * math.sin(i * 0.3 + 0.37), 3, "#3f9cb0")
        for i in range(9)
    )
    return (
        sky(*FOOTAGE, 9, "#0f1838", "#27508a", TEAL)
        + put(planet(250, "#49c5cf", "#27418f", 4), 100, 500)
        + put(hub, 470, 150, turn=10)
    )


def moon() -> str:
    out = sky(*FOOTAGE, 12, "#17123a", "#8a4a8e", "#e070b8") + put(
        planet(44, "#ffb27a", "#d8507a", 2, "#ffd9a8"), 120, 76
    )
    out += path(
        "M0 240L60 200L110 232L190 186L270 238L350 210L420 236L520 180L600 226V330H0Z", "#5c4a8e"
    )
    out += path("M0 268Q300 232 600 262V330H0Z", linear("#b4a4d8", "#6a5aa0"))
    for x, y, r in ((80, 296, 40), (240, 276, 22), (330, 310, 34), (560, 312, 26)):
        out += path(oval(x, y, r, r / 4), "#d0c4ec") + path(
            oval(x, y + 1, r - 4, r / 4 - 2), "#5c4a8e"
        )
    dish = (
        cel("M-40 0Q0 44 40 0Z", HULL, 5)
        + line("M-24 0L0-26L24 0")
        + glow(0, -28, 26, CORAL, 1)
        + dot(0, -28, 5, CORAL)
    )
    return (
        out
        + limb("M470 250V190", STEEL, 8)
        + put(dish, 462, 178, turn=-28)
        + cel(
            "M420 276A50 46 0 0 1 520 276Z",
            "#5a4a78",
            detail=line("M446 258h8M466 258h8M486 258h8", GOLD, 6),
        )
    )


def chart() -> str:
    out = rect(0, 0, *FOOTAGE, "#0f2440") + glow(300, 165, 340, TEAL, 0.3)
    grid = "".join(f"M{i} 0V330M0 {i}H600" for i in range(0, 600, 30))
    out += line(grid, TEAL, 1, opacity=0.13) + glow(300, 165, 70, GOLD) + dot(300, 165, 17, GOLD)
    out += "".join(line(oval(300, 165, r, r / 2), TEAL, 1.5, opacity=0.5) for r in (90, 170, 260))
    out += line("M100 248Q300 300 500 82", CREAM, 2.5, stroke_dasharray="2 9")
    out += put(planet(18, TEAL, "#27418f", 1), 100, 248) + put(
        planet(11, "#c9d2f5", "#7a78b8", 3), 190, 100
    )
    out += put(planet(15, "#ffb27a", "#d8507a", 2), 500, 82)
    return out + line(oval(500, 82, 28) + "M500 46v14M500 104v14M464 82h14M522 82h14", CORAL, 2.5)


def raider() -> str:
    wing = cel("M26 26L16 5L52 8L78 18L48 18L50 28Z", "#c8407a", 2, 2)
    return (
        flame(26, 30, 0.55, "#ff7ab8")
        + wing
        + put(wing, 0, 60, -1, stretch=-1)
        + cel("M22 22Q60 14 92 30Q60 46 22 38Z", "#7a6aa8", 4, 2)
        + cel("M54 25L74 30L54 34Z", GOLD, 0, 2)
    )


def drone() -> str:
    return (
        limb("M30 6V54M6 30H54M13 13L47 47M47 13L13 47", "#c8407a", 3, 2)
        + cel(oval(30, 30, 17), "#7a6aa8", 4, 2)
        + cel(oval(34, 30, 8), GOLD, 0, 2)
        + dot(36, 30, 3.5, INK)
    )


def make(root: Path) -> None:
    art = root / "art"
    picture(art / "room.png", (960, 540), room())
    idle = [(commander(), 1800), (commander(lid=0.6), 50), (commander(lid=1), 90)]
    talk = [
        (commander(shape, 0.15, lift, nod), 110)
        for shape, lift, nod in (
            ("ee", 1, 0),
            ("gasp", 4, -1),
            ("oh", 2, 0),
            ("flat", 0, 1),
            ("shout", 2, 0),
            ("ee", 0, 1),
            ("oh", 0, 0),
        )
    ]
    sheet(art / "commander.json", (256, 256), {"idle": idle, "talk": talk}, hashed=True)
    for draw in (chart, belt, station, moon):
        picture(art / f"footage/{draw.__name__}.png", FOOTAGE, draw())
    picture(art / "ships/fighter.png", (100, 50), outlined(put(fighter(), scale=0.45), 0.5))
    picture(
        art / "ships/wingman.png", (100, 50), outlined(put(fighter("#3f8fe0"), scale=0.45), 0.5)
    )
    picture(art / "ships/hauler.png", (150, 70), put(freighter(), scale=0.5))
    picture(art / "ships/raider.png", (96, 60), raider())
    picture(art / "ships/drone.png", (60, 60), drone())
    picture(
        art / "ships/bolt.png",
        (48, 16),
        glow(24, 8, 24, TEAL, 1, 0.33) + line("M10 8H38", "#ffffff"),
    )
    for i in range(10):
        picture(
            art / f"boom/{i + 1:02}.png", (160, 160), put(fireball((i + 0.7) / 10), 80, 80, 0.52)
        )
