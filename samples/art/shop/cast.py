"""Marzipan, the cat who keeps the shop, and Tam, who has come to spend."""

from common.faces import TORSO, Mood, eyes, face, mouth, neck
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

FUR, STRIPE, PLUM = "#f5a552", "#cf6f38", "#8a4a9c"
SKIN, BLUE = "#f2bf98", "#4f86d8"
# Pose: (mood, path of the near arm, path of the far arm). An arm ends at its paw.
POSES = {
    "idle": ("neutral", "M84 212Q44 270 112 280", "M180 212Q222 268 160 280"),
    "offer": ("happy", "M84 212Q44 270 112 280", "M180 212Q232 250 258 196"),
    "cross": ("grumpy", "M84 212Q50 276 166 246", "M180 212Q222 280 104 262"),
    "shocked": ("shocked", "M84 212Q30 230 22 170", "M180 212Q240 230 250 170"),
}


def _cat_head(mood: Mood) -> str:
    ear = cel("M-28 20Q-30-24-14-48Q16-30 30 4Z", FUR) + path(
        "M-18 8Q-20-16-12-32Q6-18 14 2Z", "#f7909a"
    )
    markings = path(oval(150, 160, 44, 30), CREAM) + line(
        "M124 44l3 26M146 42v30M167 46l-3 24M56 116l26 4M54 134l26-1", STRIPE, 8
    )
    skull = "M66 96Q74 46 136 46Q196 46 204 100L218 126L208 132L216 148Q196 188 138 188Q74 188 48 150L60 138L48 126Z"
    return (
        put(ear, 90, 60, turn=-6)
        + put(ear, 178, 60, turn=6, stretch=-0.9)
        + line(oval(60, 62, 9), GOLD, 4)
        + cel(skull, FUR, 9, detail=markings)
        + eyes(mood, "#4fb87a", FUR, "#8a4230", 4)
        + put(mouth(mood.mouth), 2, 2)
        + cel("M141 136H161Q158 146 151 147Q144 146 141 136Z", "#f0707a", 0, 2.4)
        + line("M108 148L70 146M108 156L76 166M190 146L232 140M190 154L228 160", INK, 2)
    )


def _cat_clothes(d: str) -> str:
    front = path("M104 186H164L156 370H116Z", CREAM) + line(
        "M104 196L116 370M164 196L156 370", GOLD, 5
    )
    bow = cel("M136 204L110 192V218ZM136 204L162 192V218Z", "#3fa7a0", 2) + cel(
        oval(136, 205, 7), GOLD, 2
    )
    return cel(d, PLUM, 12, detail=front + dot(136, 234, 4, PLUM) + dot(136, 252, 4, PLUM)) + bow


def marzipan(mood: Mood) -> str:
    return _cat_clothes(TORSO) + put(_cat_head(mood), 0, 4)


def marzipan_standing(mood: Mood, near: str, far: str) -> str:
    tail = "M84 330Q6 330 30 262Q40 236 20 226"
    out = limb(tail, FUR, 20) + line(
        tail, STRIPE, 20, stroke_dasharray="9 20", stroke_linecap="butt"
    )
    out += cel(oval(104, 366, 26, 13), CREAM) + cel(oval(168, 366, 26, 13), CREAM)
    out += _cat_clothes("M96 180H172Q212 260 204 356Q134 372 62 356Q56 260 96 180Z") + _cat_head(
        mood
    )
    for arm in (far, near):
        x, y = map(float, arm.split()[-2:])
        out += limb(arm, PLUM, 24) + cel(oval(x, y, 15), CREAM, 3)
    return put(out, 8, 2, 0.68)


def _tam_head(mood: Mood) -> str:
    return (
        face(mood, SKIN, "#4a90c8", "#5c3444")
        + cel(
            "M66 116Q52 60 100 50H190Q208 74 200 100L184 80L172 90L154 76L134 90L122 78L98 96L86 120L78 110Z",
            "#7a4a3c",
        )
        + cel("M100 48Q56 40 38 6Q98 4 116 44Z", CREAM, 4)
        + cel("M54 88Q78 16 136 18Q176 22 190 50L220 64Q130 54 54 88Z", BLUE, 8)
    )


def _scarf() -> str:
    return cel("M96 200L74 244L102 250L116 206Z", GOLD) + cel(
        "M92 180Q132 196 170 180L176 202Q136 226 86 202Z", GOLD
    )


def tam(mood: Mood) -> str:
    strap = line("M186 200L140 264", "#8a4f38", 14)
    return cel(TORSO, BLUE, 12, detail=strap) + neck(SKIN) + _scarf() + _tam_head(mood)


def tam_standing(mood: Mood, stride: float = 0) -> str:
    out = ""
    for x, swing in ((152, -stride), (112, stride)):
        out += put(
            limb("M0 0V48", "#4a4570", 20) + cel("M-15 36H15V48Q32 50 32 66H-15Z", "#8a4f38", 4),
            x,
            296,
            turn=swing,
        )
    out += cel(box(34, 190, 70, 98, 20), "#c9804a", 8) + cel(box(24, 168, 76, 30, 15), "#e0524f")
    out += limb("M166 216L192 268", BLUE, 20) + cel(oval(194, 274, 12), SKIN, 3)
    belt = line("M80 280H190", "#8a4f38", 14) + cel(box(138, 270, 20, 20, 4), GOLD, 0)
    out += cel("M100 186H166L184 308Q134 322 82 308Z", BLUE, 10, detail=belt)
    out += limb(f"M106 220L{102 + stride} 272", BLUE, 20) + cel(
        oval(102 + stride, 280, 12), SKIN, 3
    )
    return shadow(76, 214, 42) + put(
        out + _scarf() + _tam_head(mood), -1, 4 - abs(stride) / 8, 0.58
    )
