"""Examples for the detector, read from the Rust generator."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SIDE = 224
CELLS = SIDE // 2
EXAMPLE_BYTES = SIDE * SIDE + CELLS * CELLS * 3
FONTS = (
    "lmroman10-*.otf",
    "lmsans10-*.otf",
    "LiberationS*.ttf",
    "DejaVuSans.ttf",
    "DejaVuSans-Oblique.ttf",
    "DejaVuSerif-Italic.ttf",
    "FreeSerif.ttf",
    "FreeSerifItalic.ttf",
)

Bytes = NDArray[np.uint8]


@dataclass
class Generator:
    """Where the generator and what it borrows from are."""

    program: Path
    data: Path
    fonts: Path

    def start(self, kind: str, seed: int, example_bytes: int = EXAMPLE_BYTES) -> "Stream":
        fonts = sorted(file for pattern in FONTS for file in self.fonts.rglob(pattern))
        command = [self.program, kind, "--data", self.data, "--seed", str(seed), *fonts]
        return Stream(subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE), example_bytes)


@dataclass
class Stream:
    """An endless supply of examples, each one row of bytes."""

    process: subprocess.Popen[bytes]
    example_bytes: int

    def take(self, count: int) -> Bytes:
        assert self.process.stdout
        data = self.process.stdout.read(count * self.example_bytes)
        if len(data) < count * self.example_bytes:
            raise RuntimeError("the generator stopped early")
        return np.frombuffer(data, np.uint8).reshape(count, self.example_bytes)

    def close(self) -> None:
        self.process.kill()


class Replay:
    """The latest examples. Making one costs nearly as much as learning from it, so each is used several times."""

    def __init__(self, stream: Stream, capacity: int) -> None:
        self.stream = stream
        self.rows = np.empty((capacity, stream.example_bytes), np.uint8)
        self.written = 0

    def refresh(self, count: int) -> None:
        self.rows[np.arange(self.written, self.written + count) % len(self.rows)] = self.stream.take(count)
        self.written += count

    def draw(self, count: int, random: np.random.Generator) -> Bytes:
        return self.rows[random.integers(min(self.written, len(self.rows)), size=count)]


def split(rows: Bytes) -> tuple[Bytes, Bytes]:
    """The ink (n, 1, side, side) and the answers (n, cells, cells, 3) of some examples."""
    return rows[:, : SIDE * SIDE].reshape(-1, 1, SIDE, SIDE), rows[:, SIDE * SIDE :].reshape(-1, CELLS, CELLS, 3)
