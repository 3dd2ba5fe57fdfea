cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.rng cimport Rng
from tablier.games.turnstile.bot cimport policy_score
from tablier.games.turnstile.bot.policy cimport Policy
from tablier.games.turnstile.rules.board cimport Turnstile

cdef int COVERED, SWAPPED, DISCARDED, UNSEEN, PLAYS, COLLECTED, KEPT
cdef int ACTIONS, FIRST_COVER, FIRST_DISCARD, FIRST_MELD, FIRST_SWAP
cdef int FULL_HAND, FULL_LOAD, FULL_MELD, PLAY, SLOTS, TURNS
cdef float DOUBT, PLAYING_DOUBT, WHIM, LEAST

@cython.final
cdef class Reader:
    cdef Policy policy
    cdef Turnstile past, bare, flipped
    cdef int[6] kinds, cards, slots
    cdef int turns, kept, rival
    cdef bint ordered
    cdef u64 collected, hand, meld, thrown, reserved
    cdef float weight

    cdef void heed(self, Turnstile table, const u64* notes) noexcept nogil
    @cython.locals(slot=int)
    cdef bint unwind(self, Turnstile table, u64 plays) noexcept nogil
    @cython.locals(load=u64)
    cdef float arrange(self, Turnstile world, int rival, Rng rng) noexcept nogil
    cdef float fit_of_draw(self, u64 eight) noexcept nogil
    @cython.locals(total=float)
    cdef int pick(self, Rng rng) noexcept nogil
    @cython.locals(load=u64, allowed=u64)
    cdef u64 replay_load(self, u64 shown, Rng rng) noexcept nogil
    cdef void replay_meld(self, u64 load, Rng rng) noexcept nogil
    cdef void replay_turn(self, int turn, Rng rng) noexcept nogil
    cdef u64 spent_by(self, int move) noexcept nogil
    cdef u64 thrown_by(self, int move) noexcept nogil
    cdef bint fits(self, int turn, int move) noexcept nogil
