"""Sets of cells as 64-bit integers. Compiled callers get the instructions in bits.pxd instead."""


def only(cell: int) -> int:
    """Return the set of one cell. In compiled code `1 << cell` is only 32 bits wide."""
    return 1 << cell


def count(cells: int) -> int:
    return cells.bit_count()


def lowest(cells: int) -> int:
    """Return the lowest cell of a set that is not empty."""
    return (cells & -cells).bit_length() - 1


def highest(cells: int) -> int:
    """Return the highest cell of a set that is not empty."""
    return cells.bit_length() - 1


def nth(cells: int, place: int) -> int:
    """Return the cell that has `place` lower ones in the set, which must hold more than that."""
    return members(cells)[place]


def members(cells: int) -> list[int]:
    """Return a set's cells in rising order. For uncompiled code only."""
    found = []
    while cells > 0:
        rest = cells & (cells - 1)
        found.append((cells ^ rest).bit_length() - 1)
        cells = rest
    return found
