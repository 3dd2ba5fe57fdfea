cimport cython
from tablier.core.board cimport Board
from tablier.core.evaluation cimport MAX_SEATS, Evaluation
from tablier.search.parts.clock cimport Clock
from tablier.search.parts.stack cimport Frame

cdef int CHANCE, OVER, GRACE, SCALE
cdef float PATIENCE

@cython.final
cdef class MaxN:
    cdef Frame root
    cdef Evaluation evaluation
    cdef Clock clock
    cdef int seats, width
    cdef long long grace

    @cython.locals(chances=cython.float[MAX_SEATS])
    cpdef list value(self, int move, int depth)
    cdef bint is_hurried(self) noexcept nogil
    cdef void follow(self, Frame frame, int move, int depth, float* chances) noexcept nogil
    @cython.locals(found=cython.float[MAX_SEATS])
    cdef void average(self, Frame frame, int depth, float* chances) noexcept nogil
    @cython.locals(found=cython.float[MAX_SEATS])
    cdef void choose(self, Frame frame, int depth, float* chances) noexcept nogil
