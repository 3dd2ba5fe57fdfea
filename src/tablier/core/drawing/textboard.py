"""The board of a game that has no drawing of its own: its text diagram, and a list of moves."""

from functools import cached_property

from tablier.core.drawing import svg
from tablier.core.drawing.known import B
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.scenes import Draft, Scene, Send, Table
from tablier.core.language import _

COLUMN, LINE, MARGIN = 18, 36, 40  # for type 30 high


class TextPainter(Painter[B]):
    @cached_property
    def lines(self) -> list[str]:
        return self.game.diagram(self.board, self.viewers(), lambda text, colour: text).splitlines()

    def table(self) -> Table:
        width = max(map(len, self.lines), default=0) * COLUMN + 2 * MARGIN
        height = len(self.lines) * LINE + 2 * MARGIN
        paper = svg.element("path", d=svg.rectangle(0, 0, width, height, 16), fill="#fdf9ee")
        return Table((width, height), "", paper, {})

    def scene(self, draft: Draft) -> Scene:
        marks = [
            svg.text(
                MARGIN,
                MARGIN + (number + 0.5) * LINE,
                line.replace(" ", "\N{NO-BREAK SPACE}"),
                size=30,
                fill="#1d1b22",
                text_anchor="start",
                font_family="ui-monospace,Menlo,Consolas,monospace",
                textLength=len(line) * COLUMN,
            )
            for number, line in enumerate(self.lines)
        ]
        return Scene(
            marks=marks,
            say=_("Choose a move.") if self.known.legal else self.waiting(),
            notes={_("The board in text"): self.lines},
            buttons={token: Send(token) for token in self.known.legal},
        )

    def printable(self) -> Table:
        table = self.table()
        return Table(table.size, "", "".join(self.scene(None).marks), {})
