cimport cython
from tablier.core cimport keys
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport Evaluation
from tablier.core.guessing cimport Guesser
from tablier.core.rng cimport Rng

cdef int CHANCE, OVER, UNASKED, YES, NO, TRIES, LOST, TABLE_BYTES

cdef enum:
    LONGEST_LINE = 400

@cython.final
cdef class Rulings:
    cdef readonly object caller
    cdef char* table
    cdef int seats, actions, rows
    cdef readonly bint forbids, judges, counts
    cdef bint fixed, troubled

@cython.final
cdef class Overlay(Board):
    cdef readonly Board inner
    cdef readonly Rulings rulings
    cdef public tuple trail
    cdef public int played
    cdef int[LONGEST_LINE] line
    cdef int lined

    cdef void take(self, Overlay other) noexcept nogil
    cdef void adopt(self, Overlay other) noexcept
    cdef void follow(self) noexcept nogil
    cdef char* row(self) noexcept nogil
    cdef bint is_free(self) noexcept nogil
    cdef bint allows(self, int move) noexcept nogil
    cdef int sift(self, Moves moves, int first) noexcept nogil
    cdef bint ask_if_free(self) noexcept
    cdef bint ask_about(self, int move) noexcept
    cdef void ask_for_end(self) noexcept
    cdef void halt(self, error) noexcept

@cython.final
cdef class Borrowed(Evaluation):
    cdef Evaluation inner
    cdef Moves scratch

@cython.final
cdef class BorrowedGuesser(Guesser):
    cdef Guesser inner
    cdef Borrowed lent
