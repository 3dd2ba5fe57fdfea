cimport cython
from tablier.search.parts.stack cimport Frame

cdef enum:
    MOST_HISTORY = 16384
    KILLER = 65536

@cython.final
cdef class Ordering:
    cdef int* scores

    cdef void reward(self, Frame frame, int first, int place, int depth) noexcept nogil

    cdef inline int merit(self, Frame frame, int first, int move) noexcept nogil:
        cdef bint killer = move == frame.killers[0] or move == frame.killers[1]
        return self.scores[first + move] + MOST_HISTORY + KILLER * killer
