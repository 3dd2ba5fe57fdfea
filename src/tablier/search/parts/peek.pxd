cimport cython
from tablier.core.bits cimport u64
from tablier.core.board cimport Board
from tablier.core.evaluation cimport Evaluation

cpdef bint is_settled(Evaluation evaluation, Board board)
cpdef u64 symmetric_key(Board board)
cpdef u64 image_key(Board board)
@cython.locals(after=Board)
cpdef list branches(Board board)
