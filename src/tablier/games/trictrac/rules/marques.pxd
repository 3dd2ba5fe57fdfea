cdef int GRANDE_HOLES, CONSOLATION, QUEUE_STAKE, PARI, QUEUE_DES_PARIS

cpdef int multiplier(int holes, bint pavillon) noexcept nogil
cpdef int consolation(int refaits) noexcept nogil
cpdef int price(int holes, int other, bint pavillon, int refaits) noexcept nogil
cpdef int queue(int balance, int lost, int other_lost) noexcept nogil
cpdef int paris(int lost, int quota) noexcept nogil
cpdef int total(int balance, int lost, int other_lost, int quota, bint queued) noexcept nogil
