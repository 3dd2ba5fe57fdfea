cimport cython
from tablier.core cimport keys
from tablier.core.bits cimport u64
from tablier.games.trictrac.rules cimport checkers, plays, scoring
from tablier.games.trictrac.rules.board cimport TrictracBoard

cdef int COIN, OPPOSING_COIN, HOLE, DIE_SPENT, LEAVES_FULL
cdef int ROLL_COUNT, REMEMBERED, FAR_SIDE
cdef int[21] HIGH, LOW
cdef float[21] ODDS

@cython.final
cdef class Outlook:
    cdef int[21] gains, gifts
    cdef float gain, gift, stuck, full_chance, hole_chance, coin_chance
    cdef u64[1024] known
    cdef int[1024][21] best_plays
    cdef int seat

    cdef void survey(self, TrictracBoard board) noexcept nogil
    @cython.locals(key=u64, counts=u64)
    cdef int recall(self, TrictracBoard board) noexcept nogil
    cdef bint takes_coin(self, TrictracBoard board, int high, int low) noexcept nogil
