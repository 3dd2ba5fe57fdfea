from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.core.rng cimport Rng

cdef enum:
    NOTES = 4

cdef class Guesser(Evaluation):
    cdef public int proposals, trust

    cdef void witness(self, Board board, int move, u64* notes) noexcept nogil
    cdef void heed(self, Board board, const u64* notes) noexcept nogil
    cdef float imagine(self, Board world, int seat, Rng rng) noexcept nogil
    cdef float foresee(self, Board board, Board first) noexcept nogil
    cdef int guided_move(self, Board board, Moves moves, Rng rng) noexcept nogil
