cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Features, Moves
from tablier.core.rng cimport Rng

cdef int COLUMNS, STRIDE, CELLS, FOUR_IN_A_ROW, FULL_GRID
cdef u64 ALL_CELLS, BOTTOM_ROW
cdef u64[7] COLUMN_CELLS
cdef int[49] PLACE_IN_PLANE

cdef u64 fours(u64 discs, int step) noexcept nogil
cpdef bint has_four(u64 discs) noexcept nogil

@cython.final
cdef class Grid(Board):
    cdef public u64[2] discs
    cdef public u64 filled

    cdef u64 landings(self) noexcept nogil
    cpdef void end_turn(self) noexcept nogil
