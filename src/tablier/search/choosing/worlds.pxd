cimport cython
from tablier.core.bits cimport u64
from tablier.core.board cimport MAX_MOVES, Board, Moves
from tablier.core.evaluation cimport MAX_SEATS
from tablier.core.guessing cimport Guesser
from tablier.core.rng cimport Rng
from tablier.search.parts.clock cimport Clock

cdef int CHANCE, OVER, TICKETS

@cython.final
cdef class Worlds:
    cdef Board world, proposal, board
    cdef Guesser guesser
    cdef Clock clock
    cdef Rng rng, luck
    cdef Moves firsts, scratch
    cdef float[MAX_MOVES] results
    cdef double[MAX_MOVES] totals, spreads
    cdef float plausibility
    cdef int seat
    cdef bint reading

    cdef void restart(self, Board board, u64 seed) noexcept nogil
    @cython.locals(seed=u64)
    cdef int run(self, int count) noexcept nogil
    cdef void next_world(self) noexcept nogil
    @cython.locals(chances=cython.float[MAX_SEATS])
    cdef float play_on(self, int move, u64 seed) noexcept nogil
