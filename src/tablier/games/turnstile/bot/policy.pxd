cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.core.rng cimport Rng
from tablier.games.turnstile.rules cimport board, ranking
from tablier.games.turnstile.bot cimport melds
from tablier.games.turnstile.rules.board cimport Turnstile
from tablier.games.turnstile.bot.policy_score cimport Terms

# Compilers do not keep such sums in vector registers unless they are told to.
cdef extern from * nogil:
    """
    #include <string.h>
    enum { TABLIER_HIDDEN = 64 };
    #if defined(__GNUC__)
    typedef unsigned short tablier_units __attribute__((vector_size(16), aligned(2), may_alias));
    #else
    typedef unsigned short tablier_units;
    #endif

    static inline void tablier_add_rows(
            short *sums, const short *start, const short *rows, const int *terms, int count) {
        enum { PARTS = TABLIER_HIDDEN * sizeof(short) / sizeof(tablier_units) };
        tablier_units parts[PARTS];
        for (int n = 0; n < PARTS; n++) parts[n] = ((const tablier_units *)start)[n];
        for (int i = 0; i < count; i++)
            for (int n = 0; n < PARTS; n++)
                parts[n] += ((const tablier_units *)(rows + TABLIER_HIDDEN * terms[i]))[n];
        for (int n = 0; n < PARTS; n++) ((tablier_units *)sums)[n] = parts[n];
    }
    """
    void add_rows "tablier_add_rows" (short* sums, const short* start, const short* rows,
                                      const int* terms, int count)

cdef enum:
    HIDDEN = 64
    MOST_OPTIONS = 24

cdef int FIRST_MELD, FIRST_DISCARD, FIRST_SWAP, FIRST_COVER, ACTIONS, FULL_MELD, FULL_LOAD, SLOTS
cdef int TURNS, CHANCE, LOAD, MELD, PLAY, TICKETS, COUNT
cdef float TEMPER, RARE, OUTPUT_SCALE

cdef float result(Turnstile table, int seat, int move) noexcept nogil

@cython.final
cdef class Policy:
    cdef object memory
    cdef const short* rows
    cdef short[HIDDEN] shared, sums, zeros
    cdef Terms terms
    cdef Turnstile ahead
    cdef int listed
    cdef int[MOST_OPTIONS] options
    cdef float[MOST_OPTIONS] merits, shares
    cdef short* noting
    cdef int[MOST_OPTIONS] sizes

    cpdef int choose(self, Turnstile table, Rng rng) noexcept nogil
    cdef float outlook(self, Turnstile table) noexcept nogil
    @cython.locals(options=int[MOST_OPTIONS], shares=cython.float[MOST_OPTIONS], total=float, weight=float)
    cdef float expected(self, Turnstile table, int seat) noexcept nogil
    cdef void weigh(self, Turnstile table) noexcept nogil
    @cython.locals(best=float, total=float)
    cdef void mix(self, float temper, float whim) noexcept nogil
    cdef int draw(self, float total, Rng rng) noexcept nogil
    cdef void begin(self, Turnstile table, int seat, int moment, int stage) noexcept nogil
    @cython.locals(output=int, unit=int, active=cython.short)
    cdef void offer(self, int option) noexcept nogil
    @cython.locals(plan=u64, left=u64)
    cdef void weigh_loads(self, Turnstile table, int seat, u64 hand, u64 loaded) noexcept nogil
    @cython.locals(cards=u64, meld=u64)
    cdef void weigh_melds(self, Turnstile table, int seat, u64 hand, u64 begun, u64 loaded) noexcept nogil
    @cython.locals(tops=u64, left=u64, rest=u64, covered=u64, leaving=u64)
    cdef void weigh_plays(self, Turnstile table, int seat, u64 hand, u64 meld, int turn) noexcept nogil
    @cython.locals(seed=u64)
    cdef float outcome(self, Turnstile table, Turnstile end, int option, Policy rival, Rng luck) noexcept nogil
