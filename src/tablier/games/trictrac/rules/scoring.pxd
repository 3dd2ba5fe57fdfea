cimport cython
from tablier.core cimport bits
from tablier.games.trictrac.rules cimport checkers, plays
from tablier.games.trictrac.rules.checkers cimport Checkers

cdef int CHECKERS, TALON, COIN, OPPOSING_COIN, QUARTER, FIRST_QUARTER, GRAND_JANS
cdef int SIX_TABLES_POINTS, DIE_SPENT, LEAVES_FULL, FINISHES
cdef int SIX_TABLES, TWO_TABLES, MEZEAS, HIT, COIN_HIT, FILL, CONSERVE, EXIT
cdef int CONTRE_TWO_TABLES, CONTRE_MEZEAS, FALSE_HIT, HELPLESS, RENCONTRE, PILE, PILE_KEPT, MARGOT
cdef int MARGOT_POINTS
cdef int JAN_POINTS, GRAND_JAN_HIT_POINTS, DOUBLET_BONUS, HELPLESS_POINTS

@cython.final
cdef class Sheet:
    cdef int[64][4] rows
    cdef int count

cdef int way(Sheet sheet, int jan, int at, int points, int steps) noexcept nogil
cdef int roll_number(int high, int low) noexcept nogil
cdef int pile(Checkers board, int seat, int high, int low, int play, Sheet sheet) noexcept nogil
cdef int true_ways(Checkers board, int seat, int high, int low, int jan, int targets,
                   Sheet sheet) noexcept nogil
cdef int blots_of(Checkers board, int seat) noexcept nogil
cdef int value(int points, int high, int low) noexcept nogil
cdef int gain(Checkers board, int seat, int high, int low, int play, Sheet sheet) noexcept nogil
cdef int gift(Checkers board, int seat, int high, int low, int play, Sheet sheet) noexcept nogil
cdef int six_tables(Checkers board, int seat, int high, int low, Sheet sheet) noexcept nogil
cdef int two_tables(Checkers board, int seat, int high, int low, int jan, Sheet sheet) noexcept nogil
cdef int mezeas(Checkers board, int seat, int high, int low, int jan, Sheet sheet) noexcept nogil
cdef int closed(Checkers board, int seat, int high, int low) noexcept nogil
cdef int hits(int high, int low, int jan, int starts, int targets, int distance,
              Sheet sheet) noexcept nogil
cdef int coin_hit(Checkers board, int seat, int high, int low, Sheet sheet) noexcept nogil
cdef int full_jan(Checkers board, int seat, int high, int low, int play, Sheet sheet) noexcept nogil
cdef bint has_spare(Checkers board, int seat, int jan, int point) noexcept nogil
cpdef list ways(Checkers board, int seat, int high, int low)
