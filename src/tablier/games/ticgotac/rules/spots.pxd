# header only
# Not every compiler has a 128-bit integer.
from tablier.core cimport bits, keys

cdef struct Spots:
    bits.u64 low, high

cdef inline Spots only(int spot) noexcept nogil:
    cdef bits.u64 upper = spot >> 6
    return Spots((1 - upper) << (spot & 63), upper << (spot & 63))

cdef inline Spots within(Spots spots, bint wide) noexcept nogil:
    return Spots(spots.low, spots.high if wide else 0)

cdef inline Spots single(int spot, bint wide) noexcept nogil:
    return only(spot) if wide else Spots(bits.only(spot), 0)

cdef inline Spots either(Spots one, Spots other) noexcept nogil:
    return Spots(one.low | other.low, one.high | other.high)

cdef inline Spots both(Spots one, Spots other) noexcept nogil:
    return Spots(one.low & other.low, one.high & other.high)

cdef inline Spots without(Spots one, Spots other) noexcept nogil:
    return Spots(one.low & ~other.low, one.high & ~other.high)

cdef inline bint meet(Spots one, Spots other) noexcept nogil:
    return (one.low & other.low | one.high & other.high) != 0

cdef inline bint some(Spots spots) noexcept nogil:
    return (spots.low | spots.high) != 0

cdef inline int count(Spots spots) noexcept nogil:
    return bits.count(spots.low) + (bits.count(spots.high) if spots.high else 0)

cdef inline int lowest(Spots spots) noexcept nogil:
    return bits.lowest(spots.low) if spots.low else 64 + bits.lowest(spots.high)

cdef inline int nth(Spots spots, int place) noexcept nogil:
    if not spots.high:
        return bits.nth(spots.low, place)
    cdef int lower = bits.count(spots.low)
    return bits.nth(spots.low, place) if place < lower else 64 + bits.nth(spots.high, place - lower)

cdef inline bits.u64 mixed(bits.u64 key, Spots spots) noexcept nogil:
    key = keys.mixed(key, spots.low)
    return keys.mixed(key, spots.high) if spots.high else key

# A rank is 11 bits long: `geometry.STRIDE`.
cdef inline Spots beside(Spots spots) noexcept nogil:
    cdef bits.u64 low = spots.low, high = spots.high
    return Spots(
        low << 1 | low >> 1 | low << 11 | low >> 11 | high << 63 | high << 53,
        high << 1 | high >> 1 | high << 11 | high >> 11 | low >> 63 | low >> 53)

cdef inline Spots linked(Spots start, Spots among) noexcept nogil:
    cdef Spots found = both(start, among), ring
    while True:
        # Two rings a round, since the test costs more than a ring when its outcome is random.
        found = either(found, both(beside(found), among))
        ring = without(both(beside(found), among), found)
        if not some(ring):
            return found
        found = either(found, ring)

cdef inline Spots breathless(Spots pieces, Spots empty) noexcept nogil:
    return without(pieces, linked(beside(empty), pieces))
