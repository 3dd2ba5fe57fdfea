"""A variant. Try `tablier playtest examples/ticgotac_edge_start.py --vary variant=on,off`."""

import tablier


class EdgeStart(tablier.Variant):
    """Ticgotac in which the first piece must go on the edge of the board."""

    original = "ticgotac"

    def allows(self, move):
        if self.played > 0:
            return True
        column, row = "abcdefghij".index(move[1]) + 1, int(move[2:])  # a move is like "pa3"
        return min(column, row) == 1 or max(column, row) >= self.original.options["size"]
