cimport cython
from tablier.core cimport bits, keys
from tablier.core.board cimport Board, Features, Moves
from tablier.core.rng cimport Rng
from tablier.games.trifecta.rules cimport movement, pressure
from tablier.games.trifecta.rules.pieces cimport Pieces

cdef int SEATS, NOBODY, BEAST, BEAR, FORMS, PLANES_A_SEAT
cdef int NO_PIECE, PIECES_APART, BEAST_PLACE, BEAR_PLACE, THE_GIGAS
cdef int SLOTS, FIRST_ASPECT_SLOT, CONQUEST_SLOT
cdef int HORIZON, KEEP_TAKEN, LAST_STANDING, QUIET_LIMIT
cdef int[8] KIND_OF_FORM
cdef int[3][3] KEEPS
cdef bint[226] IVORY
cdef unsigned char[1801][3] COVERED
cdef short[225][9] FOWL_LANDINGS

@cython.final
cdef class Chamber(Pieces):
    cpdef int piece_on(self, int tile) noexcept nogil
    cpdef int owner(self, int piece) noexcept nogil
    cpdef int actor(self, int move) noexcept nogil
    cpdef int landing(self, int move) noexcept nogil
    cpdef void act(self, int move) noexcept nogil
    cdef void press(self) noexcept nogil
    cdef void capture(self, int piece) noexcept nogil
    cpdef void command(self, int seat) noexcept nogil
    cdef void end_turn(self) noexcept nogil
    cpdef void begin_turn(self) noexcept nogil
    cpdef void place(self, int piece, int kind, int footprint) noexcept nogil
    cdef void cover(self, int footprint, int piece) noexcept nogil
    cdef void show(self, int piece, int plane_start, Features features) noexcept nogil
