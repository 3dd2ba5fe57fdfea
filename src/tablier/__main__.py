"""`python -m tablier` is the `tablier` command."""

import sys

from tablier.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
