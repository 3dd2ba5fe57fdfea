cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.search.parts.clock cimport Clock
from tablier.search.parts.stack cimport Frame
from tablier.search.parts.ordering cimport KILLER, Ordering
from tablier.search.endgames.tables cimport Tables
from tablier.search.parts.transpositions cimport Transpositions

cdef int OVER, UNIT, WIN, PROVED, FEARED, SUREST, EXTENSION, TABLED, UNKNOWN
cdef int SHALLOW, LOWER, UPPER, NO_MOVE, REMEMBERED, PRIORITY

cdef u64 packed(u64 depth, u64 bounds, u64 move, int score) noexcept nogil
cdef int from_root(int score, int ply) noexcept nogil

@cython.final
cdef class AlphaBeta:
    cdef Frame root
    cdef Evaluation evaluation
    cdef Transpositions table
    cdef Tables tables
    cdef Clock clock
    cdef Ordering history
    cdef int seat, seats, actions
    cdef bint best_reply
    cdef public bint graded
    cdef public int margin

    cdef void restart(self, Board board) noexcept nogil
    cpdef int value(self, int move, int depth, int alpha, int beta)
    cdef int follow(self, Frame frame, int choice, int depth, int alpha, int beta) noexcept nogil
    @cython.locals(remembered=int, best_choice=int, reach=int, best=int, score=int, bounds=int)
    cdef int search(self, Frame frame, int depth, int alpha, int beta) noexcept nogil
    cdef int extend(self, Frame frame, int depth, int alpha, int beta) noexcept nogil
    cdef bint is_calm(self, Board board) noexcept nogil
    cdef bint list_choices(self, Frame frame, bint forcing) noexcept nogil
    cdef bint list_moves(self, Frame frame, Board board, bint forcing) noexcept nogil
    cdef int judged(self, Board board) noexcept nogil
    cdef int tabled(self, Board board) noexcept nogil
    cdef int result(self, Board board, int ply) noexcept nogil
