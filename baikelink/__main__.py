"""`python -m baikelink`."""

from baikelink.commands.main import main

if __name__ == "__main__":
    main(prog_name="baikelink")
