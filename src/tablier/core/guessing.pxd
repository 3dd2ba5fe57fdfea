from tablier.core.board cimport Board, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.core.rng cimport Rng

cdef class Guesser(Evaluation):
    cdef public int proposals

    cdef float imagine(self, Board world, int seat, Rng rng) noexcept nogil
    cdef int guided_move(self, Board board, Moves moves, Rng rng) noexcept nogil
