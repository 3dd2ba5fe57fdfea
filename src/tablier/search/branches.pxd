cimport cython
from tablier.core.bits cimport u64
from tablier.core.board cimport Board

cpdef u64 image_key(Board board)
@cython.locals(after=Board)
cpdef list branches(Board board)
