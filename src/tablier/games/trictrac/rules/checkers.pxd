from tablier.core.board cimport Board

cdef int CHECKERS, TALON, OPPOSING_COIN, OFF, QUARTER, FIRST_QUARTER
cdef int PETIT_JAN, GRAND_JAN, OPPOSING_GRAND_JAN, RETURN_JAN

cdef int marked(int points, int point, bint member) noexcept nogil

cdef class Checkers(Board):
    cdef unsigned char[2][26] counts
    cdef readonly int[2] held, paired, opposed, walled, barred
    cdef public int[2] rolls
    cdef public int first
    cdef readonly bint contre, strict, pile, margot

cpdef void put(Checkers board, int seat, int point, int count) noexcept nogil
cdef void shift(Checkers board, int seat, int start, int end) noexcept nogil
cdef void stack(Checkers board) noexcept nogil
cpdef bint can_fill(Checkers board, int seat, int jan) noexcept nogil
cpdef void guard(Checkers board, int seat) noexcept nogil
cpdef bint has_two(Checkers board, int seat, int one, int other) noexcept nogil
cpdef int lacking(Checkers board, int seat, int jan) noexcept nogil
