cimport cython
from tablier.core.board cimport Board
from tablier.core.evaluation cimport Evaluation
from tablier.search.parts.clock cimport Clock
from tablier.search.parts.stack cimport Frame
from tablier.search.endgames.tables cimport Tables
from tablier.search.parts.transpositions cimport Transpositions

cdef enum:
    LONGEST_LINE = 6
    KILLERS = 4
    DEEPEST = 64

cdef struct Line:
    int[LONGEST_LINE] moves
    int length

cdef struct Node:
    Line line
    float cost
    int height, deferred, count, room
    Node* children

cdef int OVER, UNKNOWN, HORIZON, FAILS, PROMISING, PLAIN, ALL
cdef float HOPELESS, ATTACK, DEFENCE, BY_PLY, FIRST_COST, PATIENCE

cdef Node leaf(Line line, float cost) noexcept nogil
cdef void release(Node* node) noexcept nogil
cdef void adopt(Node* node, Node child) noexcept nogil
@cython.locals(cost=float, total=float)
cdef void add_up(Node* node, bint attacking) noexcept nogil

@cython.final
cdef class BestFirst:
    cdef Frame root
    cdef Evaluation evaluation
    cdef Transpositions table
    cdef Tables tables
    cdef Clock clock
    cdef int attacker
    cdef readonly int first_move
    cdef Line line
    cdef Line[KILLERS] killers
    cdef Line[DEEPEST] lately

    @cython.locals(top=Node)
    cpdef bint force(self, Board board, Clock clock)
    @cython.locals(attacking=bint, within=float, second=float)
    cdef void search(self, Frame frame, Node* node, float limit) noexcept nogil
    cdef void expand_attack(self, Frame frame, Node* node) noexcept nogil
    @cython.locals(child=Node)
    cdef void defer(self, Node* node, int kind, float cost) noexcept nogil
    cdef void list_turns(self, Frame frame, Node* node, int length, int kind) noexcept nogil
    cdef bint goes_on(self, Frame frame, int place, int length) noexcept nogil
    @cython.locals(child=Node)
    cdef void add_turn(self, Frame frame, Node* node, bint attacking) noexcept nogil
    @cython.locals(scale=float)
    cdef void guess(self, Frame frame, Node* node) noexcept nogil
    cdef int outcome(self, Board board) noexcept nogil
    cdef int by_killer(self, Frame frame) noexcept nogil
    @cython.locals(legal=bint)
    cdef bint follows(self, Frame frame, Line* line) noexcept nogil
    cdef int by_listed(self, Frame frame, int length) noexcept nogil
    cdef void promote(self, Line line, int place) noexcept nogil
