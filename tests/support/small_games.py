"""Small games of teams, of points and for one, whose best play can be worked out by hand."""

from functools import cache

from support.designing import written

HEAD = "import tablier\nclass Mine(tablier.Rules):\n"
GAMES = {
    # Six turns of adding 1 to 3, with a coin added between them, must make the target.
    "fuse": """
    target = tablier.option(18, range(8, 25))
    def start(self):
        self.total = self.turn = 0
    def moves(self):
        return ["add 1", "add 2", "add 3"]
    def chances(self):
        return ["die 0", "die 1"]
    def play(self, move):
        self.total += int(move[-1])
        self.turn += move.startswith("add")
        self.player = tablier.CHANCE if move.startswith("add") else self.turn % 2
        if self.turn == 6 and self.total == self.target:
            self.finish(0, 1, reason="defused")
        elif self.turn == 6:
            self.finish(reason="exploded")
    """,
    # The side that takes the last wins: the first, unless the heap is a multiple of four.
    "nim": """
    seats = ("North", "East", "South", "West")
    teams = ((0, 2), (1, 3))
    size = tablier.option(10, range(1, 40))
    def start(self):
        self.heap = self.size
    def moves(self):
        return ["1", "2", "3"][: self.heap]
    def play(self, move):
        self.heap -= int(move)
        if not self.heap:
            self.finish(self.player)
        self.player = (self.player + 1) % 4
    """,
    # Keep a die, or throw it again, three times at most. Best play scores 14/3.
    "throws": """
    seats = 1
    bonus = tablier.option(0, range(-50, 51))
    def start(self):
        self.die, self.left, self.player = 0, 3, tablier.CHANCE
    def chances(self):
        return list("123456")
    def moves(self):
        return ["keep", "throw"] if self.left else ["keep"]
    def play(self, move):
        if move == "keep":
            self.finish(points=self.die + self.bonus)
        elif move == "throw":
            self.player = tablier.CHANCE
        else:
            self.die, self.left, self.player = int(move), self.left - 1, 0
    """,
    # A sure win by 2 to 1; or one chance in four of 40, which is more on average.
    "gamble": """
    goal = tablier.option("points", ["points", "win"])
    def start(self):
        self.over = False
    def moves(self):
        return ["safe", "bold"]
    def chances(self):
        return {"hit": 1, "miss": 3}
    def play(self, move):
        self.player = tablier.CHANCE
        if move != "bold":
            self.finish(points={"safe": [2, 1], "hit": [40, 1], "miss": [-2.5, 1]}[move])
    """,
    # Each takes a coin from either end of the row. The first wins by 7 with best play.
    "coins": """
    goal = "points"
    komi = tablier.option(0, range(-20, 21))
    def start(self):
        self.row, self.score = [3, 9, 1, 2, 8, 7, 3, 4], [0, self.komi]
    def moves(self):
        return ["left", "right"]
    def play(self, move):
        self.score[self.player] += self.row.pop(0 if move == "left" else -1)
        self.player = 1 - self.player
        if not self.row:
            self.finish(points=self.score)
    """,
    # Two tricks of hidden cards, between partners. The highest card takes a trick.
    "tricks": """
    seats = 4
    teams = [[0, 2], [1, 3]]
    def start(self):
        self.hands, self.table, self.gone, self.won = [[], [], [], []], [], [], [0, 0]
        self.player = tablier.CHANCE
    def chances(self):
        return [f"deal {c}" for c in range(1, 9) if c not in sum(self.hands, [])]
    def moves(self):
        return [str(card) for card in self.hands[self.player]]
    def play(self, move):
        if move.startswith("deal"):
            count = sum(map(len, self.hands))
            self.hands[count % 4].append(int(move[-1]))
            self.player = 0 if count == 7 else tablier.CHANCE
            return
        self.hands[self.player].remove(int(move))
        self.table.append(int(move))
        self.player = (self.player + 1) % 4
        if len(self.table) == 4:
            self.won[self.table.index(max(self.table)) % 2] += 1
            self.gone, self.table = self.gone + self.table, []
            if not self.hands[0]:
                self.finish(points=self.won)
    def hide(self, seat):
        self.hands = [h if at == seat else ["?"] * len(h) for at, h in enumerate(self.hands)]
    def guess(self, random):
        deck = [c for c in range(1, 9) if c not in sum(self.hands, self.table + self.gone)]
        random.shuffle(deck)
        self.hands = [[deck.pop() if c == "?" else c for c in hand] for hand in self.hands]
    def seen(self, move, seat):
        dealt_to = sum(map(len, self.hands)) % 4
        return "deal ?" if move.startswith("deal") and seat != dealt_to else move
    """,
}
TOGETHER = "teams = [(0, 1)]"


def small_game(folder, name, more="", swap=("", "")):
    """Return the path of a game, with more in its class and one piece of its text replaced."""
    text = HEAD + GAMES[name].rstrip().replace(*swap) + "\n"
    return written(
        folder, text + "".join(f"    {line}\n" for line in more.split("\n")), f"{name}.py"
    )


@cache
def best_fuse(target, total=0, turn=0):
    """Return how often best play wins Fuse."""
    if turn == 5:
        return float(1 <= target - total <= 3)
    return max(
        sum(best_fuse(target, total + add + coin, turn + 1) for coin in (0, 1)) / 2
        for add in (1, 2, 3)
    )


def best_lead(row):
    """Return by how much the mover wins a row of coins."""
    return max(row[0] - best_lead(row[1:]), row[-1] - best_lead(row[:-1])) if row else 0


def best_kalah(holes, seeds):
    """Return by how many seeds the first seat wins Kalah."""

    @cache
    def lead(own, other):
        if not (any(own) and any(other)):
            return sum(own) - sum(other)
        return max(sown(own, other, pit) for pit in range(holes) if own[pit])

    def sown(own, other, at):
        ring = [*own, 0, *other]
        hand, ring[at] = ring[at], 0
        for _seed in range(hand):
            at = (at + 1) % len(ring)
            ring[at] += 1
        if at < holes and ring[at] == 1:
            ring[holes] += 1 + ring[-1 - at]
            ring[at] = ring[-1 - at] = 0
        own, other = tuple(ring[:holes]), tuple(ring[holes + 1 :])
        return ring[holes] + (lead(own, other) if at == holes else -lead(other, own))

    return lead((seeds,) * holes, (seeds,) * holes)
