"""What the PettingZoo and Gymnasium environments share: spaces, starts and rendering."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tablier.adapters import arrays
from tablier.adapters.extras import require_extra
from tablier.core.errors import TablierError, quoted
from tablier.core.game import Game
from tablier.core.language import _
from tablier.core.players import OVER
from tablier.core.state import State

Observation = dict[str, NDArray[Any]]

RENDER_MODES = ("ansi", "human", "rgb_array", "svg")
PAPER = "#ffffff"


def metadata(game: Game[Any]) -> dict[str, Any]:
    return {
        "name": f"tablier_{game.name}_v{game.rules_version}",
        "rules_version": game.rules_version,
        "options": game.options,
        "render_modes": list(RENDER_MODES),
        "render_fps": 2,
    }


def observation_space(game: Game[Any]) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, game.observation_shape, np.float32),
        action_mask=spaces.Box(0, 1, (game.actions,), np.int8),
    )


def observed(state: State[Any], seat: int) -> Observation:
    return {"observation": arrays.observation(state, seat), "action_mask": arrays.mask(state, seat)}


def first_state(game: Game[Any], options: Mapping[str, Any] | None) -> State[Any]:
    """Return where `reset` is told to start. Other options are for wrappers, and pass unread."""
    position = (options or {}).get("position")
    state = game.start() if position is None else game.parse(position)
    if state.player == OVER:
        raise TablierError(_("The game is over."))
    return state


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        sentence = _("{name} is one of {values}, not {value}.")
        values = ", ".join(RENDER_MODES)
        raise TablierError(sentence.format(name="render_mode", values=values, value=quoted(mode)))
    if mode == "rgb_array":
        require_extra("resvg_py", "pettingzoo")
        require_extra("PIL", "pettingzoo")
    return mode


def rendered(state: State[Any], mode: str | None) -> Any:
    """Draw the board with every seat's secrets: as text, printed, as an SVG document or pixels."""
    if mode == "rgb_array":
        return _pixels(state._repr_svg_())
    if mode == "human":
        print(state, end="\n\n")
    return str(state) if mode == "ansi" else state._repr_svg_() if mode == "svg" else None


def _pixels(picture: str) -> NDArray[np.uint8]:
    """Text is in the font that Pillow carries, since a server may have none."""
    from PIL import Image, ImageFont
    from resvg_py import svg_to_bytes

    font = cast("ImageFont.FreeTypeFont", ImageFont.load_default())
    kinds = "font", "serif", "sans_serif", "monospace"
    families: dict[str, Any] = {f"{kind}_family": font.getname()[0] for kind in kinds}
    with TemporaryDirectory() as folder:
        (path := Path(folder, "font.ttf")).write_bytes(font.font_bytes)
        drawn = svg_to_bytes(picture, background=PAPER, font_files=[str(path)], **families)
    pixels = np.array(Image.open(BytesIO(drawn)).convert("RGB"))
    return pixels[: len(pixels) & ~1]  # the usual video formats need an even height
