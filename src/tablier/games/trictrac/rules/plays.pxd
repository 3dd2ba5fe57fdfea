cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Moves
from tablier.games.trictrac.rules cimport checkers
from tablier.games.trictrac.rules.checkers cimport Checkers

ctypedef unsigned int uint

cdef int CHECKERS, COIN, OPPOSING_COIN, OFF, QUARTER
cdef int ALL_POINTS, FIRST_QUARTER, OUTSIDE
cdef int DIE_SPENT, HIGHER_DIE, LEAVES_FULL, DIE_NOT_WASTED, FINISHES
cdef int EVERY, ENOUGH, ONE
cdef int[3] JANS

cpdef int pack(int start, int end, int next_start, int next_end) noexcept nogil
cpdef int start_of(int steps, int step) noexcept nogil
cpdef int end_of(int steps, int step) noexcept nogil
cpdef int rank_of(int candidate) noexcept nogil
cpdef int parts_of(int steps) noexcept nogil

cdef int starts(int held, int opposed, int die) noexcept nogil
cdef int coin_change(int start, int end) noexcept nogil
cdef bint nearly_home(Checkers board, int seat) noexcept nogil
cdef int two_steps(Checkers board, int seat, int die, int next_die, bint one_checker, int effort,
                   int* found, int count) noexcept nogil
cdef int one_step(Checkers board, int seat, int die, int* found, int count) noexcept nogil
cpdef int puissance(int high, int low) noexcept nogil
cpdef bint coins_empty(Checkers board, int seat) noexcept nogil
@cython.locals(thorough=bint)
cdef int gather(Checkers board, int seat, int high, int low, int effort, int* found) noexcept nogil

cpdef int jan_in_reach(Checkers board, int seat) noexcept nogil
cdef int digit(int jan, int point) noexcept nogil
cdef int jan_digits(Checkers board, int seat, int jan) noexcept nogil
cdef bint leaves_full(int jan, int digits, int steps) noexcept nogil
cdef int ranked(Checkers board, int seat, int high, int jan, int digits, int steps) noexcept nogil
cdef int spares_of(Checkers board, int seat, int jan) noexcept nogil
cdef int plain_steps(Checkers board, int seat, int die, int next_die, int free) noexcept nogil
cdef bint may_fill(Checkers board, int seat, int high, int low, int spares, int gaps) noexcept nogil

@cython.locals(leaving=bint)
cdef int best(Checkers board, int seat, int high, int low) noexcept nogil
@cython.locals(leaving=bint, steps=int)
cdef void best_for_each(Checkers board, int seat, int* found) noexcept nogil
@cython.locals(listed=uint[20])
cdef void legal(Checkers board, int seat, int high, int low, int rank, Moves moves) noexcept nogil
cdef bint all_leave_on_coin(Checkers board, int seat, int high, int low, int rank,
                            int count) noexcept nogil
cpdef list candidates(Checkers board, int seat, int high, int low)

cdef int action_of(int parts, int high, int low) noexcept nogil
cdef int parts_for(Checkers board, int seat, int high, int low, int rank, int action) noexcept nogil
