"""The ambush's cast. Each head serves both the portrait and the map unit."""

from collections.abc import Callable
from dataclasses import dataclass

from common.faces import TORSO, Mood, face, neck
from common.svg import (
    CREAM,
    GOLD,
    INK,
    box,
    cel,
    dot,
    limb,
    line,
    outlined,
    oval,
    path,
    put,
    shadow,
    star,
)

STEEL, WOOD, RED = "#c3cce6", "#a86c45", "#e0524f"
HOOD = "M42 150Q34 70 70 36Q60 22 40 22Q90-4 150 12Q216 34 216 120Q218 190 150 206Q56 206 42 150Z"


def bryn(mood: Mood) -> str:
    hair = "#e8733f"
    out = "".join(
        cel(oval(x, y, 16, 15), hair, 4) for x, y in ((54, 208), (54, 186), (58, 164), (64, 142))
    )
    out += cel(oval(130, 98, 72, 74), hair)
    freckles = "".join(
        dot(x, y, 1.6, "#b8603f") for x, y in ((106, 141), (114, 145), (119, 139), (183, 142))
    )
    out += face(mood, "#f7c9a3", "#3f9c6a", "#a8432f", paint=freckles)
    out += cel(
        "M60 116Q48 24 132 20Q204 20 202 96Q186 84 178 62Q150 88 104 84Q96 110 84 118Q72 106 60 116Z",
        hair,
        8,
    )
    return (
        out
        + limb("M62 84Q120 48 196 58", STEEL, 8)
        + cel("M160 44l10 13l-10 13l-10-13Z", "#4fd6d2", 2)
    )


def odo(mood: Mood) -> str:
    out = cel("M66 84Q44 120 58 158Q76 172 100 160V84Z", "#e9ebf5")
    out += cel("M80 140Q84 204 156 236Q152 222 166 212Q200 184 194 140Z", "#e9ebf5", 9)
    out += face(mood, "#a86a48", "#6a3d24", "#f4f4fa", 7)
    out += cel(
        "M74 72Q88 34 90 26Q66 22 48 36Q66-4 124 6Q164 18 186 68Z",
        "#7a5cd0",
        9,
        detail=line("M74 66Q130 50 186 62", GOLD, 11) + path(star(126, 30, 11), GOLD),
    )
    return out + cel("M26 96Q60 62 136 62Q200 60 232 82Q140 72 26 96Z", "#7a5cd0", 3)


def maud(mood: Mood) -> str:
    out = cel(HOOD, "#35707e", 12) + path(oval(138, 118, 68, 76), INK)
    out += face(mood, "#f2cdb4", "#7a5cd0", "#8f88a8", 4)
    out += cel(
        "M70 118Q60 38 140 38Q204 40 200 104Q180 84 152 62Q130 84 98 88Q90 112 70 118Z", "#dcd8ec"
    )
    out += line(
        oval(124, 121, 19) + oval(172, 121, 17, 19) + "M143 118Q149 113 155 118M105 118L84 114",
        "#d99a2b",
        3.4,
    )
    return out + cel(oval(142, 208, 11), GOLD, 3)


def grub(mood: Mood) -> str:
    stubble = path("M70 140Q110 160 130 144H170Q186 152 200 138V200H70Z", "#4a3a58", opacity=0.3)
    out = cel("M72 84L28 70L40 96L26 122L72 100Z", RED, 4)
    out += face(
        mood,
        "#e0a078",
        "#8a6a2a",
        INK,
        9,
        stubble + line("M98 132l8 18M96 144l11-5", "#a8504f", 2.4),
    )
    out += line("M138 78L170 114L194 124", INK, 4) + path(oval(171, 119, 16, 18), INK)
    spots = "".join(
        dot(x, y, 5, CREAM) for x, y in ((94, 66), (122, 46), (140, 66), (166, 50), (182, 72))
    )
    out += cel("M68 104Q60 30 134 30Q196 30 196 88Q130 70 68 104Z", RED, 8, detail=spots)
    return out + line(oval(74, 150, 9), GOLD, 4)


