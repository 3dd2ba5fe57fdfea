cimport cython
from tablier.core cimport bits
from tablier.core.evaluation cimport Tally
from tablier.games.trictrac.rules cimport checkers
from tablier.games.trictrac.bot.next_roll cimport Outlook
from tablier.games.trictrac.rules.board cimport TrictracBoard

cdef int CHECKERS, TALON, COIN, OPPOSING_COIN, OFF, QUARTER, FIRST_QUARTER, OUTSIDE
cdef int PETIT_JAN, GRAND_JAN, OPPOSING_GRAND_JAN, RETURN_JAN
cdef int OPENING, COINLESS, BUILDING, FILLING, FULL, BROKEN, LEAVING, RETURNED
cdef int STAGE_COUNT, DEPTH_COUNT, MOST_LACKING, HAND_STEPS, HAND_PIPS
cdef int FULL_CHANCE, STUCK, COIN_CHANCE, COIN_ALONE, OWN_POINTS, FAR_POINTS
cdef int PETIT_LACKING, PETIT_HAND, GRAND_LACKING, GRAND_HAND, RETURN_LACKING, RETURN_HAND
cdef int MEETING, PIPS, AHEAD, PASSAGES, PETIT_BLOTS, GRAND_BLOTS, SHELTERED, OUTLASTING
cdef int BORNE_OFF, FIRST_OFF, COIN_REPLY, GAP_MARGIN, GAP_BUILDERS
cdef int NEAR, JAN_PIPS
cdef float ROLL_PIPS

cdef int pips_in_hand(TrictracBoard board, int seat, int jan) noexcept nogil
cdef int stage_of(TrictracBoard board, int seat) noexcept nogil

@cython.final
cdef class Worth:
    cdef Tally tally
    cdef int[2] stages, pips
    cdef float stake
    cdef int roller

    cdef void survey(self, TrictracBoard board, int roller, float stake) noexcept nogil
    cdef void add(self, int term, float amount) noexcept nogil
    cdef void rate(self, TrictracBoard board, int seat, Outlook outlook) noexcept nogil
    @cython.locals(count=int)
    cdef void rate_points(self, TrictracBoard board, int seat) noexcept nogil
    cdef void rate_jans(self, TrictracBoard board, int seat) noexcept nogil
    @cython.locals(count=int)
    cdef void rate_gaps(self, TrictracBoard board, int seat) noexcept nogil
    cdef void rate_hand(self, int first, int pips) noexcept nogil
    cdef void rate_contact(self, TrictracBoard board, int seat) noexcept nogil
    cdef void rate_race(self, TrictracBoard board, int seat) noexcept nogil
