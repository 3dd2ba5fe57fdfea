cimport cython
from tablier.core.board cimport Board, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.games.trictrac.bot cimport evaluation, marque_odds
from tablier.games.trictrac.bot.ledger cimport Ledger
from tablier.games.trictrac.bot.marque_odds cimport MarqueOdds
from tablier.games.trictrac.rules.board cimport TrictracBoard

cdef int ENDED, MARK, MOST_HOLES, OPEN, ROLL
cdef float GREATEST_LEAD, MARQUE_SLOPE, SUREST

@cython.final
cdef class EcrireEvaluation(Evaluation):
    cdef Evaluation adviser
    cdef TrictracBoard paid, plain
    cdef Ledger ledger
    cdef MarqueOdds marque
    cdef float[12] ladder
    cdef int[4] sheet

    cpdef float lead(self, TrictracBoard board) noexcept nogil
    cdef float reckon(self, TrictracBoard board) noexcept nogil
    cdef float within_marque(self, TrictracBoard board) noexcept nogil
    cdef bint has_sheet(self, TrictracBoard board) noexcept nogil
    cdef float before_holes(self, TrictracBoard board) noexcept nogil
