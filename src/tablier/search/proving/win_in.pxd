cimport cython
from tablier.core cimport keys
from tablier.core.bits cimport u64
from tablier.core.board cimport Board
from tablier.core.evaluation cimport Evaluation
from tablier.search.parts.clock cimport Clock
from tablier.search.parts.stack cimport Frame
from tablier.search.parts.ordering cimport Ordering
from tablier.search.parts.transpositions cimport Transpositions

cdef int OVER, ORDERED
cdef u64 WON, NOT_WON

@cython.final
cdef class WinIn:
    cdef Frame root
    cdef Clock clock
    cdef Ordering history
    cdef Transpositions table
    cdef int solver, actions

    cpdef bint wins(self, Board board, int move, int turns) except -1
    cdef bint follow(self, Frame frame, int move, int turns) noexcept nogil
    @cython.locals(key=u64, data=u64, won=bint)
    cdef bint recalled(self, Frame frame, int turns) noexcept nogil
    @cython.locals(solving=bint)
    cdef bint search(self, Frame frame, int turns) noexcept nogil
