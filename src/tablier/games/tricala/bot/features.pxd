from tablier.core cimport bits
from tablier.core.board cimport Features
from tablier.games.tricala.rules cimport board as rules
from tablier.games.tricala.rules.board cimport Triangle

cdef int PITS, DEEPEST, PLANES

cdef void describe(
    Triangle board, int colour, int block, int reach, int hits, Features features
) noexcept nogil
cdef void show(int pits, int first, Features features) noexcept nogil
