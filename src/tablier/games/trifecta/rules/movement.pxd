from tablier.core cimport bits
from tablier.core.board cimport Moves
from tablier.core.rng cimport Rng
from tablier.games.trifecta.rules.pieces cimport Pieces

cdef int ASPECTS, SWIFTNESS, GIGAS, NO_PIECE, THE_GIGAS, NOBODY, EVERY_SEAT
cdef int SLOTS, FIRST_ASPECT_SLOT, CONQUEST_SLOT, NO_MOVE, TICKETS, MOST_DRAWS
cdef int FORMS, KEEP, GATE, NEAR, OFF_BOARD
cdef int[6] FIRST_WAY, LAST_WAY
# Cython fills two tables with the same type and number of rows through one buffer, and overruns it.
cdef unsigned char[225][9] BETWEEN
cdef unsigned char[1801][3] COVERED
cdef short[1801][25] LANDINGS
cdef short[3][1801] GROUND

cpdef int lead_tile(Pieces board, int piece) noexcept nogil
cpdef bint is_occupied(Pieces board, int piece, int landing) noexcept nogil
cpdef bint is_blocked(Pieces board, int piece, int way) noexcept nogil
cdef int prizes(Pieces board, int seat) noexcept nogil
cdef int barred_ground(Pieces board) noexcept nogil
cdef int go(Pieces board, int piece, int way, int barred) noexcept nogil
cdef int change_aspect(Pieces board, int fowl, int aspect) noexcept nogil
cpdef int keep_in_reach(Pieces board, int piece, int seat) noexcept nogil
cdef int conquer(Pieces board, int piece) noexcept nogil
cdef void offer(Moves moves, int move) noexcept nogil
cdef void legal(Pieces board, Moves moves) noexcept nogil
cdef int draw_move(Pieces board, Rng rng) noexcept nogil
cdef int move_for_ticket(Pieces board, int piece, int ticket, int barred) noexcept nogil
