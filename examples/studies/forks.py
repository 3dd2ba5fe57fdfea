"""What is one choice worth? Stop a bot's game there, and play on both ways with the same dice.

    python examples/studies/forks.py fold 200
    python examples/studies/forks.py hold 700

The second word is the number of games. Each game gives at most one fork to each row, so that a
row's forks are independent.
"""

import random
import sys
from collections import defaultdict
from statistics import fmean, stdev

import tablier


def play_on(state, spec, seed, stops=lambda state: False):
    """Yield each state with the move played there, and the last state with None."""
    bot, dice = tablier.bot(spec, seed=seed), random.Random(seed)
    while state.player != tablier.OVER and not stops(state):
        if state.player == tablier.CHANCE:
            move = dice.choices(*zip(*state.chances(), strict=True))[0]
        else:
            move = bot.choose(state)
        yield state, move
        state = state.play(move)
    yield state, None


class Fold:
    """Texas Turnstile: the gain of each fold that the bot makes, over its best other move.

    One round moves the result too little to see, so a fork is played to the end of the round, and
    then judged by the bot's evaluation.
    """

    game, spec = tablier.load("turnstile"), "expert:nodes=2000"

    def row(self, state, move):
        if move != "fold":
            return None
        cards = state.board().owned(state.player).bit_count()
        return "folds with 15 cards or fewer" if cards <= 15 else "folds with more"

    def gain(self, state, seed):
        bot = tablier.bot(self.spec, seed=seed)
        strategy, ranking = bot.strategy(self.game), bot.chances(state)
        judge = strategy.evaluation(strategy.weights())
        chances = []
        for move in ("fold", next(each for each in ranking if each != "fold")):
            *_, (end, _) = play_on(
                state.play(move), self.spec, seed, lambda state: judge.rests(state.board())
            )
            chances.append(judge.chances(end.board())[state.player])
        return chances[0] - chances[1]


class Hold:
    """Trictrac: the gain of holding over going, in matches won."""

    game, spec = tablier.load("trictrac", holes=6), "expert"

    def row(self, state, move):
        if move not in ("hold", "go"):
            return None
        board = state.board()
        if board.gift:
            return "the roll owes the opponent points"
        left = "4 or more" if board.points[state.player] >= 4 else "0 or 2"
        return f"nothing owed, {left} points left over, and the bot would {move}"

    def gain(self, state, seed):
        ends = [[*play_on(state.play(move), self.spec, seed)][-1][0] for move in ("hold", "go")]
        return ends[0].scores[state.player] - ends[1].scores[state.player]


def main(study, games):
    gains, seeds = defaultdict(list), random.Random(1)
    for number in range(games):
        forks = {}
        for state, move in play_on(study.game.start(), study.spec, number):
            forks.setdefault(study.row(state, move), state)
        for row, state in forks.items():
            if row:
                gains[row].append(100 * study.gain(state, seeds.getrandbits(60)))
    for row, found in sorted(gains.items()):
        reach = 1.96 * stdev(found) / len(found) ** 0.5 if len(found) >= 20 else float("inf")
        mean = fmean(found)
        interval = f"{mean - reach:+.1f} to {mean + reach:+.1f}"
        print(f"{row}: {mean:+.1f} points ({interval}), {len(found)} forks")


if __name__ == "__main__":
    main({"fold": Fold, "hold": Hold}[sys.argv[1]](), int(sys.argv[2]))
