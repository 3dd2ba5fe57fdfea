cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Board
from tablier.core.guessing cimport NOTES
from tablier.core.rng cimport Rng
from tablier.adapters cimport arrays

cdef int OVER

cdef struct Lane:
    void* board
    u64 luck, whim
    int learner
    short unplayed, forfeited
    u64[NOTES] notes

cdef long long* numbers(array) except? NULL

@cython.final
cdef class Lanes:
    cdef readonly Py_ssize_t count
    cdef public list logs
    cdef public Board opening
    cdef list boards
    cdef Lane* lanes
    cdef u64* legal
    cdef long long* visits
    cdef long long visit
    cdef int actions, words

    @cython.locals(at=Py_ssize_t, row=cython.longlong, size=Py_ssize_t)
    cpdef Py_ssize_t misnamed(self, rows, bint once) except -2
    @cython.locals(at=Py_ssize_t, size=Py_ssize_t)
    cpdef bint overlaps(self, sources) except -1
    @cython.locals(at=Py_ssize_t, row=Py_ssize_t, size=Py_ssize_t)
    cpdef Py_ssize_t refused(self, actions, rows) except -2
    @cython.locals(at=Py_ssize_t, size=Py_ssize_t, rng=Rng)
    cpdef void draw(self, actions, rows) except *
    @cython.locals(at=Py_ssize_t, size=Py_ssize_t, rng=Rng, board=Board)
    cpdef void redeal(self, rows, seeds) except *
    cpdef void take(self, Py_ssize_t row, Lanes other, Py_ssize_t source) noexcept nogil
    cpdef void put(self, Py_ssize_t row, Board board) except *
    @cython.locals(total=int, place=int, word=int)
    cdef int drawn(self, Py_ssize_t row, Rng rng) noexcept nogil

    cdef inline bint allows(self, Py_ssize_t row, long long action) noexcept nogil:
        if <u64>action >= <u64>self.actions:
            return False
        return self.legal[row * self.words + (action >> 6)] >> (action & 63) & 1
