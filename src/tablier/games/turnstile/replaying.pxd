cimport cython
from libc.math cimport expf
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.rng cimport Rng
from tablier.games.turnstile cimport reading
from tablier.games.turnstile.instinct cimport Instinct
from tablier.games.turnstile.reading cimport Reader
from tablier.games.turnstile.rules cimport Turnstile

cdef int ACTIONS, FIRST_COVER, FIRST_DISCARD, FIRST_MELD, FIRST_SWAP, FULL_LOAD, FULL_MELD
cdef int LOAD, MELD, PLAY, SLOTS, TURNS, COVERED, SWAPPED
cdef float WHIM

@cython.final
cdef class Replayer:
    cdef Instinct instinct
    cdef Turnstile past
    cdef u64 covers, hand, load, meld, thrown
    cdef float weight
    cdef float[24] odds

    @cython.locals(eight=u64, bottoms=u64)
    cdef float arrange(self, Turnstile world, int rival, Reader reader, Rng rng) noexcept nogil
    cdef void list_options(self, int phase) noexcept nogil
    cdef void lay_out(self, u64 tops, u64 bottoms) noexcept nogil
    @cython.locals(free=bint, allowed=u64, card=u64, fitting=int)
    cdef void replay_loads(self, u64 flipped, Rng rng) noexcept nogil
    @cython.locals(fitting=int)
    cdef void replay_meld(self, Rng rng) noexcept nogil
    @cython.locals(card=u64, leaving=u64, fitting=int)
    cdef void replay_turn(self, int kind, u64 change, Rng rng) noexcept nogil
    @cython.locals(card=u64, covered=u64)
    cdef bint fits(self, int move, int kind, u64 change) noexcept nogil
    @cython.locals(every=float, allowed=float, ticket=float)
    cdef int draw(self, int fitting, Rng rng) noexcept nogil

cdef u64 meld_of(int option) noexcept nogil
cdef int spent(int move) noexcept nogil
