"""Changed input gets a right answer or one clear message. CONTRIBUTING.md says how to run more."""

import os
from functools import partial

import pytest

import tablier

from support.fuzzing import driving, files, requests, texts
from support.serving import serving

TIMES = int(os.environ.get("TABLIER_FUZZ", "1"))
SEED = os.environ.get("TABLIER_FUZZ_SEED", "0")
HIDDEN = [
    name for name in tablier.names() if tablier.load(name).hidden
]  # else a view is a position

# Each target, and its number of cases in a quick run.
TARGETS = {
    **{f"position-{name}": (partial(texts.position, name), 3) for name in tablier.names()},
    **{f"view-{name}": (partial(texts.view, name), 3) for name in HIDDEN},
    **{f"token-{name}": (partial(texts.token, name), 4) for name in tablier.names()},
    "record": (texts.record, 100),
    "spec": (texts.spec, 100),
    "options": (texts.options, 100),
    "network": (files.network, 30),
    "checkpoint": (files.checkpoint, 20),
    "tables": (files.tables, 12),
    "journal": (files.journal, 30),
}
SERVED = {
    "request": (requests.request, 6),
    "message": (requests.message, 6),
    "link": (requests.link, 4),
}


def fuzz(name, target, cases, folder):
    counts, faults = driving.run(target, f"{SEED} {name}", TIMES * cases, folder)
    print(f"{name}: {counts['accepted']} accepted, {counts['refused']} refused")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
    assert counts["accepted"] and counts["refused"], "the changes are too mild, or too wild"


@pytest.mark.parametrize("name", TARGETS)
def test_a_reader(name, tmp_path):
    fuzz(name, *TARGETS[name], tmp_path)


def test_the_server(tmp_path):
    with serving(tmp_path) as server:
        for name, (target, cases) in SERVED.items():
            fuzz(name, partial(target, server), cases, tmp_path)


def test_the_fuzzer_reports_each_kind_of_fault_once(tmp_path):
    def unclear():
        raise tablier.TablierError("\x1b[2J is wrong.")

    def target(case):
        case.note(read := case.rng.choice([unclear, lambda: 1 / 0, lambda: tablier.load(""), int]))
        case.attempt(read)

    counts, faults = driving.run(target, 0, 40, tmp_path)
    assert counts["accepted"] and counts["refused"]
    assert sorted("ZeroDivisionError" in fault for fault in faults) == [False, True]
