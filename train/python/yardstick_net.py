"""The six-layer network of Fu and Kara (2009), Table 1, taught by their procedure. It is a baseline, and is not shipped."""

import io
import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from teaching_sets import Box, Page, Symbol, overlap
from torch import Tensor, nn
from torch.nn import functional

from export import export

WINDOW = 32
# The paper trains five times again, and ends with 400 samples of each category.
ROUNDS, FINAL_SAMPLES = 6, 400
EPOCHS, BATCH, RATE = 8, 16, 0.02
# The paper's transforms: degrees of rotation, shear, and the least scale.
ROTATION, SHEAR, SHRINK = 2, 0.2, 0.8
# A window that overlaps each symbol's window less than this is a negative.
ASTRAY = 0.35


def network(kinds: int) -> nn.Sequential:
    """The fully connected layers are convolutions, so that they slide over a level's feature maps."""
    features = [nn.Conv2d(1, 5, 5), nn.ReLU(), nn.AvgPool2d(2), nn.Conv2d(5, 30, 5), nn.ReLU(), nn.AvgPool2d(2)]
    return nn.Sequential(*features, nn.Conv2d(30, 50, 5), nn.ReLU(), nn.Conv2d(50, kinds + 1, 1))


def around(box: Box, width: float, height: float) -> Box:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return [x - width / 2, y - height / 2, x + width / 2, y + height / 2]


def window_of(box: Box) -> Box:
    side = max(box[2] - box[0], box[3] - box[1])
    return around(box, side, side)


@dataclass
class Level:
    """One level of a page's pyramid."""

    left: float
    top: float
    scale: float
    ink: Tensor


def pyramid(program: Path, page: Page) -> list[Level]:
    stream, levels = io.BytesIO(subprocess.check_output([program, "yardstick", "levels", page.sketch])), []
    while header := stream.readline():
        left, top, scale, width, height = json.loads(header)
        ink = np.frombuffer(stream.read(width * height), np.uint8).reshape(1, 1, height, width)
        levels.append(Level(left, top, scale, torch.from_numpy(ink / np.float32(255))))
    return levels


def crop(levels: list[Level], window: Box, random: np.random.Generator | None = None) -> Tensor:
    """A window from the level that suits it, under a random affine transform if there is a generator."""
    side, matrix, shift = window[2] - window[0], np.eye(2), np.zeros(2)
    if random:
        angle = math.radians(random.uniform(-ROTATION, ROTATION))
        shear = np.eye(2) + random.uniform(-SHEAR, SHEAR, (2, 2)) * (1 - np.eye(2))
        turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
        # The shift is not the paper's. It helps, since windows are four pixels apart.
        matrix, shift = turn @ shear / random.uniform(SHRINK, 1, 2), random.uniform(-2, 2, 2) / WINDOW
    level = min(levels, key=lambda level: abs(math.log(level.scale * side / SHRINK**0.5 / WINDOW)))
    size = np.array([level.ink.shape[3], level.ink.shape[2]]) / level.scale
    centre = np.array(window).reshape(2, 2).mean(0) + shift * side - [level.left, level.top]
    theta = torch.tensor(np.column_stack([matrix * side / size[:, None], 2 * centre / size - 1]), dtype=torch.float32)
    grid = functional.affine_grid(theta[None], [1, 1, WINDOW, WINDOW], align_corners=False)
    return functional.grid_sample(level.ink, grid, align_corners=False)


def descend(model: nn.Module, samples: list[list[Tensor]]) -> None:
    inputs = torch.cat([sample for category in samples for sample in category])
    answers = torch.tensor([number for number, category in enumerate(samples) for _ in category])
    optimizer = torch.optim.SGD(model.parameters(), RATE, momentum=0.9, weight_decay=1e-4)
    for epoch in range(EPOCHS):
        optimizer.param_groups[0]["lr"] = RATE * (1 - epoch / EPOCHS)
        for batch in torch.randperm(len(inputs)).split(BATCH):
            optimizer.zero_grad()
            functional.cross_entropy(model(inputs[batch]).flatten(1), answers[batch]).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimizer.step()


