cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Board
from tablier.core.evaluation cimport Evaluation
from tablier.search.parts.clock cimport Clock
from tablier.search.parts.stack cimport Frame
from tablier.search.parts.ordering cimport Ordering
from tablier.search.endgames.tables cimport Tables
from tablier.search.parts.transpositions cimport Transpositions

cdef int OVER, UNKNOWN, NEVER, NOT_YET, BY_TABLES, SYMMETRY_DEPTH, JUDGING_DEPTH
cdef float SURE
cdef int REMEMBERED, PRIORITY

cdef u64 packed(u64 depth, u64 verdict, u64 move) noexcept nogil

@cython.final
cdef class DepthFirst:
    cdef Frame root
    cdef Evaluation evaluation
    cdef Transpositions table
    cdef Tables tables
    cdef Clock clock
    cdef Ordering history
    cdef int attacker, actions
    cdef bint selective, judges
    cdef readonly int best_move

    cpdef int prove(self, int depth, bint selective)
    cdef int follow(self, Frame frame, int move, int depth) noexcept nogil
    @cython.locals(key=u64, data=u64, known=int, searched=int, remembered=int)
    cdef int search(self, Frame frame, int depth) noexcept nogil
    cdef float odds_after(self, Frame frame, int move, int mover) noexcept nogil
    cdef void order(self, Frame frame, int depth, int remembered) noexcept nogil
