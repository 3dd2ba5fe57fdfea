from tablier.core cimport bits
from tablier.games.trifecta.rules.pieces cimport Pieces

cdef int STRENGTH, SIGHT, BEAR, NO_PIECE, THE_GIGAS, SEATS
cdef int FORMS, LONGEST_BORDER, CONTESTING_FACTIONS
cdef int[6] ARMOR, PRESSURE
cdef bint[226] IVORY
cdef unsigned char[1801][6] BORDER

cpdef int adjacent(Pieces board, int piece) noexcept nogil
cdef bint has_tile_bonus(Pieces board, int piece, int target) noexcept nogil
cpdef bint in_trinity(Pieces board, int piece, int seat) noexcept nogil
cpdef int pressure_from(Pieces board, int piece, int seat, int target) noexcept nogil
cpdef int pressure_on(Pieces board, int target, int seat) noexcept nogil
cpdef bint is_contested(Pieces board, int target) noexcept nogil
cpdef int armor(Pieces board, int target) noexcept nogil
cdef bint falls(Pieces board, int target, int seat) noexcept nogil
cpdef int fallen(Pieces board, int seat) noexcept nogil
