cimport cython
from tablier.core cimport bits
from tablier.games.trifecta.rules.board cimport Chamber

cdef int SEATS, THE_GIGAS, FORMS, SPAN, FULL_LEAD, GIGAS_STEP
cdef int[3][3] GATES

cdef int force(Chamber board, int seat) noexcept nogil
@cython.locals(whole=int, left=int, gone=int, come=int, best=int, ended=int)
cdef float progress(Chamber board, int seat, const unsigned char* links) noexcept nogil
