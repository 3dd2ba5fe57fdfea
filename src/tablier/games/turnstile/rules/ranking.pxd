cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64

cdef u64 CLUBS
cdef int SUITS, HIGH_CARD, PAIR, TWO_PAIR, THREE_OF_A_KIND, STRAIGHT, FLUSH, FULL_HOUSE
cdef int FOUR_OF_A_KIND, STRAIGHT_FLUSH

@cython.locals(
    clubs=u64, diamonds=u64, hearts=u64, spades=u64,
    ranks=u64, twice=u64, thrice=u64, four=u64, suited=u64, pairs=u64)
cpdef int value(u64 cards) noexcept nogil
cpdef int category(int worth) noexcept nogil
cpdef int deciding_rank(int worth, int place) noexcept nogil
cdef u64 flush(u64 cards) noexcept nogil
@cython.locals(row=u64)
cdef u64 straight_tops(u64 ranks) noexcept nogil
cdef u64 best(u64 ranks) noexcept nogil
cdef int pack(int kind, u64 ranks, int count, u64 kickers, int kicker_count) noexcept nogil
cdef int with_digits(int worth, u64 ranks, int count) noexcept nogil
