cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64

cdef u64 CLUBS

@cython.locals(higher=u64, others=u64)
cpdef u64 next_pair(u64 cards, u64 pair) noexcept nogil
cdef int promise(u64 meld, u64 others) noexcept nogil
cdef int lone_promise(int card, u64 others) noexcept nogil
@cython.locals(best=u64, meld=u64)
cdef u64 best_meld(u64 hand, u64 others) noexcept nogil
