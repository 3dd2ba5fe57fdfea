from tablier.core cimport bits
from tablier.core.board cimport Features
from tablier.games.trifecta.rules cimport pressure
from tablier.games.trifecta.rules.board cimport Chamber

cdef int SEATS, SLOTS, SIGHT, BEAST, BEAR, GIGAS, THE_GIGAS
cdef int SIZES, MARGINS, QUIET, FIRST_PLANE, PLANES
cdef int[1801][3] COVERED
cdef unsigned char[3][3][225] TURNED

cdef void describe(Chamber board, int seat, Features features) noexcept nogil
cdef void show(Chamber board, int piece, int seat, int plane, Features features) noexcept nogil
cdef void show_danger(Chamber board, int piece, int seat, int later, Features features) noexcept nogil
