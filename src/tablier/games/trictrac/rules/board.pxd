cimport cython
from tablier.core.board cimport Features, Moves
from tablier.core.rng cimport Rng
from tablier.games.trictrac.rules cimport checkers, marques, plays, scoring
from tablier.games.trictrac.rules.checkers cimport Checkers

cdef int CHANCE, CHECKERS, POINTS, OFF, HOLE, MOST_ROLLS, MOST_MARKED, SIDE_FEATURES
cdef int OPEN, ROLL, MARK, CHOOSE, PLAY, CLAIM, ENDED
cdef int HOLD, GO, FIRST_MARK, MARKS, ACTIONS, FIRST_OPENING, CHANCE_ACTIONS
cdef int MARQUE_HOLES, LIMIT_HOLES, MOST_REFAITS, NOBODY, AWAITED, PAST
cdef int FEATURES, SHEET_FEATURES, BALANCE_RANGE
cdef int[51] FIRST_DIE, SECOND_DIE
cdef int[36] THROWS

cpdef int declared(int move) noexcept nogil

@cython.final
cdef class TrictracBoard(Checkers):
    cdef public int[2] holes, points, lost
    cdef public bint[2] bredouille, pavillon
    cdef public int due, balance, leader, refaits
    cdef readonly int turn, phase, high, low, rank, gain, gift, goal, quota
    cdef readonly bint manual, keep_opening, rencontre, ecrire, alternate, queued

    cpdef void advance(self, int move) noexcept nogil
    cpdef bint has_turn(self) noexcept nogil
    cpdef bint halted(self) noexcept nogil
    cpdef bint go_closes(self) noexcept nogil
    cpdef int payment(self) noexcept nogil
    cpdef int total(self) noexcept nogil
    cpdef void close(self) noexcept nogil
    cpdef void settle(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef void observe_sheet(self, int seat, Features features) noexcept nogil
    cpdef void enter(self, int phase, int turn) noexcept nogil
    cpdef void throw(self, int high, int low) noexcept nogil
    cdef void open(self, int white, int black) noexcept nogil
    cdef void roll(self, int high, int low) noexcept nogil
    cdef void mark(self, int points) noexcept nogil
    cdef void go(self) noexcept nogil
    cpdef int parts(self, int move) noexcept nogil
    cdef void play(self, int move) noexcept nogil
    cdef void claim(self, int points) noexcept nogil
    cdef int next_roller(self, int roller) noexcept nogil
    cpdef bint credit(self, int seat, int points) noexcept nogil
    cdef void observe_side(self, int seat, int first, Features features) noexcept nogil
