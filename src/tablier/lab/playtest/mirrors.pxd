from tablier.core.board cimport Board

cpdef unsigned long long symmetric_key(Board board)
