"""Runs in Pyodide, and lists the standard modules that it needs before it can unpack the rest."""

import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    for name in ("zipfile", "compression.zstd", "encodings.cp437"):
        import_module(name)
    Path("/mount/modules.txt").write_text(" ".join({name.split(".")[0] for name in sys.modules}))
