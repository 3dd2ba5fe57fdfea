cimport cython
from tablier.core.board cimport MAX_MOVES, Board, Moves

@cython.final
cdef class Frame:
    cdef Board board
    cdef Moves moves
    cdef Frame deeper
    cdef int[MAX_MOVES] merits
    cdef int[2] killers
    cdef int ply

    cdef void deepen(self) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef int pick(self, int place) noexcept nogil

    cdef inline void play(self, int move) noexcept nogil:
        if self.deeper is None:
            self.deepen()
        self.deeper.board.load(self.board)
        self.deeper.board.apply(move)
