cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Board, Features

cpdef double reward(int seat, int winners, int seats) noexcept nogil
cdef char* memory(array, size_t size) except NULL
@cython.locals(board=Board, features=Features, size=size_t)
cpdef observation(state, seat)
