import subprocess
import sys

WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(["gymnasium", "pettingzoo", "pyspiel"]))
import tablier
from tablier.adapters import batch, gymnasium, openspiel, pettingzoo
batch.make("tricala", 1).reset()
for use in (gymnasium.env, openspiel.register, pettingzoo.env):
    try:
        use("tricala")
    except tablier.TablierError as error:
        print(error)
"""


def test_a_missing_extra_gets_one_line_and_the_batch_needs_none():
    assert subprocess.check_output([sys.executable, "-c", WITHOUT], text=True).splitlines() == [
        "This adapter needs gymnasium. In Tablier's folder, run: pip install '.[pettingzoo]'",
        "This adapter needs pyspiel. In Tablier's folder, run: pip install '.[openspiel]'",
        "This adapter needs pettingzoo. In Tablier's folder, run: pip install '.[pettingzoo]'",
    ]
