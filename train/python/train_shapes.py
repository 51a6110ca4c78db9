"""Trains the shape embedding, and exports it as ONNX.

The first stage leaves some categories out, and its model is the one that settings are chosen with. The second goes
on from there with all of them. A stage whose checkpoint exists is not run again.
"""

import argparse
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

import numpy as np
import torch
from muon import Optimizer
from precision import autocast
from shape_net import FEATURES, RASTER, Embedding
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from export import export

FIRST_STAGE_STEPS = 1500
BATCH = 192
PEAK_RATE, WARM_UP, DECAY_SHARE = 4e-3, 40, 0.7
# Cosines are multiplied by this to make logits.
SHARPNESS = 16
RECORD = np.dtype([("label", "<u4"), ("raster", "u1", RASTER)])


class Classifier(nn.Module):
    """The embedding with a direction for each training class. Only the embedding is shipped."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.embedding = Embedding()
        self.directions = nn.Linear(FEATURES, classes, bias=False)

    def forward(self, rasters: Tensor) -> Tensor:
        cosines = functional.normalize(self.embedding(rasters)) @ functional.normalize(self.directions.weight).T
        return SHARPNESS * cosines.float()


def batches(stream: IO[bytes]) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        records = np.frombuffer(stream.read(BATCH * RECORD.itemsize), RECORD)
        rasters = torch.from_numpy(records["raster"].copy()).float() / 255
        yield rasters.contiguous(memory_format=torch.channels_last), torch.from_numpy(records["label"].astype(np.int64))


def train(model: Classifier, stream: IO[bytes], steps: int) -> None:
    optimizer = Optimizer(model, [kernel for kernel in model.parameters() if kernel.ndim == 4])
    progress = trange(steps, mininterval=20)
    for step, (rasters, labels) in zip(progress, batches(stream), strict=False):
        with autocast():
            logits = model(rasters)
        loss = functional.cross_entropy(logits, labels, label_smoothing=0.1)
        loss.backward()
        optimizer.step(PEAK_RATE * min((step + 1) / WARM_UP, 1, (steps - step) / (DECAY_SHARE * steps)))
        progress.set_postfix(loss=loss.item(), refresh=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generator", type=Path, required=True, help="the chalkwork-train program")
    parser.add_argument("--data", type=Path, required=True, help="the folder of training data")
    parser.add_argument("--work", type=Path, required=True, help="the folder for checkpoints")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=5000, help="of the second stage")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    model: Classifier | None = None
    for number, (part, steps) in enumerate([("kept", FIRST_STAGE_STEPS), ("all", args.steps)]):
        command = [args.generator, "shapes", "--data", args.data, "--part", part, "--seed", str(args.seed + number)]
        checkpoint = args.work / f"shapes-{args.seed}-{part}.pt"
        with subprocess.Popen(command, stdout=subprocess.PIPE) as generator:
            stream = cast(IO[bytes], generator.stdout)
            classes = int(np.frombuffer(stream.read(4), "<u4")[0])
            model = model or Classifier(classes).to(memory_format=torch.channels_last)
            if checkpoint.exists():
                model.load_state_dict(torch.load(checkpoint))
            else:
                train(model, stream, steps)
                torch.save(model.state_dict(), checkpoint)
        file = args.out if part == "all" else checkpoint.with_suffix(".onnx")
        export(model.embedding, (torch.rand(1, *RASTER) < 0.05).float(), file, args.generator, bits=6)


if __name__ == "__main__":
    main()
