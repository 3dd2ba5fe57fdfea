cimport cython
from tablier.core cimport bits
from tablier.core.board cimport MAX_MOVES, Board, Moves
from tablier.core.evaluation cimport MAX_SEATS, Evaluation
from tablier.core.rng cimport Rng

cdef int CHANCE, OVER, ROOT, NONE, NOBODY
cdef float UNTRIED, DOUBT

cdef struct CNode:
    int move, seat, parent, child, sibling
    float mean, spread, offered
    double visits, total

@cython.final
cdef class Tree:
    cdef Board root, board
    cdef list neighbours
    cdef Moves moves
    cdef Rng rng
    cdef Evaluation payoff
    cdef float boldness
    cdef double mean, squares
    cdef CNode* nodes
    cdef char* unmatched
    cdef int seats, viewer, used, allocated, capacity

    cdef void restart(self, Board board, bits.u64 seed) noexcept nogil
    cpdef void grow(self, long long simulations)
    cpdef dict results(self)
    cdef void simulate(self) noexcept nogil
    cdef int descend(self) noexcept nogil
    cdef int follow_chance(self, int at) noexcept nogil
    cdef int select(self, int at) noexcept nogil
    cdef int select_among_offered(self, int at) noexcept nogil
    cdef bint expand(self, int at) noexcept nogil
    cdef void back_up(self, int at) noexcept nogil
    @cython.locals(worths=cython.float[MAX_SEATS])
    cdef void back_up_worths(self, int at) noexcept nogil
    cdef bint make_room(self, int count) noexcept nogil
    cdef int add_child(self, int parent, int move) noexcept nogil
