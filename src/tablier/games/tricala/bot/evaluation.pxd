cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.games.tricala.bot cimport features as inputs
from tablier.games.tricala.rules cimport board as rules
from tablier.games.tricala.rules.board cimport Triangle

cdef int DIRECTIONS, NOWHERE, FIRST_STEP, SWAP, PLACE, LIFT, DROP, LONGEST, MOST
cdef int CORNERS, MIDDLE, FOLLOWED
cdef int NEEDS, HAS, CAN_TAKE, LACKS, WINNING_CAPTURE, WINNING_CORNER, TARGETS, REACH
cdef int CORNERS_IN_REACH, CORNERS_HELD, PITS_HELD, MIDDLE_PITS, MIXED_PITS, RE_SOWS, EXPOSED
cdef int BLOCK_SIZE
cdef float BEFORE_SWAP
cdef int[1638] ENDS, SOLE_LAST
cdef int[126] TARGET

@cython.final
cdef class TricalaEvaluation(Evaluation):
    cdef int[3] reaches, hits

    cdef int ends(self, Triangle board, int seat, int step, int stones) noexcept nogil
    cdef void survey(self, Triangle board) noexcept nogil
    cdef void rate_seat(self, Triangle board, int seat) noexcept nogil
    cdef int wait(self, Triangle board, int seat) noexcept nogil
    cdef int soonest_win(self, Triangle board, int seat) noexcept nogil
    cdef int prize(self, Triangle board, int move) noexcept nogil
    cdef void list_wins(self, Triangle board, Moves moves) noexcept nogil

cdef int size(int heap) noexcept nogil
cdef int rivals_in(Triangle board, int seat) noexcept nogil
cdef int richest(Triangle board, int pits) noexcept nogil
