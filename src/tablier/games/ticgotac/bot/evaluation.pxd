cimport cython
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.games.ticgotac.bot cimport features as inputs
from tablier.games.ticgotac.rules cimport spots
from tablier.games.ticgotac.rules.board cimport Grid
from tablier.games.ticgotac.rules.spots cimport Spots

cdef int GRID_CELLS, ALLOWED, MOST_NEEDED, MOST_BLOCKERS, NEAR, NEAR_LINE
cdef int TEMPO, CAPTURES, CAPTURES_LATE, LEAD_LATE, HAND, SCARCER_KIND, PIECES, LIBERTIES
cdef int IN_ATARI, IN_ATARI_EXPOSED, TWO_LIBERTIES, EYES, EDGE, LINES, WEAK_BLOCKERS, PATHS
cdef Spots[10] FILES, RANKS

cdef Spots line_of(Grid grid, int kind, int number) noexcept nogil

@cython.final
cdef class TicgotacEvaluation(Evaluation):
    cdef bint sparing
    cdef Spots[2][2] gasping, winded, last_breaths
    cdef Spots[2][2] finishing, promising
    cdef unsigned long long surveyed

    cdef void survey(self, Grid grid) noexcept nogil
    cdef void survey_groups(self, Grid grid, int number, int seat) noexcept nogil
    cdef void survey_lines(self, Grid grid, int seat, int kind) noexcept nogil
    cdef void rate_hand(self, Grid grid, int seat) noexcept nogil
    cdef void rate_groups(self, Grid grid, int seat, int number) noexcept nogil
    cdef void rate_lines(self, Grid grid, int seat, int kind) noexcept nogil
    cdef int path_need(self, Grid grid, int seat, int kind, Spots start, Spots goal) noexcept nogil
    cdef void list_sparingly(self, Grid grid, Moves moves) noexcept nogil
    cdef bint list_forced(self, Grid grid, Moves moves) noexcept nogil
    cdef Spots answers(self, Grid grid, int number, Spots threat) noexcept nogil
    cdef int soonest_line(self, Grid grid, int seat) noexcept nogil
    cdef int urgency(self, Grid grid, int move) noexcept nogil
    cdef Spots threats(self, Grid grid, int number) noexcept nogil
    cdef void list_on(self, Grid grid, int kind, Spots wanted, Moves moves) noexcept nogil
    cdef bint list_forcing(self, Grid grid, Moves moves) noexcept nogil
    cdef void describe_grid(self, Grid grid, int seat, Features features) noexcept nogil
