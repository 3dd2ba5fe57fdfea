"""Many games at once, as NumPy arrays.

envs = batch.make("NAME", count=1024, seed=1)
step = envs.reset()
step = envs.step(actions)
"""

from tablier.adapters.batch.pool import Batch, make
from tablier.adapters.batch.steps import Step

__all__ = ["Batch", "Step", "make"]
