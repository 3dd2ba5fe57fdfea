cimport cython
from tablier.core.board cimport Board, Features
from tablier.core.evaluation cimport Refiner

cdef double OUTPUT_SCALE

@cython.final
cdef class Inference(Refiner):
    cdef object memory
    cdef Features features
    cdef const short* first
    cdef const short* last
    cdef const float* scales
    cdef unsigned int* sums
    cdef float* seen
    cdef int seats, observed, terms, count, hidden
    cdef readonly bint wide

    cdef void gather(self, Board board, int seat, const float* amounts) noexcept nogil
