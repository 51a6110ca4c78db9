"""The command line that the trainers of generated drawings share."""

from argparse import ArgumentParser
from pathlib import Path


def training_parser(description: str | None, steps: int) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    for name in ("generator", "data", "fonts", "checkpoint", "out"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--seed", type=int, default=1)
    return parser
