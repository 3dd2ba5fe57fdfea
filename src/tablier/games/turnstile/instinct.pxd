cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.rng cimport Rng
from tablier.games.turnstile cimport knowledge, ranking, rules
from tablier.games.turnstile.rules cimport Turnstile

cdef u64 CLUBS
cdef int FIRST_MELD, FIRST_DISCARD, FIRST_SWAP, FIRST_COVER, FULL_MELD, SLOTS, LOAD, MELD
cdef int GUESSES, SHARE, EDGE

cdef u64 alike(u64 cards) noexcept nogil
cdef int promise(int low, int high, u64 others) noexcept nogil
cdef int lone_promise(int card, u64 others) noexcept nogil
@cython.locals(best=u64, highs=u64, lows=u64, meld=u64)
cdef u64 best_meld(u64 begun, u64 hand, u64 others) noexcept nogil
@cython.locals(suited=u64)
cdef int load_for(u64 meld, u64 spare) noexcept nogil
@cython.locals(single=u64)
cdef int least_useful(u64 cards, u64 company) noexcept nogil
cdef int any_of(u64 cards, Rng rng) noexcept nogil
cdef int edge(u64 meld, u64 tops) noexcept nogil

@cython.final
cdef class Instinct:
    cdef u64[8] guesses
    cdef int best, best_merit

    @cython.locals(hand=u64, meld=u64, others=u64)
    cdef int choose(self, Turnstile table, Rng rng) noexcept nogil
    @cython.locals(hand=u64, meld=u64, tops=u64, left=u64, covered=u64, leaving=u64)
    cdef int choose_play(self, Turnstile table) noexcept nogil
    cdef void weigh(self, int move, u64 meld, u64 tops, int merit) noexcept nogil
    @cython.locals(hidden=u64, known=u64, strangers=u64, held=u64, meld=u64, wanted=u64)
    cdef void guess_melds(self, Turnstile table, Rng rng) noexcept nogil
