"""`python -m simulator` is the `evenhand` command."""

from simulator.cli import main

if __name__ == "__main__":
    main(prog_name="evenhand")
