"""One three-quarter face, on a 256 px square, that every portrait dresses up."""

from dataclasses import dataclass

from .svg import INK, cel, clip, dot, line, mix, oval, path, put

HEAD = (
    "M74 98C74 54 102 40 134 40C170 40 192 62 192 100C192 112 196 122 195 136"
    "C193 168 170 186 142 186C110 186 78 168 74 130Z"
)
TORSO = "M22 262C24 216 58 200 104 190H158C200 198 228 216 232 262Z"


@dataclass(frozen=True)
class Mood:
    mouth: str = "smile"
    tilt: float = 0  # Degrees by which the inner ends of the brows drop.
    lift: float = 0  # Pixels by which the brows rise.
    lid: float = 0.1  # 0 is wide open and 1 is shut.
    pupil: float = 1
    quirk: float = 0  # Extra lift of the near brow.


MOODS = {
    "neutral": Mood(),
    "happy": Mood("grin", -6, 4, 1),
    "eager": Mood("grin", 5, 3, 0),
    "stern": Mood("flat", 12, -1, 0.28),
    "angry": Mood("shout", 24, -3, 0.22, 0.8),
    "worried": Mood("wobble", -20, 3, 0.05, 0.9),
    "shocked": Mood("gasp", -8, 8, 0, 0.55),
    "smug": Mood("smirk", 4, 0, 0.42, 1, 6),
    "grumpy": Mood("frown", 15, -3, 0.45),
}

_SHUT = {
    "smile": "M-15-2Q1 11 16-3",
    "flat": "M-13 2Q0-1 13 1",
    "frown": "M-13 6Q0-5 13 5",
    "smirk": "M-17-4Q-4 8 14 1M-20-1L-15-7",
    "wobble": "M-14 4Q-9-3-4 2T5 2T14 3",
}
_OPEN = {
    "grin": "M-20-6Q0-1 19-7Q17 17 0 17Q-17 16-20-6Z",
    "shout": "M-16-4Q0-9 15-4Q21 15 13 15Q0 12-14 16Q-22 15-16-4Z",
    "gasp": oval(0, 6, 9, 12),
    "ee": "M-16-3Q0-5 15-3Q14 9 0 9Q-14 9-16-3Z",
    "oh": oval(0, 4, 7, 7),
}


def mouth(shape: str) -> str:
    if shape in _SHUT:
        return put(line(_SHUT[shape], INK, 3.4), 148, 158)
    d = _OPEN[shape]
    inside = path(oval(-2, 17, 12, 9), "#f0707a") + path("M-22-12H22V0Q0 4-22 0Z", "#ffffff")
    return put(path(d, "#5a1f3c") + clip(d, inside) + line(d), 148, 158)


def eye(mood: Mood, iris: str, skin: str) -> str:
    if mood.lid >= 1:
        return line("M-12 4Q0-11 12 4" if mood.mouth == "grin" else "M-12 2Q0 9 12 2", INK, 4)
    white, edge = oval(0, 0, 12.5, 14), -14 + 28 * mood.lid
    ball = dot(0, 0, 9, iris) + dot(0.5, 0, 5.6, INK) + dot(3.4, -3, 2.7, "#ffffff")
    lid = path(f"M-14-16H14V{edge}H-14Z", mix(skin, "#4a2260", 0.2))
    inside = put(ball, 3, 1.5, mood.pupil) + lid + line(f"M-14 {edge}H14", INK, 3.5)
    return path(white, "#fffaf0") + clip(white, inside) + line(white, INK, 2.4)


def eyes(mood: Mood, iris: str, skin: str, brow: str, weight: float = 5) -> str:
    arch = line("M-12 1Q0-5 12 0", brow, weight)
    one = eye(mood, iris, skin)
    return (
        put(one, 124, 119)
        + put(one, 171, 119, stretch=0.86)
        + put(arch, 123, 99 - mood.lift - mood.quirk, turn=mood.tilt)
        + put(arch, 172, 99 - mood.lift, turn=-mood.tilt, stretch=-0.85)
    )


def neck(skin: str) -> str:
    return cel("M108 160V198Q132 218 156 198V160Z", mix(skin, "#4a2260", 0.2), 0)


def face(mood: Mood, skin: str, iris: str, brow: str, weight: float = 5, paint: str = "") -> str:
    """The head with its features; `paint` goes on the skin, beneath them."""
    rose = mix(skin, "#f0506a", 0.35)
    cheeks = path(oval(110, 144, 13, 8) + oval(186, 143, 10, 7), rose)
    return (
        cel(HEAD, skin, 9, detail=cheeks + paint)
        + cel(oval(76, 128, 12, 15), skin, 3)
        + line("M79 122Q70 124 77 134", rose)
        + eyes(mood, iris, skin, brow, weight)
        + mouth(mood.mouth)
        + path("M152 127Q170 142 151 144Z", rose)
        + line("M153 128Q169 141 152 144", INK, 2.6)
    )
