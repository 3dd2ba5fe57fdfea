cimport cython
from tablier.core.board cimport Board
from tablier.search.parts.clock cimport Clock
from tablier.search.parts.stack cimport Frame

cdef int OVER

@cython.final
cdef class Tactics:
    cdef Frame root
    cdef Clock clock

    cpdef bint wins(self, int move)
    cpdef bint is_safe(self, int move)
    cdef bint wins_after(self, Frame frame, int move) noexcept nogil
    cdef bint can_win(self, Frame frame) noexcept nogil
    cdef bint safe_after(self, Frame frame, int move) noexcept nogil
