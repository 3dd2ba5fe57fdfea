# header only
ctypedef unsigned long long u64

cdef extern from * nogil:
    """
    /* The first x86-64 processors lack POPCNT, so it is chosen at run time. The branch is always
       foreseen, and this loop is so small that it hinders no inlining. */
    static __inline int tablier_count_singly(unsigned long long cells) {
        int count = 0;
        for (; cells; cells &= cells - 1) count++;
        return count;
    }

    #if defined(_MSC_VER)
    #include <intrin.h>
    #if defined(_M_ARM64)
    #define tablier_count(cells) ((int)_CountOneBits64(cells))
    #else
    #include <isa_availability.h>
    extern int __isa_available;
    static __inline int tablier_count(unsigned long long cells) {
        if (__isa_available < __ISA_AVAILABLE_SSE42) return tablier_count_singly(cells);
        return (int)__popcnt64(cells);
    }
    #endif
    static __inline int tablier_lowest(unsigned long long cells) {
        unsigned long cell; _BitScanForward64(&cell, cells); return (int)cell;
    }
    static __inline int tablier_highest(unsigned long long cells) {
        unsigned long cell; _BitScanReverse64(&cell, cells); return (int)cell;
    }
    #else
    #if defined(__x86_64__) && !defined(__POPCNT__)
    static __inline int tablier_count(unsigned long long cells) {
        if (__builtin_expect(!__builtin_cpu_supports("popcnt"), 0)) return tablier_count_singly(cells);
        /* Volatile, or the compiler might move it above the test. */
        __asm__ __volatile__("popcnt %0, %0" : "+r"(cells) : : "cc");
        return (int)cells;
    }
    #else
    #define tablier_count(cells) __builtin_popcountll(cells)
    #endif
    #define tablier_lowest(cells) __builtin_ctzll(cells)
    #define tablier_highest(cells) (63 - __builtin_clzll(cells))
    #endif
    """
    int count "tablier_count" (u64 cells)
    int lowest "tablier_lowest" (u64 cells)
    int highest "tablier_highest" (u64 cells)

cdef inline u64 only(int cell) noexcept nogil:
    return 1ULL << cell

# For each byte, how many cells the set has in that byte and the lower ones.
cdef inline u64 _running_counts(u64 cells) noexcept nogil:
    cells -= cells >> 1 & 0x5555555555555555ULL
    cells = (cells & 0x3333333333333333ULL) + (cells >> 2 & 0x3333333333333333ULL)
    return (cells + (cells >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL

# How many of eight running counts are at most `place`.
cdef inline int _bytes_within(u64 counts, u64 place) noexcept nogil:
    return count((place * 0x0101010101010101ULL | 0x8080808080808080ULL) - counts
                 & 0x8080808080808080ULL)

# Finds the byte, then the bit, with no branch: a random `place` would defeat branch prediction.
cdef inline int nth(u64 cells, int place) noexcept nogil:
    cdef u64 counts = _running_counts(cells)
    cdef int start = 8 * _bytes_within(counts, place)
    cdef u64 spread = (cells >> start & 0xFF) * 0x0101010101010101ULL & 0x8040201008040201ULL
    cdef u64 flags = (spread + 0x7F7F7F7F7F7F7F7FULL) >> 7 & 0x0101010101010101ULL
    return start + _bytes_within(
        flags * 0x0101010101010101ULL, place - (counts << 8 >> start & 0xFF))
