cimport cython
from tablier.core cimport bits, keys
from tablier.core.board cimport Board, Features, Moves
from tablier.core.rng cimport Rng

cdef int OVER, PITS, DIRECTIONS, NOWHERE, FIRST_STEP, FIRST_COLOUR, SWAP
cdef int PLACED_IN_A_ROW, MOST_RESOWS, MIXED, OPEN_COUNT, HORIZON
cdef int PLACE, LIFT, TURN, DROP, CARRYING, DROPPED
cdef int CAPTURES, CORNERS, TIE_BREAK, TIE, LAST_COLOUR, QUIET_LIMIT
cdef int[126] TARGET, ONWARD
cdef int[3] CORNER_PITS
cdef int[18] OPEN_PITS
cdef int[6][21] SYMMETRIES
cdef bits.u64[21] PIT_KEYS

cpdef int stone(int colour) noexcept nogil
cpdef int stones_of(int heap, int colour) noexcept nogil
cpdef int size(int heap) noexcept nogil
cpdef int sole_colour(int heap) noexcept nogil
cdef int swapped(int heap) noexcept nogil

@cython.final
cdef class Triangle(Board):
    cdef readonly int[21] pits
    cdef readonly int[3] holding
    cdef public int[3] piles
    cdef public int in_play, hand, step, resows, quiet, stage
    cdef readonly int seats, stones, quiet_limit
    cdef readonly bint score_on_board
    cdef public bint swap_open

    cpdef void answer(self, int move) noexcept nogil
    cpdef void advance(self) noexcept nogil
    cpdef void put(self, int pit, int colour) noexcept nogil
    cdef int take(self, int pit) noexcept nogil
    cpdef bint may_swap(self) noexcept nogil
    cdef void swap(self) noexcept nogil
    cpdef int placed(self, int seat) noexcept nogil
    cdef void place(self, int pit) noexcept nogil
    cdef void drop(self, int colour) noexcept nogil
    cdef void go_on(self) noexcept nogil
    cdef void land(self) noexcept nogil
    cdef void end_turn(self) noexcept nogil
    cpdef bint controls(self, int seat, int corner) noexcept nogil
    cpdef int corners_held(self, int seat) noexcept nogil
    cpdef int corners_needed(self, int seat) noexcept nogil
    cpdef bint qualifies(self, int seat) noexcept nogil
    cpdef int score(self, int seat) noexcept nogil
    cpdef void test_end(self) noexcept nogil
    cdef void clear(self) noexcept nogil
    @cython.locals(total=bits.u64, counts=int)
    cdef bits.u64 key_of_image(self, int symmetry) noexcept nogil
    cdef void break_tie(self, int qualified) noexcept nogil
