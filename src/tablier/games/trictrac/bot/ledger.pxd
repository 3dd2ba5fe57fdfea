cimport cython
from tablier.games.trictrac.rules cimport marques

cdef int REACH, CHEAPEST, DEAREST
cdef float PRIDE, PRIDE_JETONS
cdef float[225] PRICE_ODDS

cdef int column(int balance) noexcept nogil
cdef float settled(int total) noexcept nogil

@cython.final
cdef class Ledger:
    cdef float[13][13][801] chances

    cpdef float chance(self, int balance, int lost, int other) noexcept nogil
    cdef float after(self, int balance, int lost, int other, int winner) noexcept nogil
