cimport cython
from tablier.core.bits cimport u64

@cython.final
cdef class Rng:
    # The margins keep two threads' generators out of one cache line.
    cdef char[64] margin_before
    cdef u64 state
    cdef char[64] margin_after

    cdef inline u64 word(self) noexcept nogil:
        self.state += 0x9E3779B97F4A7C15ULL
        cdef u64 mixed = (self.state ^ self.state >> 30) * 0xBF58476D1CE4E5B9ULL
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL
        return mixed ^ mixed >> 31

    cdef inline int below(self, int limit) noexcept nogil:
        return <int>((self.word() >> 32) * <u64>limit >> 32)
