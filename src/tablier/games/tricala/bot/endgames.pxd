cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Board
from tablier.core.endgames cimport Numbering
from tablier.games.tricala.rules cimport board as rules
from tablier.games.tricala.rules.board cimport Triangle

cdef int PITS, LIFT, MOST_STONES, NEAR
cdef int[6][21] SYMMETRIES
cdef int[26][6] CHOOSE

@cython.final
cdef class Endings(Numbering):
    cdef int[65780][6] images
    cdef int[65780] class_of, first_of_class
    cdef int[7] first_spread, first_class, lowest_pile, splits
    cdef long long[7][7] offsets
    cdef int goal

    cdef int spread(self, Triangle board, int seat) noexcept nogil
    @cython.locals(pits=int[5])
    cdef void find_images(self, int spread, int stones) noexcept nogil
    cdef void unrank(self, int spread, int stones, int* pits) noexcept nogil
    @cython.locals(pits=int[5])
    cdef void lay(self, Triangle board, int seat, int spread, int stones) noexcept nogil
    @cython.locals(least=cython.longlong)
    cdef long long least_image(self, int own, int rival) noexcept nogil
    cdef long long number_of(self, Triangle board) noexcept nogil
    cdef bint set_up_triangle(self, long long number, Triangle board) noexcept nogil
