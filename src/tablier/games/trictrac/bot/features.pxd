cimport cython
from tablier.core.board cimport Features
from tablier.games.trictrac.rules.board cimport TrictracBoard

cdef int CHECKERS, MOST_ROLLS, OFF, POINTS, DEPTH, HEAP
cdef int BARRED, NEEDED, MARKED, ROLLED, BREDOUILLE, BORNE_OFF, BLOCK_SIZE

@cython.locals(checkers=int)
cdef void describe(TrictracBoard board, int seat, int block, Features features) noexcept nogil
