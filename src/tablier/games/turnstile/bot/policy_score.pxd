cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.games.turnstile.rules cimport ranking, secrets
from tablier.games.turnstile.rules.board cimport Turnstile

cdef u64 CLUBS, RED
cdef int RANKS, RISKS, ROLES
cdef int LOAD_RANK, LOAD_ALIKE, LOAD_RISK, LOAD_ROLE, LOAD_PLACE, LOAD_SUITED, LOAD_FLUSHING
cdef int LOAD_COLOUR, PAIR_RANK, PAIR_ALIKE, CARD_RANK, CARD_ALIKE, CARD_RISK, MELD_SUITED
cdef int MELD_RUN, MELD_REST, MELD_COLOURS, CATEGORIES, MATCHING, DECIDING, MELD_RANK, SUITED
cdef int REST_MATCHING, REST_ON_BOARD, REST_PAIRED, REST_RANK, REST_SUITED, REST_RUN, SWAP
cdef int COVER, COVERED_RISK, COVERED_HEIGHT, COVER_RISK

cdef u64 alike(u64 cards) noexcept nogil
cdef int matches(int card, u64 cards) noexcept nogil
cdef int suited(int card, u64 cards) noexcept nogil
cdef int is_paired(u64 cards) noexcept nogil
@cython.locals(ranks=u64)
cdef int run(u64 meld, u64 cards) noexcept nogil

@cython.final
cdef class Scales:
    cdef float[640] weights
    cdef float merit
    cdef int[32] noted
    cdef int count
    cdef u64 known, strangers

    cdef void count_cards(self, Turnstile table) noexcept nogil
    cdef void add(self, int term) noexcept nogil
    @cython.locals(rank=u64)
    cdef int risk(self, int card) noexcept nogil
    @cython.locals(rest=u64)
    cdef void load(self, int card, u64 plan, u64 hand, u64 loaded) noexcept nogil
    cdef void meld(self, u64 meld, u64 rest, u64 shown) noexcept nogil
    cdef void meld_card(self, int card, u64 rest, u64 shown) noexcept nogil
    cdef void swap(self, int stage) noexcept nogil
    cdef void cover(self, int stage, int card, int covered, int whose) noexcept nogil
    cdef int play(self, int stage, u64 meld, u64 tops, u64 rest) noexcept nogil
    @cython.locals(own=u64)
    cdef void rest(self, int stage, u64 meld, u64 tops, u64 rest) noexcept nogil
