cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.games.turnstile.rules cimport ranking

cdef int CARDS, VALUES

@cython.final
cdef class Census:
    cdef int[0x900000] hands
    cdef int size

    cdef void visit(self, u64 cards, int limit) noexcept nogil
