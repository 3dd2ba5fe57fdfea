"""Games as text, in the manner of chess's PGN."""

from tablier.records.annotations import Variation
from tablier.records.reader import read
from tablier.records.record import Record
from tablier.records.writer import write

__all__ = ["Record", "Variation", "read", "write"]
