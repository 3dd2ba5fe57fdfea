"""What an installed app, and the preview of a link, are shown as."""

import json
import re
from collections.abc import Mapping

from tablier.compiling import PACKAGE

PAGE = "#f3eee4"
FRAME = "#5a3620"  # the icon's own edge
PREVIEW = 1200, 630
SIZES = 192, 512


def icons() -> dict[str, bytes]:
    made = {f"device/icon-{size}.png": _png(_icon(), size) for size in SIZES}
    # A phone cuts this one to its own shape, and only the middle is safe.
    made["device/icon-maskable.png"] = _png(_centred(_icon(), (512, 512), 0.72, FRAME), 512)
    listed = [{"src": f"device/icon-{size}.png", "sizes": f"{size}x{size}"} for size in SIZES]
    listed.append({"src": "device/icon-maskable.png", "sizes": "512x512", "purpose": "maskable"})
    manifest = {
        "name": "Tablier",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": PAGE,
        "theme_color": PAGE,
        "icons": [{**icon, "type": "image/png"} for icon in listed],
    }
    return made | {"manifest.webmanifest": json.dumps(manifest, indent=2).encode()}


def previews(covers: Mapping[str, str]) -> dict[str, bytes]:
    return {
        f"previews/{name}.png": _png(_centred(picture, PREVIEW, 0.9, PAGE), PREVIEW[0])
        for name, picture in {"tablier": _icon(), **covers}.items()
    }


def _icon() -> str:
    return (PACKAGE / "web/static/icon.svg").read_text(encoding="utf-8")


def _centred(picture: str, size: tuple[int, int], share: float, ground: str) -> str:
    (width, height), margin = size, (1 - share) / 2
    place = f'x="{margin:.0%}" y="{margin:.0%}" width="{share:.0%}" height="{share:.0%}"'
    opening, _end, rest = picture.partition(">")
    opening = re.sub(r' (width|height)="[^"]*"', "", opening)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<rect width="100%" height="100%" fill="{ground}"/>{opening} {place}>{rest}</svg>'
    )


def _png(picture: str, width: int) -> bytes:
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(picture, width=width))
