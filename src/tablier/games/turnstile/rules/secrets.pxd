cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Features
from tablier.core.rng cimport Rng
from tablier.games.turnstile.rules.table cimport Table

cdef int CARDS, FULL_HAND, FULL_LOAD, FULL_MELD, SLOTS, TURNS, MOST_BURIED, SHOWDOWN, FOLDED

@cython.locals(cards=u64)
cdef u64 concealed(Table table, int seat) noexcept nogil
cpdef u64 unknown(Table table, int seat) noexcept nogil
@cython.locals(strangers=u64, own=u64, theirs=u64, rest=u64)
cdef void redeal(Table table, int seat, Rng rng) noexcept nogil
@cython.locals(rest=u64)
cdef u64 pick(u64 cards, int count, Rng rng) noexcept nogil
@cython.locals(pile=u64, depth=int)
cdef void observe(Table table, int seat, Features features) noexcept nogil
cdef void observe_counts(Table table, int seat, Features features, int start) noexcept nogil
cdef void plane(Features features, int number, u64 cards) noexcept nogil
