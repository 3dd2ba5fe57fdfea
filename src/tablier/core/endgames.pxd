from tablier.core.board cimport Board

cdef class Numbering:
    cdef readonly object name
    cdef readonly list starts

    cdef int layer(self, Board board) noexcept nogil
    cdef long long number(self, Board board) noexcept nogil
    cdef bint set_up(self, long long number, Board board) noexcept nogil
    cdef int slack(self, Board board) noexcept nogil
