cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.games.trifecta.bot cimport features as inputs, march
from tablier.games.trifecta.rules cimport movement, pressure
from tablier.games.trifecta.rules.board cimport Chamber

cdef int SEATS, NOBODY, STRENGTH, SIGHT, BEAR, GIGAS, THE_GIGAS, NO_PIECE
cdef int SLOTS, FIRST_ASPECT_SLOT, CONQUEST_SLOT, FORMS, NOWHERE, NEAR, LONGEST_BORDER
cdef int GUARDING, MOST_GUARDS, FAR, SPAN, CONQUEST
cdef int WAIT, OUT, HAS, COMMANDS, GIGAS_PRESSED, GIGAS_CROWDED, PRESSES_GIGAS, NEARS_GIGAS
cdef int CAN_TAKE_KEEP, ATTACKS, GUARDS, GATE_HELD, COMMITTED, ON_OWN_COLOUR, TOUCHING
cdef int[6] ARMOR, PRESSURE, WORTH
cdef int[3][3] GATES
cdef bint[226] IVORY
cdef unsigned char[1801][6] BORDER
cdef int[1801][3] COVERED
cdef short[3][1801] GROUND

cdef int threatened_keep(Chamber board, int seat) noexcept nogil

@cython.final
cdef class TrifectaEvaluation(Evaluation):
    cdef bytes distances, spacing
    cdef const unsigned char* to_gates
    cdef const unsigned char* links
    cdef float urge
    cdef int[24] away
    cdef int[3] guards, crowds, pressures

    cdef void survey(self, Chamber board) noexcept nogil
    cdef int links_to_gigas(self, Chamber board, int piece) noexcept nogil
    cdef void rate_faction(self, Chamber board, int seat) noexcept nogil
    cdef void rate_gigas(self, Chamber board, int seat, int wait) noexcept nogil
    @cython.locals(nearest=int[4])
    cdef void rate_attack(self, Chamber board, int seat, int rival) noexcept nogil
    @cython.locals(changes=bint)
    cdef int prize(self, Chamber board, int move) noexcept nogil
    cdef bint list_forcing(self, Chamber board, Moves moves) noexcept nogil
