"""The measures that need a process of their own. `speed.py` runs this, and reads one number."""

import resource
import sys
from time import perf_counter


def import_seconds() -> float:
    start = perf_counter()
    __import__("tablier")
    return perf_counter() - start


def peak_bytes() -> int:
    if sys.platform == "linux":  # where `ru_maxrss` starts at the parent process's peak
        with open("/proc/self/status", encoding="utf-8") as status:
            return 1024 * next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def search_bytes(name: str, spec: str) -> int:
    """Return how far one search raises the peak of resident memory."""
    import tablier

    state, bot = tablier.load(name).start(), tablier.bot(spec, seed=1)
    before = peak_bytes()
    bot.choose(state)
    return peak_bytes() - before


if __name__ == "__main__":
    print(import_seconds() if sys.argv[1] == "import" else search_bytes(*sys.argv[2:]))
