cimport cython
from libc.math cimport expf
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.rng cimport Rng
from tablier.games.turnstile.bot cimport melds, policy_score
from tablier.games.turnstile.rules cimport ranking
from tablier.games.turnstile.rules.board cimport Turnstile

cdef int FULL_HAND, FULL_LOAD, FULL_MELD, COVERED, SWAPPED, DISCARDED, TICKETS
cdef float DOUBT, LOADED, UNLOADED, HELPED, HARMED, IDLE_SWAP, MISSED_SWAP, LEAST

@cython.final
cdef class Reader:
    cdef int[3] kinds
    cdef u64[3] before, after
    cdef u64 collected, meld, spare, thrown
    cdef int turns, kept

    @cython.locals(eight=u64, loaded=u64, load=u64, weight=float)
    cdef float arrange(self, Turnstile world, int rival, Rng rng) noexcept nogil
    @cython.locals(weight=float)
    cdef float fit_of_draw(self, u64 eight) noexcept nogil
    @cython.locals(meld=u64, every=float, possible=float, liking=float)
    cdef float pick_meld(self, u64 eight, u64 others, Rng rng) noexcept nogil
    @cython.locals(helpers=u64, weight=float)
    cdef float fit_of_load(self, u64 eight, u64 loaded) noexcept nogil
    @cython.locals(leaving=u64, entering=u64, cards=u64, change=u64, best=u64, tops=u64)
    cdef float replay(self, int turn, bint discards_up) noexcept nogil

cdef int edge(u64 meld, u64 tops) noexcept nogil
@cython.locals(loaded=u64, pile=u64)
cdef u64 flipped(Turnstile table) noexcept nogil
