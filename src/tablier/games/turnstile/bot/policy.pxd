cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.rng cimport Rng
from tablier.games.turnstile.rules cimport board, ranking, secrets
from tablier.games.turnstile.bot cimport melds, policy_score
from tablier.games.turnstile.rules.board cimport Turnstile
from tablier.games.turnstile.bot.policy_score cimport Scales

cdef int FIRST_MELD, FIRST_DISCARD, FIRST_SWAP, FIRST_COVER, ACTIONS, FULL_MELD, SLOTS, TURNS
cdef int CHANCE, LOAD, MELD, PLAY, HALF_LOSSES, GUESSES
cdef float WORST

cdef int any_of(u64 cards, Rng rng) noexcept nogil

@cython.final
cdef class Policy:
    cdef Scales scales
    cdef u64[8] guesses
    cdef int best, listed
    cdef float best_merit
    cdef bint listing, noting
    cdef int[24] options
    cdef float[24] merits
    cdef int[24][33] terms

    cpdef int choose(self, Turnstile table, Rng rng) noexcept nogil
    cdef void list_options(self, Turnstile table, Rng rng) noexcept nogil
    cdef void weigh_phase(self, Turnstile table, int phase) noexcept nogil
    cdef void list_phase(self, Turnstile table, int phase) noexcept nogil
    cdef void offer(self, int option) noexcept nogil
    @cython.locals(plan=u64, left=u64)
    cdef void weigh_loads(self, u64 hand, u64 loaded) noexcept nogil
    @cython.locals(begun=u64, shown=u64, cards=u64, meld=u64)
    cdef void weigh_melds(self, Turnstile table) noexcept nogil
    @cython.locals(hand=u64, meld=u64, tops=u64, left=u64, rest=u64, covered=u64, leaving=u64)
    cdef void weigh_plays(self, Turnstile table) noexcept nogil
    cdef void weigh(self, int move, int stage, u64 meld, u64 tops, u64 rest) noexcept nogil
    @cython.locals(hidden=u64, known=u64, strangers=u64, held=u64, meld=u64, wanted=u64)
    cdef void guess_melds(self, Turnstile table, Rng rng) noexcept nogil
    cpdef dict weighed(self, Turnstile table, Rng rng)
    @cython.locals(end=Turnstile, rng=Rng)
    cpdef double outcome(self, Turnstile table, int option, u64 seed)
