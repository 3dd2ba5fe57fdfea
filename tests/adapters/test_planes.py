"""Each observation, built again from a view's text by what docs/observations.md says of it."""

import re

import numpy as np
import pytest

import tablier

from support.playing import label, some_states

CARDS = [rank + suit for rank in "23456789tjqka" for suit in "cdhs"]


def ticgotac(game, view, seat, planes):
    grids, turn, *hands = view.split()
    drawn, own = [grid.split("/")[::-1] for grid in grids.split(":")], ["PBpb", "pbPB"][seat]
    for grid in drawn:
        for rank, file in np.ndindex(len(grid), len(grid)):
            if grid[rank][file] != ".":
                planes[own.index(grid[rank][file]), rank, file] = 1
    supply = 2 * [int(count) for count in game.start().position.split()[-1].split(",")]
    held = [int(count) for count in f"{hands[seat]},{hands[1 - seat]}".split(",")]
    lost = [supply[at] - held[at] - grids.count(own[at]) for at in range(4)]
    for at in range(4):
        planes[4 + at] = held[at] / supply[at]
    planes[8], planes[9] = sum(lost[2:]) / sum(supply[:2]), sum(lost[:2]) / sum(supply[:2])
    planes[10] = turn == "dl"[seat]
    planes[11, : len(drawn[-1]), : len(drawn[-1])] = 1


def tricala(game, view, seat, planes):
    board, mover, piles, quiet, sowing, *swap = view.split()
    stones, hand = game.options["stones"], ""
    if sowing != "-":
        question, step, hand, resows = sowing.split(":")
        for plane, (row, number) in enumerate(step.split("-"), 12):
            planes[plane, sum(range("abcdef".index(row) + 1)) + int(number) - 1] = 1
        planes[14], planes[15] = question == "drop", int(resows) / 30
    for later in range(game.seats):
        other = (seat + later) % game.seats
        planes[later] = [pit.count("rst"[other]) / stones for pit in re.split("[,/]", board)]
        planes[3 + later] = int(piles.split(",")[other]) / (game.seats * stones)
        planes[6 + later], planes[9 + later] = (
            hand.count("rst"[other]) / stones,
            mover == "rst"[other],
        )
    planes[16], planes[17:] = int(quiet) / game.options["quiet"], bool(swap)


def trictrac(game, view, seat, numbers):
    *sides, turn, phase, dice, rolls, due = view.split()
    counts = np.zeros((2, 24), int)
    for side in range(2):
        for point, count in re.findall(r"(\d+):(\d+)", sides[side]):
            counts[side, int(point) - 1] = int(count)
    for first, side in ((0, seat), (129, 1 - seat)):
        own, rival = counts[side], counts[1 - side]
        rows = numbers[first : first + 120].reshape(5, 24)
        rows[:4] = own >= 1, own >= 2, own >= 3, own / 15
        rows[4, 12] = 1  # the opposing coin
        for end in (6, 12):  # a jan that the rival can still fill with what has not passed it
            if all(
                rival[:point].sum() >= 2 * (point - end + 6) for point in range(end - 5, end + 1)
            ):
                rows[4, 24 - end : 30 - end] = 1
        holes, points = map(int, sides[2 + side].rstrip("b").split(":"))
        facts = (
            1 - own.sum() / 15,
            holes / game.options["holes"],
            points / 12,
            "b" in sides[2 + side],
        )
        numbers[first + 120 : first + 124] = facts
        numbers[first + 124 + int(rolls[side])], numbers[first + 128] = 1, turn == str(side)
    numbers[258 + ["open", "roll", "mark", "choose", "play", "claim", "over"].index(phase)] = 1
    if dice != "-":
        numbers[264 + int(dice[0])] = numbers[270 + int(dice[1])] = 1
    numbers[277] = int(due) / 84