class Yardstick:
    """The paper's recognizer, taught from a lesson."""

    def __init__(self, program: Path, lesson: list[Page], file: Path, seed: int) -> None:
        torch.manual_seed(seed)
        random = np.random.default_rng(seed)
        self.program, self.file = program, file
        self.kinds = sorted({symbol.kind for page in lesson for symbol in page.symbols})
        pages = [(pyramid(program, page), page.symbols) for page in lesson]
        seeds = [
            [(levels, it.box) for levels, symbols in pages for it in symbols if it.kind == kind] for kind in self.kinds
        ]
        # The paper's windows are square. Giving each kind its usual proportions makes them fairer boxes.
        self.shapes = [np.median([proportions(box) for _, box in each], 0) for each in seeds]

        def is_astray(window: Box, symbols: list[Symbol]) -> bool:
            return all(overlap(window, window_of(symbol.box)) < ASTRAY for symbol in symbols)

        model, alarms = network(len(self.kinds)), list[Tensor]()
        samples: list[list[Tensor]] = [[] for _ in range(len(self.kinds) + 1)]
        for number in range(1, ROUNDS + 1):
            count = FINAL_SAMPLES * number // ROUNDS
            for category, each in zip(samples[1:], seeds, strict=True):
                while len(category) < count:
                    levels, box = each[len(category) % len(each)]
                    category.append(crop(levels, window_of(box), random))
            # As many negatives as positives in all, which leaves far fewer false alarms than one category's worth.
            samples[0] += alarms[: count * len(self.kinds) - len(samples[0])]
            while len(samples[0]) < count * len(self.kinds):
                levels, symbols = pages[random.integers(len(pages))]
                window = random_window(levels[random.integers(len(levels))], random)
                if is_astray(window, symbols):
                    samples[0].append(crop(levels, window))
            descend(model, samples)
            export(model, torch.rand(1, 1, 48, 64), file, program, bits=None)
            if number == ROUNDS:
                break
            scanned = zip(pages, self.scan(lesson), strict=True)
            false = [
                (score, page[0], window)
                for page, found in scanned
                for _, score, window in found
                if is_astray(window, page[1])
            ]
            alarms = [crop(levels, window) for _, levels, window in sorted(false, key=lambda alarm: -alarm[0])]

    def scan(self, pages: list[Page]) -> list[list[tuple[int, float, Box]]]:
        command = [self.program, Path("yardstick"), Path("scan"), self.file, *(page.sketch for page in pages)]
        return [json.loads(line) for line in subprocess.check_output(command).splitlines()]

    def recognize(self, pages: list[Page]) -> list[list[Symbol]]:
        """Every detection, with its log odds as its score."""

        def symbol(kind: int, score: float, window: Box) -> Symbol:
            width, height = self.shapes[kind - 1] * (window[2] - window[0]) * SHRINK**0.5
            return Symbol(self.kinds[kind - 1], around(window, width, height), score)

        return [[symbol(*detection) for detection in found] for found in self.scan(pages)]


def proportions(box: Box) -> list[float]:
    sides = [box[2] - box[0], box[3] - box[1]]
    return [side / max(sides) for side in sides]


def random_window(level: Level, random: np.random.Generator) -> Box:
    """Mostly one with ink in it, since most of a page is blank."""
    for _ in range(4):
        y, x = (int(random.integers(side - WINDOW + 1)) for side in level.ink.shape[2:])
        if level.ink[0, 0, y : y + WINDOW, x : x + WINDOW].max() > 0.5:
            break
    left, top, side = level.left + x / level.scale, level.top + y / level.scale, WINDOW / level.scale
    return [left, top, left + side, top + side]
