"""Pip, the frog who carries the post."""

from common.export import Frame
from common.svg import (
    CREAM,
    GOLD,
    INK,
    box,
    cel,
    dot,
    limb,
    line,
    oval,
    path,
    put,
    shadow,
)

GREEN, BLUE = "#8fd66a", "#3f62b8"
SIZE = (140, 150)


def _eye(x: float, blink: bool) -> str:
    socket = cel(oval(x, -88, 16), GREEN, 3)
    if blink:
        return socket + line(f"M{x - 8} -88q9 7 18 0")
    return (
        socket
        + dot(x + 1, -88, 11.5, "#ffffff")
        + dot(x + 4, -87, 7, INK)
        + dot(x + 6.5, -90, 2.5, "#ffffff")
    )


def pip(
    squash: float = 1,
    rise: float = 0,
    lean: float = 0,
    arm: float = 48,
    blink: bool = False,
    gape: float = 0,
) -> str:
    """One pose; `arm` is the free arm's angle in degrees below the horizontal."""
    legs = "".join(
        limb(f"M{x} {-22 - rise}L{x - rise * 0.6} {-8 - rise * 0.6}", GREEN, 8)
        + put(
            cel("M-9 4Q-9-6 3-5Q18-4 19 4Z", GREEN, 2),
            x - rise * 0.6,
            -6 - rise * 0.6,
            turn=rise * 2,
        )
        for x in (14, -16)
    )
    body = put(
        limb("M-6 0H27", GREEN, 7) + cel(oval(31, 0, 7), GREEN, 2),
        28 if arm < 30 else 21,
        -38,
        turn=arm,
    )
    coat = path(oval(12, -26, 15, 24), CREAM) + line("M26-50L-24-22", "#8a4f38", 6)
    body += cel(oval(0, -34, 30, 24), BLUE, 6, detail=coat)
    body += put(
        cel(box(-10, -21, 22, 16, 1), "#ffffff", 0, 2)
        + dot(2, -15, 2.6, "#f2645a")
        + cel(box(-16, -10, 32, 24, 6), "#c9804a", 3)
        + line("M-15 0Q0 8 15 0", INK, 2)
        + dot(0, 4, 3, GOLD),
        -28,
        -28,
        turn=-10,
    )
    cheeks = path(oval(-15, -64, 8, 5) + oval(41, -66, 6, 5), "#f79a8a")
    body += cel(oval(4, -68, 41, 25), GREEN, 6, detail=cheeks) + _eye(27, blink) + _eye(-5, blink)
    if gape:
        body += path(
            f"M-2-65Q15-61 32-66Q16 {-58 + gape * 20}-2-65Z", "#c8405e", stroke=INK, stroke_width=3
        )
    else:
        body += line("M-3-65Q15-53 32-66")
    cap = cel("M-17 0L-20-17Q0-26 19-19L16 0Z", BLUE, 4) + limb("M-16 0H25", "#f2645a", 3, 2.5)
    body += put(cap + dot(4, -12, 4, GOLD), -17, -98, turn=-24)
    return shadow(70, 143, 32 - rise / 2) + put(
        legs + put(body, 0, -rise, squash, lean, 1 / squash**2), 66, 146
    )


def animations() -> dict[str, list[Frame]]:
    return {
        "idle": [(pip(), 600), (pip(0.97, arm=54), 500), (pip(), 500), (pip(blink=True), 120)],
        "walk": [
            (pip(0.88, arm=40), 80),
            (pip(1.05, 8, 6, 0), 80),
            (pip(1.02, 16, 3, -20), 100),
            (pip(1.02, 8, -4, -10), 80),
            (pip(0.94), 60),
        ],
        "wave": [(pip(arm=angle, lean=-3, gape=0.8), 110) for angle in (2, -18, -36, -18)],
        "talk": [(pip(1.01, gape=0.9), 130), (pip(), 110), (pip(gape=0.4, arm=10), 130)],
        "knock": [(pip(arm=-35, lean=-3), 130), (pip(arm=-8, lean=5), 120)],
    }