def trifecta(game, view, seat, planes):
    def tiles(text):
        return [(ord(row) - 97) ** 2 + int(n) - 1 for row, n in re.findall(r"([a-o])(\d+)", text)]

    *armies, gigas, commander, turn, quiet, conquest = view.split()
    count = planes.shape[1]
    rows = int(count**0.5)
    for later in range(3):
        other, own = (seat + later) % 3, planes[9 * later :]
        for piece in armies[other].split(",") if armies[other] != "-" else ():
            aspect = piece.partition("=")[2]
            kind = ["st", "sw", "si"].index(aspect[:2]) if aspect else 1 + len(tiles(piece))
            own[kind, tiles(piece)] = 1
            own[6, tiles(piece)] = "*" in aspect
            own[7, [0, count - 1, (rows - 1) ** 2][other]] = 1
        own[5, tiles(gigas)], own[8] = commander == str(other), turn == str(other)
    planes[27, tiles(gigas)] = commander == "-"
    if conquest != "-":
        lead = tiles(conquest)[0]
        pieces = [gigas, *",".join(armies).split(",")]
        planes[28, next(tiles(piece) for piece in pieces if lead in tiles(piece))] = 1
    planes[29] = [number % 2 == 0 for row in range(rows) for number in range(2 * row + 1)]
    planes[30] = int(quiet) / game.options["limit"]


def turnstile(game, view, seat, planes, player):
    def named(text):
        return [CARDS.index(card) for card in re.findall("[2-9tjqka][cdhs]", text)]

    number, phase, *pairs, board, discards, marks, last = view.split()
    sides = [[pair.split("/")[s] for pair in (*pairs, discards)] for s in (seat, 1 - seat)]
    for plane, text in enumerate(sides[0]):
        planes[plane, named(text)] = 1
    for slot, pile in enumerate(board.split(",") if board != "-" else ()):
        for depth, card in enumerate(reversed(pile.split("+"))):
            planes[5 if card[2] == str(seat) else 6, named(card)] = 1
            planes[(16 if depth else 11) + slot, named(card)] = depth / 6 if depth else 1
    planes[7, named(sides[1][4])] = 1
    planes[9], planes[10] = [mark == "?" for mark in marks], [mark == "b" for mark in marks]
    planes[8] = planes[10] * (1 - planes[:8].sum(0))
    if last.startswith("show"):
        _show, tops, melds = last.split(":")
        planes[21, named(tops)] = np.arange(1, 6) / 5
        planes[22, named(melds.split("/")[seat])] = planes[
            23, named(melds.split("/")[1 - seat])
        ] = 1
    planes[24, ["deal", "draw", "load", "meld", "flip", "play", "over"].index(phase)] = 1
    planes[24, 7] = int(number) / game.options["rounds"]
    for first, side, texts in ((8, seat, sides[0]), (16, 1 - seat, sides[1])):
        planes[24, first : first + 5] = np.divide([len(t) // 2 for t in texts], [52, 8, 3, 2, 3])
        planes[24, first + 5 : first + 8] = (
            int(number) % 2 != side,
            player == side,
            last == f"fold{side}",
        )


GAMES = [
    tablier.load("ticgotac"),
    tablier.load("ticgotac", size=4, board="lattice"),
    tablier.load("tricala", swap="on"),
    tablier.load("tricala", players=3, stones=6),
    tablier.load("trictrac", holes=4),
    tablier.load("trictrac", holes=2, marking="manual"),
    tablier.load("trifecta", limit=60),
    tablier.load("trifecta", size="grand", limit=30),
    tablier.load("turnstile", rounds=6),
    tablier.load("turnstile", rounds=6, discards="up", flip="before-meld"),
]


def assert_documented(state):
    game = state.game
    for seat in range(game.seats):
        wanted = np.zeros(game.observation_shape)
        mover = [state.player] if game.hidden else []
        globals()[game.name](game, state.view(seat), seat, wanted, *mover)
        found = np.reshape(state.observation(seat), wanted.shape)
        assert np.argwhere(abs(found - wanted) > 1e-6).tolist() == [], (state, seat)
        assert found.min() >= 0 and found.max() <= 1


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_planes_are_as_documented(game):
    for state in some_states(game, 100):
        assert_documented(state)
