cimport cython
from tablier.games.trictrac.bot.ledger cimport Ledger
from tablier.games.trictrac.rules.board cimport TrictracBoard

cdef int LIMIT_HOLES, LEVELS, SIZES, NEITHER
cdef float TEMPO
cdef float[9] LEADS
cdef float[9][4][2][9] STEPS

cdef int holder(TrictracBoard board) noexcept nogil
cdef bint reachable(int white, int black, int pavillon) noexcept nogil

@cython.final
cdef class MarqueOdds:
    cdef Ledger ledger
    cdef TrictracBoard score
    cdef float[49][49][3][9] chances
    cdef float[49][49][3][2] gone

    cdef void work_out(self, int white, int black, int pavillon) noexcept
    cdef void add_step(self, int white, int black, int pavillon, int seat, int size) noexcept nogil
    cpdef float at(self, int white, int black, int pavillon, float lead) noexcept nogil
