cimport cython
from tablier.core cimport bits
from tablier.core.board cimport Board, Features, Moves

cdef enum:
    MAX_SEATS = 8
    MAX_TERMS = 512

@cython.final
cdef class Tally:
    cdef float[MAX_TERMS] weights
    cdef float* amounts
    cdef float total

    cdef inline void add(self, int term, float amount) noexcept nogil:
        self.total += self.weights[term] * amount
        if self.amounts:
            self.amounts[term] += amount

cdef class Refiner:
    cdef void refine(self, Evaluation evaluation, Board board) noexcept nogil

cdef class Evaluation:
    cdef public Refiner refiner
    cdef Tally tally
    cdef float[MAX_SEATS] strengths
    cdef float* noting[MAX_SEATS]
    cdef readonly int seats, size

    cdef void rate(self, Board board, int seat) noexcept nogil
    cdef bint settled(self, Board board) noexcept nogil
    cdef void candidates(self, Board board, Moves moves) noexcept nogil
    cdef int priority(self, Board board, int move) noexcept nogil
    cdef bint forcing(self, Board board, Moves moves) noexcept nogil
    cdef int soonest(self, Board board, int seat) noexcept nogil
    cdef bint give_turn(self, Board board, int seat) noexcept nogil
    cdef int viewpoint(self, Board board) noexcept nogil
    cdef void describe(self, Board board, int seat, Features features) noexcept nogil
    cdef void judge(self, Board board) noexcept nogil
    cdef void assess(self, Board board) noexcept nogil
    cdef float odds(self, Board board, int seat) noexcept nogil
    cdef void share_out(self, Board board, float* chances) noexcept nogil
