"""Do captures even things out? Compare with `--vary variant=off,on`."""

import tablier


class NoCaptures(tablier.Variant):
    """Ticgotac in which a move may capture only when every move would."""

    original = "ticgotac"

    def allows(self, move):
        return self.state.play(move).board().captures == self.state.board().captures
