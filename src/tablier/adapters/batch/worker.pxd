cimport cython
from tablier.adapters cimport arrays
from tablier.adapters.batch.lanes cimport Lane, Lanes, numbers
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Features, Moves
from tablier.core.evaluation cimport MAX_SEATS
from tablier.core.guessing cimport Guesser
from tablier.core.rng cimport Rng
from tablier.search.playing.movers cimport Mover

cdef int CHANCE, OVER, MOST_DEALS, NOBODY, FORFEITED
cdef int START, PLAY, REPLY, GO_ON, SHOW, COPY, AT_ONCE, NEXT_STEP

cdef struct Aside:
    int learner, awaited, ending

@cython.final
cdef class Errand:
    cdef readonly Py_ssize_t size
    cdef int kind
    cdef object arrays
    cdef long long* rows
    cdef long long* given
    cdef long long* places
    cdef float* observations
    cdef char* masks
    cdef int* players
    cdef float* rewards
    cdef char* done
    cdef Aside* asides

@cython.final
cdef class Worker:
    cdef readonly bint stalled
    cdef Lanes lanes
    cdef object pay
    cdef tuple movers
    cdef void* by_place[MAX_SEATS]
    cdef Guesser witness
    cdef Moves moves
    cdef Features features
    cdef Rng rng
    cdef int seats, restart
    cdef bint draws_seats, noting

    @cython.locals(at=Py_ssize_t, row=Py_ssize_t, place=Py_ssize_t)
    cdef void do(self, Errand errand, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    cdef inline void visit(self, Errand errand, Board board, Py_ssize_t row, Py_ssize_t at,
                           Py_ssize_t place) noexcept nogil
    cdef inline void play(self, Board board, Py_ssize_t row, int move) noexcept nogil
    cdef void note(self, Board board, Py_ssize_t row, int move) noexcept nogil
    cdef void begin(self, Board board, Py_ssize_t row) noexcept nogil
    cdef void go_on(self, Errand errand, Board board, Py_ssize_t row, Py_ssize_t place) noexcept nogil
    cdef inline int rival(self, Board board, Lane* lane) noexcept nogil
    cdef void report(self, Errand errand, Board board, Py_ssize_t place) noexcept nogil
    cdef void ask_rewards(self, Board board, float* paid) noexcept
    @cython.locals(size=size_t, seat=int)
    cdef inline void show(self, Errand errand, Board board, Py_ssize_t row, Py_ssize_t place) noexcept nogil
    @cython.locals(items=cython.p_int, early=u64)
    cdef inline void list_legal(self, Board board, Py_ssize_t row, char* mask) noexcept nogil
