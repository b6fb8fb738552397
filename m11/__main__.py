"""`python -m m11` équivaut à la commande `m11`."""

import sys

from m11.cli import main

if __name__ == "__main__":
    sys.exit(main())
