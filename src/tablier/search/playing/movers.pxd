cimport cython
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Moves
from tablier.core.guessing cimport Guesser
from tablier.core.rng cimport Rng
from tablier.search.choosing.tactics cimport Tactics
from tablier.search.playing.rankers cimport Ranker

cdef int NONE

cdef double uniform(Rng rng) noexcept nogil
cdef double normal(Rng rng) noexcept nogil

cdef class Mover:
    cdef Moves legal
    cdef readonly Guesser witness

    cdef int choose(self, Board board, u64* notes, Rng rng) noexcept nogil

@cython.final
cdef class SearchingMover(Mover):
    cdef Ranker ranker
    cdef Tactics tactics
    cdef int depth
    cdef float blur, glance, miscounts

    cdef int winning(self, Board board) noexcept nogil
    cdef int searched(self, Board board, int depth, u64* notes, Rng rng) noexcept nogil
    cdef int safely(self, Board board, int depth, u64* notes, Rng rng) noexcept nogil
    cdef int miscounted(self, Board board, int move, Rng rng) noexcept
