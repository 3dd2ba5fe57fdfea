cimport cython
from tablier.core.bits cimport u64
from tablier.core.board cimport MAX_MOVES, Board, Moves
from tablier.core.evaluation cimport MAX_SEATS, Evaluation
from tablier.core.guessing cimport Guesser
from tablier.core.rng cimport Rng
from tablier.search.choosing.alphabeta cimport AlphaBeta
from tablier.search.choosing.maxn cimport MaxN
from tablier.search.choosing.uct cimport Tree
from tablier.search.choosing.worlds cimport Worlds
from tablier.search.parts.clock cimport Clock

cdef int UNIT, WIN, PROVED, SUREST, GLANCE, GRACE, GLANCED_WORLDS

cdef float odds_of(double chance) noexcept nogil

cdef class Ranker:
    cdef Moves moves
    cdef float[MAX_MOVES] odds, bonuses
    cdef readonly Clock clock
    cdef readonly Evaluation evaluation
    cdef readonly int depth

    cdef void rank(self, Board board, int depth, u64* notes, Rng rng) noexcept nogil
    cdef void exchange(self, int one, int other) noexcept nogil
    cdef void sort(self) noexcept nogil

@cython.final
cdef class AlphaBetaRanker(Ranker):
    cdef AlphaBeta search
    cdef public bint sparing

    cdef int blurred(self, int score, int bonus) noexcept nogil
    @cython.locals(best=int, bar=int, bonus=int, score=int)
    cdef bint search_all(self, int depth) noexcept nogil

@cython.final
cdef class MaxNRanker(Ranker):
    cdef MaxN search

    @cython.locals(chances=cython.float[MAX_SEATS])
    cdef float value(self, int place, int depth) noexcept nogil

@cython.final
cdef class WorldsRanker(Ranker):
    cdef Worlds search

@cython.final
cdef class PlayoutRanker(Ranker):
    cdef Tree tree
