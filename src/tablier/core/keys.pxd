# header only
from tablier.core.bits cimport u64

cdef inline u64 mixed(u64 key, u64 word) noexcept nogil:
    key = (key ^ word) * 0x9E3779B97F4A7C15ULL
    key = (key ^ key >> 32) * 0xBF58476D1CE4E5B9ULL
    return key ^ key >> 29
