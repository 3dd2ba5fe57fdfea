cimport cython
from tablier.core cimport bits, keys
from tablier.core.bits cimport u64
from tablier.core.board cimport Board, Features, Moves
from tablier.core.guessing cimport Guesser
from tablier.core.rng cimport Rng
from tablier.games.turnstile.bot cimport clues, features as inputs
from tablier.games.turnstile.bot.policy cimport Policy
from tablier.games.turnstile.bot.rival_cards cimport Reader
from tablier.games.turnstile.rules.board cimport Turnstile

cdef u64 CLUBS, DECK
cdef int DEALT, DRAW, FOLD, FULL_HAND, FULL_LOAD, FULL_MELD, SUITS, RANKS, PROPOSALS
cdef int ACTIONS, LOAD, PLAY, TRUST, EXACT_MOVES
cdef int LEADS, LEADS_ON_LAST_LIFE, SPARE, SPARE_ON_LAST_LIFE, CARDS_NEAR_LIMIT
cdef int AHEAD_NEAR_LIMIT, SAFE_AT_LIMIT, HIGH_CARDS, HIGH_CARDS_ON_LAST_LIFE, PAIRS, SUITED
cdef int KNOWN_TO_RIVAL, KEPT_IN_HAND, LIVES, MOST_LIVES

@cython.final
cdef class TurnstileEvaluation(Guesser):
    cdef Policy policy
    cdef Reader reader
    cdef Turnstile end
    cdef bint surveyed
    cdef u64 staked
    cdef float[2] stakes
    cdef float[521] merits

    cdef void rate_count(self, Turnstile table, int seat) noexcept nogil
    @cython.locals(cards=u64)
    cdef void rate_cards(self, Turnstile table, int seat) noexcept nogil
    cdef bint between_rounds(self, Turnstile table) noexcept nogil
    cdef void survey(self, Turnstile table) noexcept nogil
    cdef float foreseen(self, Turnstile table, Turnstile first) noexcept nogil
    cdef float worth(self, Turnstile table, int seat, float chance) noexcept nogil
    @cython.locals(chances=cython.float[8])
    cdef float ended(self, int seat) noexcept nogil
    cdef bint may_fold(self, Turnstile table) noexcept nogil