def nib(mood: Mood) -> str:
    mask = path("M60 102H200V136Q170 142 150 128Q120 146 60 132Z", "#3b3558")
    return (
        face(mood, "#f7c9a3", "#4a90c8", INK, 5, mask)
        + cel("M96 60Q60 40 44 6Q100 12 116 54Z", GOLD, 4)
        + cel("M54 104Q80 26 136 28Q176 34 190 66L218 82Q130 72 54 104Z", RED, 8)
    )


def lump(mood: Mood) -> str:
    return (
        face(mood, "#c98a5e", "#6a3d24", INK, 10)
        + limb("M76 70L26 58", "#5d5a80", 12)
        + cel("M70 88L76 22H186L194 80Z", "#8f96b8", 12)
        + limb("M62 90L202 80", STEEL, 8)
    )


@dataclass(frozen=True)
class Character:
    head: Callable[[Mood], str]
    coat: str
    trim: str
    weapon: str  # Drawn around the hand, at unit size.
    moods: tuple[str, ...]  # The map unit wears the first.
    outfit: str = ""

    def portrait(self, mood: Mood) -> str:
        collar = cel("M92 182Q132 200 172 182L180 204Q140 232 84 204Z", self.trim, 5)
        return cel(TORSO, self.coat, 12) + self.outfit + neck("#d9a07a") + collar + self.head(mood)

    def unit(self, mood: Mood) -> str:
        body = (
            cel(box(23, 65, 8, 10, 3), "#5c3f48", 1, 1)
            + cel(box(34, 65, 10, 10, 3), "#5c3f48", 1, 1)
            + cel(
                "M23 44H41L46 68Q32 72 18 68Z",
                self.coat,
                3,
                1,
                line("M18 60H46M22 48H44", self.trim, 3.4),
            )
            + put(self.head(mood), -3, 1, 0.26)
            + put(self.weapon, 52, 58, turn=8)
            + cel(oval(50, 58, 3.6), "#e8b08a", 1, 1)
            + cel(oval(20, 58, 3.6), "#e8b08a", 1, 1)
        )
        return shadow(32, 75, 20) + outlined(body)


def _shoulders(colour: str) -> str:
    plate = cel("M-34 26Q-36-16 4-18Q34-16 34 6Q0 4-34 26Z", colour, 6) + dot(4, -5, 3.5, GOLD)
    return put(plate, 52, 218) + put(plate, 206, 218, stretch=-1)


_SWORD = cel("M-3-5V-28L0-34L3-28V-5Z", "#f0f4ff", 1, 1) + limb("M-6-5H6", GOLD, 2, 1)
_STAFF = limb("M0 15V-26", WOOD, 2.4, 1) + cel(oval(0, -30, 5), "#7ff0e8", 1, 1)
_LEDGER = cel(box(-6, -11, 14, 18, 2), RED, 1, 1) + line("M-2-6H4", GOLD, 2)
_AXE = limb("M0 10V-28", WOOD, 2.4, 1) + cel("M-3-25L8-30Q13-21 8-13L-3-18Z", STEEL, 1, 1)
_CLUB = cel("M-2 5L-5-22Q1-32 7-22L2 5Z", WOOD, 2, 1)

CAST = {
    "bryn": Character(
        bryn,
        "#3f6fd0",
        CREAM,
        _SWORD,
        ("neutral", "angry", "shocked"),
        _shoulders(STEEL) + path(star(136, 240, 14), GOLD),
    ),
    "odo": Character(
        odo,
        "#7a5cd0",
        GOLD,
        _STAFF,
        ("neutral", "worried", "happy"),
        path(star(66, 234, 10) + star(200, 238, 8), GOLD),
    ),
    "stranger": Character(
        maud,
        "#35707e",
        "#2a5468",
        _LEDGER,
        ("smug", "stern", "happy"),
        line("M140 220L122 260M146 220L166 260"),
    ),
    "grub": Character(
        grub,
        "#7a4a44",
        RED,
        _AXE,
        ("smug", "angry", "shocked"),
        line("M80 204L170 264", "#3b3558", 16) + _shoulders("#6a6488"),
    ),
    "nib": Character(nib, "#5a4a68", RED, put(_SWORD, scale=0.65), ("eager", "worried")),
    "lump": Character(lump, "#8a6a48", RED, _CLUB, ("grumpy", "happy")),
}
