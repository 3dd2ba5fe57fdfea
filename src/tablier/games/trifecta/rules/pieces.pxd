from tablier.core.board cimport Board

cdef class Pieces(Board):
    cdef unsigned char[226] occupants
    cdef readonly short[25] footprints, kinds
    cdef readonly int[3] factions
    cdef readonly int size, passing, surround, quiet_limit
    cdef readonly bint storm_on_arrival
    cdef readonly int living, commander, conqueror
    cdef public int committed, turn, quiet
