cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Features
from tablier.core.rng cimport Rng
from tablier.games.turnstile.rules.table cimport CardTable

cdef int CARDS, FULL_HAND, FULL_LOAD, FULL_MELD, SLOTS, TURNS, MOST_BURIED, SHOWDOWN, FOLDED

@cython.locals(cards=u64)
cdef u64 concealed(CardTable table, int seat) noexcept nogil
cpdef u64 unknown(CardTable table, int seat) noexcept nogil
@cython.locals(strangers=u64, own=u64, theirs=u64, rest=u64)
cdef void redeal(CardTable table, int seat, Rng rng) noexcept nogil
@cython.locals(rest=u64)
cdef u64 pick(u64 cards, int count, Rng rng) noexcept nogil
@cython.locals(pile=u64, depth=int)
cdef void observe(CardTable table, int seat, Features features) noexcept nogil
cdef void observe_counts(CardTable table, int seat, Features features, int start) noexcept nogil
cdef void plane(Features features, int number, u64 cards) noexcept nogil
