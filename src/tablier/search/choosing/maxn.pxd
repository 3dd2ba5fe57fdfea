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
    cdef Evaluation evaluation, sketch
    cdef Clock clock
    cdef int seats, width, kept
    cdef long long grace

    @cython.locals(chances=cython.float[MAX_SEATS])
    cpdef list value(self, int move, int depth)
    @cython.locals(chances=cython.float[MAX_SEATS])
    cpdef int best(self, Board board)
    cpdef void restart(self, Board board) noexcept nogil
    cdef void sift(self, Frame frame, int most) noexcept nogil
    cdef bint is_hurried(self) noexcept nogil
    cdef void follow(self, Frame frame, int move, int depth, float* chances) noexcept nogil
    @cython.locals(found=cython.float[MAX_SEATS])
    cdef void average(self, Frame frame, int depth, float* chances) noexcept nogil
    @cython.locals(found=cython.float[MAX_SEATS])
    cdef int choose(self, Frame frame, int depth, float* chances) noexcept nogil
