"""Do captures even things out? Compare with `--vary variant=off,on`."""

import tablier


class NoCaptures(tablier.Variant):
    """Ticgotac without captures. The game is drawn when a player has no other move."""

    original = "ticgotac"

    def allows(self, move):
        return self.state.play(move).board().captures == self.state.board().captures

    def judge(self):
        if any(self.state.board().captures):
            self.finish(reason="only captures left")
