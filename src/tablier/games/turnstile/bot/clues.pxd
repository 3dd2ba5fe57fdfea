cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.games.turnstile.rules.board cimport Turnstile

cdef int COVERED, SWAPPED, DISCARDED, UNSEEN, PLAYS, COLLECTED, KEPT
cdef int FIRST_COVER, FIRST_SWAP, FIRST_DISCARD, FOLD, LOAD, PLAY, SLOTS, FULL_HAND

cpdef u64 with_turn(u64 plays, int kind, int card) noexcept nogil
cdef void witness(Turnstile table, int move, u64* notes) noexcept nogil
