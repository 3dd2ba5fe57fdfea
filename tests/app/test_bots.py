"""When bots think and when they stop. These run in process, with a bot that waits to be stopped."""

import asyncio
import threading

import pytest

import tablier
from tablier.app.live import live_match
from tablier.app.live.presence import presence
from tablier.app.model import setups

from support.processes import PATIENCE
from support.serving import directory_in


class Ponderer:
    def __init__(self):
        self.thinking, self.stops = threading.Semaphore(0), []

    def choose(self, state, history, *, stop):
        self.stops.append(stop)
        self.thinking.release()
        assert stop.wait(PATIENCE)
        return state.legal_moves()[0]

    async def started(self):
        assert await asyncio.to_thread(self.thinking.acquire, timeout=PATIENCE)
        return self.stops[-1]


@pytest.fixture
def while_a_bot_thinks(tmp_path, monkeypatch):
    bot = Ponderer()
    monkeypatch.setattr(live_match.opponents, "seated", lambda spec: bot)

    async def run(scenario):
        directory = directory_in(tmp_path)
        try:
            setup = setups.checked(tablier.load("ticgotac"), ["master", "human"], (), {})
            match, keys = await directory.create(setup, (), None)
            await scenario(directory, await directory.find(match.id), keys, bot)
        finally:
            await directory.close()

    return lambda scenario: asyncio.run(run(scenario))


async def leave(directory, match, keys):
    with match.watched():
        pass


async def resign(directory, match, keys):
    await match.resign(1)


async def delete(directory, match, keys):
    await directory.delete(match.match.id, keys[-1])


@pytest.mark.parametrize("deed", [leave, resign, delete])
def test_a_bot_stops_and_its_move_is_dropped(while_a_bot_thinks, deed):
    async def scenario(directory, match, keys, bot):
        stop = await bot.started()
        assert not stop.is_set()
        await deed(directory, match, keys)
        assert stop.is_set()
        await match.closed()
        assert (match.match.ply, len(bot.stops)) == (0, 1)

    while_a_bot_thinks(scenario)


def test_a_bot_thinks_on_while_anyone_watches_and_again_when_someone_returns(while_a_bot_thinks):
    async def scenario(directory, match, keys, bot):
        stop = await bot.started()
        with match.watched():
            await leave(directory, match, keys)
            assert not stop.is_set()
        with match.watched() as watcher:
            (await bot.started()).set()
            while match.match.ply == 0:
                await watcher.changed.wait()
                watcher.changed.clear()
        assert match.match.ply == 1

    while_a_bot_thinks(scenario)


def test_other_matches_are_played_while_a_real_bot_thinks(own_server):
    slow = own_server.create("trifecta", ["mcts:seconds=1000", "human", "human"])
    quick = own_server.create("ticgotac", ["human", "random"])
    with slow.watched(1) as heard:
        assert heard()["headline"].endswith("is thinking")
        quick.step()
        quick.until(lambda seen: seen["ply"] == 2)
        assert slow.look()["ply"] == 0
    own_server.process.terminate()
    own_server.process.wait(PATIENCE)


def test_the_table_is_told_when_a_bot_fails(while_a_bot_thinks, monkeypatch, caplog):
    monkeypatch.setattr(Ponderer, "choose", lambda *given, stop: 1 / 0)

    async def scenario(directory, match, keys, bot):
        with match.watched() as watcher:
            while not presence(match, 0)["trouble"]:
                await watcher.changed.wait()
                watcher.changed.clear()

    while_a_bot_thinks(lambda *given: asyncio.wait_for(scenario(*given), PATIENCE))
    assert "ZeroDivisionError" in caplog.text
