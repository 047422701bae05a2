"""Write SVG fragments as palette PNGs and as sheets in Aseprite's export format."""

import io
import json
from pathlib import Path

import imagequant
import resvg_py
from PIL import Image

from .svg import INK, document

Size = tuple[int, int]
Frame = tuple[str, int]  # A drawing and its duration in milliseconds.


def render(body: str, size: Size) -> Image.Image:
    data = resvg_py.svg_to_bytes(svg_string=document(body, *size), skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(data))).convert("RGBA")


def _save(file: Path, image: Image.Image) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    small = imagequant.quantize_pil_image(image, dithering_level=0.7)
    palette = small.getpalette("RGBA")
    for i in range(0, len(palette), 4):
        # Texture filtering bleeds the colour of clear pixels into edges, so match the outlines.
        if palette[i + 3] == 0:
            palette[i : i + 3] = bytes.fromhex(INK[1:])
    small.putpalette(palette, "RGBA")
    small.save(file, optimize=True)


def picture(file: Path, size: Size, body: str) -> None:
    _save(file, render(body, size))


def sheet(file: Path, size: Size, tags: dict[str, list[Frame]], hashed: bool = False) -> None:
    """Write `file` (the JSON, in array or hash form) and a PNG beside it, five frames a row."""
    w, h = size
    frames = [frame for run in tags.values() for frame in run]
    columns = min(5, len(frames))
    image = Image.new("RGBA", (w * columns, h * -(-len(frames) // columns)))
    entries = {}
    for i, (body, duration) in enumerate(frames):
        x, y = i % columns * w, i // columns * h
        image.paste(render(body, size), (x, y))
        entries[f"{file.stem} {i}"] = {
            "frame": {"x": x, "y": y, "w": w, "h": h},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": w, "h": h},
            "sourceSize": {"w": w, "h": h},
            "duration": duration,
        }
    ranges, first = [], 0
    for name, run in tags.items():
        ranges.append(
            {"name": name, "from": first, "to": first + len(run) - 1, "direction": "forward"}
        )
        first += len(run)
    png = file.with_suffix(".png")
    _save(png, image)
    listed = [{"filename": name, **entry} for name, entry in entries.items()]
    meta = {
        "image": png.name,
        "format": "RGBA8888",
        "scale": "1",
        "size": {"w": image.width, "h": image.height},
        "frameTags": ranges,
    }
    text = json.dumps({"frames": entries if hashed else listed, "meta": meta}, indent=1)
    file.write_text(text + "\n", encoding="utf-8")
