from tablier.core.bits cimport u64
from tablier.core.board cimport Board

cdef class CardTable(Board):
    cdef public u64[2] stocks, hands, loads, melds, discards, shown_melds
    cdef readonly u64[2] laid
    cdef readonly u64[5] buried
    cdef public u64 seen, exposed
    cdef readonly short[5] tops
    cdef public short[5] shown_tops
    cdef public int phase, last
    cdef readonly int filled, round, leader, rounds
    cdef readonly bint flip_first, discards_up
