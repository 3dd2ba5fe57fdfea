cimport cython
from tablier.core.board cimport Board, Features
from tablier.core.evaluation cimport Evaluation, Refiner
from tablier.search.network.layers cimport SECOND, Net

cdef double OUTPUT_SCALE

cdef void* address(numbers)

@cython.final
cdef class Inference(Refiner):
    cdef object memory
    cdef Features features, observation
    cdef Net net
    cdef const short* last
    cdef unsigned int* sums
    cdef float* seen
    cdef int[SECOND] units
    cdef int seats, described, terms
    cdef readonly int viewer
    cdef readonly bint wide

    cdef void gather(self, Evaluation evaluation, Board board) noexcept nogil
    cdef void observe(self, Board board) noexcept nogil
    cdef int seat_at(self, int place) noexcept nogil
