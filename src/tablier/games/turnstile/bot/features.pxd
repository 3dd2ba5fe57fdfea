cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Features
from tablier.games.turnstile.rules.board cimport Turnstile

cdef int FULL_HAND, SUITS, RANKS, MOST_SPARE, BLOCK_SIZE, LAST_ROUNDS

@cython.locals(owned=bits.u64)
cdef void describe(Turnstile table, int seat, Features features) noexcept nogil
