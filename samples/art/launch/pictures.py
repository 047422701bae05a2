"""Launch: a convoy under fire beside a ringed planet."""

from pathlib import Path

from common.export import picture, sheet
from common.faces import MOODS, TORSO, face, neck
from common.space import (
    CORAL,
    HULL,
    STEEL,
    TEAL,
    fighter,
    fireball,
    freighter,
    planet,
    sky,
)
from common.svg import (
    CREAM,
    GOLD,
    box,
    cel,
    dot,
    glow,
    limb,
    line,
    oval,
    path,
    put,
    sparkle,
    star,
)


def backdrop() -> str:
    return (
        sky(960, 540, 3, "#100f2e", "#4a2a6e", "#e070b8")
        + glow(880, 50, 230, "#ffb48a", 0.45)
        + glow(880, 50, 46, CREAM, 1)
        + sparkle(880, 50, 30)
        + put(planet(62, "#ffb27a", "#d8507a", 2, "#ffd9a8"), 170, 112)
        + put(planet(14, "#c9d2f5", "#7a78b8", 5), 370, 62)
        + put(planet(520, "#49c5cf", "#27418f", 8), 660, 900)
    )


def voss() -> str:
    skin, navy, white = "#e8b08a", "#34478c", "#e9ebf5"
    out = cel(TORSO, navy, 12, detail=line("M142 208V260", GOLD)) + neck(skin)
    out += cel("M100 180L140 200L162 182L168 204L142 218L96 202Z", CORAL, 3)
    for x, turn in ((56, -24), (202, 26)):
        fringe = limb("M-18 4v12M-9 4v13M0 4v13M9 4v13M18 4v12", GOLD, 4, 2)
        out += put(fringe + cel(box(-25, -8, 50, 14, 7), GOLD, 3), x, 208, turn=turn)
    out += cel(box(166, 226, 14, 12), TEAL, 0, 2) + cel(star(173, 244, 10), GOLD, 1, 2)
    out += dot(128, 230, 4, GOLD) + dot(128, 247, 4, GOLD)
    out += face(MOODS["stern"], skin, "#4a90c8", white, 9)
    out += cel("M70 84H98Q98 112 92 138Q84 128 86 112Q72 112 68 106Z", white, 3)
    out += cel(
        "M152 144Q132 134 120 150Q112 156 104 148Q106 168 130 162Q146 160 152 152"
        "Q160 162 178 161Q198 162 198 144Q190 154 183 147Q170 136 152 144Z",
        white,
        3,
    )
    out += cel("M70 66Q40 46 62 30Q120 0 190 12Q220 22 194 62Z", HULL, 9)
    out += cel("M70 62Q130 48 194 58V78L72 90Z", navy, 3, detail=line("M72 80Q130 66 194 70", GOLD))
    out += cel("M102 84Q150 68 194 74Q214 80 218 90Q160 82 102 84Z", "#2c2850", 0)
    return out + cel(star(156, 38, 16), GOLD, 2, 2.4)


def pilot() -> str:
    skin, suit = "#b9774f", "#ff9a52"
    straps = line("M78 196L90 260M186 196L182 260", "#4a4570", 15)
    out = cel(TORSO, suit, 12, detail=straps) + cel(box(116, 228, 46, 34, 6), HULL, 3)
    out += dot(129, 242, 4, CORAL) + dot(148, 242, 4, TEAL)
    out += cel(oval(128, 106, 80, 88), HULL, 10) + cel(box(88, 184, 90, 26, 13), STEEL, 4)
    out += face(MOODS["eager"], skin, "#6a3d24", "#35203a")
    out += cel("M84 76H170Q152 94 138 84Q122 96 108 88Q100 108 86 114Z", "#442a48", 2)
    out += cel(
        "M50 124Q40 20 130 16Q204 18 208 98Q190 72 148 74Q94 74 90 110V160Q58 164 50 124Z",
        HULL,
        9,
        detail=line("M104 14Q74 40 70 100", CORAL, 15),
    )
    out += cel(
        "M104 50Q150 30 196 48Q208 62 204 78Q156 60 108 78Q98 66 104 50Z",
        TEAL,
        4,
        detail=line("M160 46L150 62M174 47L167 59", "#ffffff", 4),
    )
    out += limb("M72 144Q80 174 114 170", STEEL, 3, 2) + cel(oval(116, 170, 8, 6), CORAL, 2, 2.4)
    return out + cel(oval(70, 128, 20, 24), CORAL, 4) + path(star(70, 128, 11), CREAM)


def make(root: Path) -> None:
    art = root / "art"
    picture(art / "space.png", (960, 540), backdrop())
    picture(art / "ship.png", (220, 110), fighter())
    picture(art / "freighter.png", (300, 140), freighter())
    picture(art / "voss.png", (256, 256), voss())
    picture(art / "pilot.png", (256, 256), pilot())
    frames = [
        (put(fireball((i + 0.6) / 15), 160, 160, 1.05), 60 if i < 10 else 80) for i in range(15)
    ]
    sheet(art / "blast.json", (320, 320), {"blast": frames})
