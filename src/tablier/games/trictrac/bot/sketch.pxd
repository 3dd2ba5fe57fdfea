cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Board, Features
from tablier.core.evaluation cimport Evaluation
from tablier.games.trictrac.rules.board cimport TrictracBoard

cdef int GRAND_JANS, OFF, QUARTER, FIRST_QUARTER, DEPTH, POINTS, REACH
cdef int HITS, FALSE_HITS, LACKING, MOST_LACKING, MARKED, NEEDED, NEAR_END, PIPS, BLOCK_SIZE
cdef int[3] JANS
cdef float[768] TRUE_WAYS, FALSE_WAYS

@cython.final
cdef class TrictracSketch(Evaluation):
    @cython.locals(checkers=int, pips=int)
    cdef void describe_side(self, TrictracBoard board, int seat, int first, Features features) noexcept nogil
    @cython.locals(true=float, false=float)
    cdef void describe_hits(self, TrictracBoard board, int seat, int first, Features features) noexcept nogil
