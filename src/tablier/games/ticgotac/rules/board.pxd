cimport cython
from tablier.core.board cimport Board, Features, Moves
from tablier.core cimport keys
from tablier.core.rng cimport Rng
from tablier.games.ticgotac.rules cimport spots
from tablier.games.ticgotac.rules.spots cimport Spots

cdef int STRIDE, GRID_CELLS, PEG, BLOCK, EMPTY, NO_CELL, TRIES
cdef int ALLOWED, CENTRE_FIRST, SUICIDE, UNDOABLE, LINE, MOST_CAPTURES, NO_LINE
cdef Spots[10] FILES, RANKS
cdef unsigned char[10][100] SPOTS
cdef int[128] FILE, RANK
cdef unsigned long long[512] PIECE_KEYS

cpdef int piece(int seat, int kind) noexcept nogil

@cython.final
cdef class Grid(Board):
    cdef Spots[2][2] pieces, diagonals
    cdef Spots[2] empty, kinds
    cdef public int[2][2] hands
    cdef public int[2] captures
    cdef readonly int[2] sides, supplies
    cdef public int barred
    cdef readonly int peg_spots, lattice
    cdef readonly bint paths, tiebreak, wide

    cpdef int cell(self, int kind, int file, int rank) noexcept nogil
    cdef int action(self, int kind, int spot) noexcept nogil
    cpdef int kind_of(self, int action) noexcept nogil
    cpdef int cell_of(self, int action) noexcept nogil
    cpdef int at(self, int cell) noexcept nogil
    cdef Spots alike(self, int seat, int kind) noexcept nogil
    cdef inline Spots held(self, int grid, int seat, bint wide) noexcept nogil
    cdef inline Spots vacant(self, int grid, bint wide) noexcept nogil
    cdef inline int kinds_for(self, int seat, int grid, bint wide) noexcept nogil
    cdef inline void list_moves(self, Moves moves, bint wide) noexcept nogil
    cdef inline int try_spots(self, Rng rng, bint wide) noexcept nogil
    cdef inline void play(self, int move, bint wide) noexcept nogil
    cdef inline void capture(self, int seat, int grid, Spots taken, bint wide) noexcept nogil
    cpdef void put(self, int cell, int seat, int kind) noexcept nogil
    cdef inline void place(self, int grid, Spots placed, int seat, int kind, bint wide) noexcept nogil
    cpdef bint has_surrounded(self, int seat) noexcept nogil
    cpdef bint reaches(self, int cell, int other) noexcept nogil
    cpdef int prohibition(self, int seat, int cell) noexcept nogil
    cdef inline int ban(self, int seat, int grid, int spot, bint wide) noexcept nogil
    cpdef bint can_move(self, int seat) noexcept nogil
    cdef inline bint has_move(self, int seat, bint wide) noexcept nogil
    cpdef bint completes_line(self, int seat, int kind, int cell) noexcept nogil
    cdef inline bint lines_up(self, int seat, int kind, int spot, bint wide) noexcept nogil
    cdef bint joins_sides(self, Spots chain, int side) noexcept nogil
    cpdef void end_without_line(self) noexcept nogil
    @cython.locals(sums=cython.ulonglong[8])
    cdef unsigned long long least_sum(self, int swap) noexcept nogil
    cdef int counts(self, int swap) noexcept nogil
