cimport cython
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.core.rng cimport Rng

cdef int CHANCE, OVER

@cython.final
cdef class FileNode:
    cdef readonly bytes data
    cdef readonly int player, winners, ending
    cdef public dict moves, weights, children
    cdef public tuple strengths
    cdef public u64 digest

@cython.final
cdef class PlainBoard(Board):
    cdef readonly FileNode node
    cdef readonly object caller
    cdef readonly tuple trail, sides
    cdef dict errors
    cdef int length, streak

    cdef bint is_halted(self)
    cdef dict listed(self)
    cdef void halt(self, error) noexcept
    cdef void become(self, FileNode node) noexcept
    cdef void take_sides(self) noexcept
    cdef void take(self, PlainBoard other) noexcept
    cdef void list_moves(self, Moves moves) noexcept
    cdef void step(self, int move) noexcept
    cdef void look(self, int seat, Features features) noexcept
    cdef int weigh(self, int outcome) noexcept
    cdef void imagine(self, int seat, u64 seed) noexcept
    cdef u64 digest(self) noexcept

@cython.final
cdef class PlainEvaluation(Evaluation):
    cdef float scale

    cdef void ask(self, PlainBoard board) noexcept

@cython.final
cdef class PayoffEvaluation(Evaluation):
    cdef object worths, shape
    cdef tuple members

    cdef void ask(self, PlainBoard board) noexcept
