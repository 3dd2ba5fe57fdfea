cimport cython
from tablier.core.board cimport Board, Moves

cdef int OVER

@cython.final
cdef class PerftLevel:
    cdef Board board
    cdef Moves moves
    cdef PerftLevel deeper

    @cython.locals(total=cython.longlong)
    cdef long long count(self, int depth) except *
