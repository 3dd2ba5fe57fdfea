cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Features, Moves
from tablier.core.rng cimport Rng

cdef int CHANCE, OVER

cdef struct Lane:
    void* board
    u64 luck, whim
    int learner

cdef struct Arrays:
    float* observations
    char* masks
    int* players
    float* rewards
    char* done

cpdef double reward(int seat, int winners, int seats) noexcept nogil
cdef char* memory(array, size_t size) except NULL
cpdef void observe(Board board, int seat, array)

@cython.final
cdef class Lanes:
    cdef readonly Py_ssize_t first, count
    cdef readonly bint stalled
    cdef list boards
    cdef object pay
    cdef Board opening
    cdef Moves moves
    cdef Features features
    cdef Rng rng
    cdef Lane* lanes
    cdef u64* legal
    cdef int seats, actions, words, most_deals

    @cython.locals(end=size_t)
    cdef Arrays arrays_of(self, step) except *
    @cython.locals(taken=cython.longlong, at=Py_ssize_t)
    cpdef Py_ssize_t refused(self, actions) except -2
    @cython.locals(at=Py_ssize_t)
    cpdef void deal_all(self)
    @cython.locals(at=Py_ssize_t)
    cpdef void show_all(self, step)
    @cython.locals(at=Py_ssize_t)
    cpdef void play_all(self, actions, step)
    @cython.locals(at=Py_ssize_t)
    cpdef void draw_all(self, actions)
    cpdef void put(self, Py_ssize_t at, Board board)
    cdef void play(self, Board board, Py_ssize_t at, int action, Arrays* arrays) noexcept nogil
    cdef void ask_rewards(self, Board board, float* paid) noexcept
    cdef void deal(self, Board board, int learner) noexcept nogil
    cdef void play_on(self, Board board, int learner) noexcept nogil
    @cython.locals(row=size_t, size=size_t, items=cython.p_int, early=u64)
    cdef void show(self, Board board, Py_ssize_t at, Arrays* arrays) noexcept nogil
    @cython.locals(total=int, place=int, word=int)
    cdef int draw(self, Py_ssize_t at) noexcept nogil
