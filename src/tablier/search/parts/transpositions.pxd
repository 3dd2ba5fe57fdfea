cimport cython
from tablier.core.bits cimport u64

cdef struct Slot:
    u64 check, data

@cython.final
cdef class Transpositions:
    cdef Slot* slots
    cdef u64 mask

    # Threads share the table without a lock. A slot holds its key mixed with its data, so one
    # that two threads have written at once matches no key.
    cdef inline u64 find(self, u64 key) noexcept nogil:
        cdef Slot* pair = self.slots + (key & self.mask)
        cdef u64 first = pair[0].data, second = pair[1].data
        if pair[0].check ^ first == key:
            return first
        return second if pair[1].check ^ second == key else 0

    # Of each two slots, the first keeps the costliest result and the second the latest.
    cdef inline void keep(self, u64 key, u64 data) noexcept nogil:
        cdef Slot* slot = self.slots + (key & self.mask)
        if slot.check ^ slot.data != key and slot.data >> 56 > data >> 56:
            slot += 1
        slot.check, slot.data = key ^ data, data
