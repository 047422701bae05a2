"""Regenerate the pictures and sounds of the named sample projects, or of all of them."""

import importlib
import sys
from pathlib import Path

PROJECTS = ("launch", "door", "ambush", "briefing", "shop")


def main(names: list[str]) -> None:
    for name in names:
        if name not in PROJECTS:
            sys.exit(f"No sample is called {name!r}. Choose from: {', '.join(PROJECTS)}.")
    for name in names or PROJECTS:
        root = Path(__file__).resolve().parent.parent / "projects" / name
        for part in ("pictures", "sounds"):
            getattr(importlib.import_module(f"{name}.{part}"), "make")(root)
        print(f"made {name}")


if __name__ == "__main__":
    main(sys.argv[1:])
