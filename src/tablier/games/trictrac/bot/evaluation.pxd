cimport cython
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.games.trictrac.bot cimport features as inputs
from tablier.games.trictrac.bot.next_roll cimport Outlook
from tablier.games.trictrac.rules.board cimport TrictracBoard
from tablier.games.trictrac.bot.structure cimport Worth

cdef int HOLE, OPEN, ROLL, MARK, CLAIM, ENDED, FIRST_MARK, MOST_MARKED
cdef int NEEDS, MOST_NEEDING, LEAD, NEEDING, SURE_WIN, SCORE
cdef int TEMPO, GAIN, GIFT, HOLE_CHANCE, DOUBLE_CHANCE, LAST_GAIN, ESCAPE, LATER_ESCAPE, LAST_WORTH
cdef int ROLL_COUNT, POINT_STEPS
cdef float[21] ODDS
cdef float[25] STAKES

cdef int owed(TrictracBoard board) noexcept nogil
cdef int next_roller(TrictracBoard board) noexcept nogil
cdef void copy_score(TrictracBoard source, TrictracBoard target) noexcept nogil

@cython.final
cdef class TrictracEvaluation(Evaluation):
    cdef Outlook white, black
    cdef Worth worth
    cdef TrictracBoard paid, later
    cdef float[2] worths
    cdef float stake
    cdef int roller

    cdef void survey(self, TrictracBoard board) noexcept nogil
    cdef void rate_side(self, int seat, Outlook outlook) noexcept nogil
    @cython.locals(quiet=float)
    cdef void rate_scores(self, Outlook outlook) noexcept nogil
    cdef void rate_score(self, TrictracBoard score, float odds) noexcept nogil
    cdef void rate_roll(self, int seat, Outlook outlook) noexcept nogil
    cdef void rate_escape(self, int seat, Outlook outlook, float sign) noexcept nogil
