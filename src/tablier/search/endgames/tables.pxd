cimport cython
from tablier.core.board cimport Board
from tablier.core.endgames cimport Numbering
from tablier.search.parts.stack cimport Frame

cdef int OVER, UNKNOWN

@cython.final
cdef class Tables:
    cdef readonly Numbering numbering
    cdef readonly bytearray data
    cdef signed char* values

    cdef int probe(self, Board board) noexcept nogil
    cpdef int value(self, Board board)

@cython.final
cdef class Builder:
    cdef Tables tables
    cdef Frame root
    cdef int layer, turns
    cdef bint all_lose

    @cython.locals(number=cython.longlong)
    cpdef int settle(self, long long start, long long end, int layer, int turns)
    cdef bint finds_win(self, Frame frame) noexcept nogil
    cdef int value_for_rival(self, Board board, int mover) noexcept nogil
