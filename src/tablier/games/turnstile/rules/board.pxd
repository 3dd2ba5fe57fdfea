cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Features, Moves
from tablier.core.rng cimport Rng
from tablier.games.turnstile.rules cimport ranking, secrets
from tablier.games.turnstile.rules.table cimport CardTable

cdef u64 RED
cdef int CHANCE, OVER, DEALT, FULL_HAND, FULL_LOAD, FULL_MELD, SLOTS, WAYS
cdef int FIRST_MELD, FIRST_DISCARD, FIRST_SWAP, FIRST_COVER, FOLD
cdef int DEAL, DRAW, LOAD, MELD, FLIP, PLAY, ENDED
cdef int OUT_OF_CARDS, ROUND_LIMIT, SHOWDOWN, FOLDED

cpdef bint colours_differ(int card, int other) noexcept nogil
cdef void append_each(Moves moves, int first, u64 cards) noexcept nogil

@cython.final
cdef class Turnstile(CardTable):
    cdef int random_play(self, u64 hand, Rng rng) noexcept nogil
    cpdef u64 available(self) noexcept nogil
    cpdef void pass_turn(self) noexcept nogil
    cdef void deal(self, int card) noexcept nogil
    cpdef int drawer(self) noexcept nogil
    cdef void draw(self, int card) noexcept nogil
    cdef void add_to_load(self, int card) noexcept nogil
    cdef void add_to_meld(self, int card) noexcept nogil
    cdef void flip(self, int card) noexcept nogil
    cpdef void lay(self, int seat, int card, int slot) noexcept nogil
    cdef void play(self, int move) noexcept nogil
    cpdef int swapped_out(self, int swap) noexcept nogil
    cdef void discard(self, int card) noexcept nogil
    cdef void fold(self) noexcept nogil
    cdef void show_down(self) noexcept nogil
    @cython.locals(cards=u64)
    cpdef u64 showing(self, int seat) noexcept nogil
    cpdef u64 staked(self, int seat) noexcept nogil
    cpdef u64 owned(self, int seat) noexcept nogil
    cdef void collect(self, int owner, int taker) noexcept nogil
    cdef void end_round(self) noexcept nogil
    cpdef void number_round(self, int number) noexcept nogil
    cpdef bint test_end(self) noexcept nogil
