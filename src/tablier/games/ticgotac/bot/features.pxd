from tablier.core.board cimport Features
from tablier.games.ticgotac.rules cimport spots
from tablier.games.ticgotac.rules.board cimport Grid
from tablier.games.ticgotac.rules.spots cimport Spots

cdef int PEG, STRIDE, PLANES, MOST_IN_HAND, MOST_LEAD

cdef int block_size(Grid grid) noexcept nogil
cdef void describe(
    Grid grid, int seat, int side, int kind, Spots gasping, Spots winded, Features features
) noexcept nogil
cdef void show(Grid grid, Spots shown, int first, Features features) noexcept nogil
