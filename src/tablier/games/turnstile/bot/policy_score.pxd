cimport cython
from tablier.core cimport bits
from tablier.core.bits cimport u64
from tablier.games.turnstile.rules cimport ranking, secrets
from tablier.games.turnstile.rules.board cimport Turnstile

cdef u64 CLUBS, RED
cdef float USUAL_HIDDEN
cdef int RANKS, RISKS, ROLES, HEIGHTS, SIGNS, STAGES, MOMENT, LEADING, RIVAL_HIDDEN, RIVAL_COVERS
cdef int RIVAL_RISK, KEPT_HEIGHT, KEPT_RISK, KEPT_SUIT, TOP_SIGN, TOP_BEATEN, TOP_RANK, TOP_SUIT
cdef int TOP_RUN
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

@cython.locals(loaded=u64)
cdef u64 bottoms(Turnstile table) noexcept nogil

@cython.final
cdef class Terms:
    cdef int[96] noted
    cdef int[13] risks, signs
    cdef int count, shared, hidden
    cdef u64 laid, covers

    @cython.locals(share=float, held=float)
    cdef void count_cards(self, Turnstile table, int seat) noexcept nogil
    @cython.locals(buried=u64, pile=u64, above=int, sign=int)
    cdef void begin(self, Turnstile table, int seat, int moment, int stage) noexcept nogil
    cdef void add(self, int term) noexcept nogil
    cdef int risk(self, int card) noexcept nogil
    cdef void kept(self, int phase, u64 meld, u64 rest, u64 shown) noexcept nogil
    cdef void tops(self, int stage, u64 meld, u64 tops, u64 rest, int value) noexcept nogil
    cdef int needed(self, int card, u64 tops, u64 own, int value) noexcept nogil
    @cython.locals(rest=u64)
    cdef void load(self, int card, u64 plan, u64 hand, u64 loaded) noexcept nogil
    cdef void meld(self, u64 meld, u64 rest, u64 shown) noexcept nogil
    cdef void meld_card(self, int card, u64 rest, u64 shown) noexcept nogil
    cdef void swap(self, int stage) noexcept nogil
    cdef void cover(self, int stage, int card, int covered, int whose) noexcept nogil
    cdef void play(self, int stage, u64 meld, u64 tops, u64 rest) noexcept nogil
    @cython.locals(own=u64)
    cdef void rest(self, int stage, u64 meld, u64 tops, u64 rest) noexcept nogil
