"""Trains the backbone of taught domains, resuming from its checkpoint if there is one, and exports it as ONNX."""

from pathlib import Path

import numpy as np
import torch
from detector_data import CELLS, SIDE, Bytes, Generator, Replay, split
from muon import Optimizer
from options import training_parser
from precision import autocast
from symbol_net import GRID, SYMBOLS, Backbone, role_loss, symbol_losses
from torch import Tensor
from tqdm import trange

from export import export

BATCH, FRESH, REPLAY_CAPACITY = 12, 3, 20_000
PEAK_RATE, WARM_UP = 5e-3, 200
CHECKPOINT_PERIOD = 500


def batch(examples: Bytes, *, mirrored: bool) -> tuple[Tensor, Tensor, Tensor]:
    """The ink, the role of each cell, and the symbols."""
    pixels, answers = split(examples)
    ink, answer = torch.from_numpy(pixels / np.float32(255)), answers.reshape(len(examples), -1)
    roles = torch.from_numpy(answer[:, : CELLS * CELLS].copy()).view(-1, 1, CELLS, CELLS)
    table = answer[:, CELLS * CELLS :].copy().view("<f4")[:, : SYMBOLS * (4 + GRID * GRID)]
    symbols = torch.from_numpy(table.reshape(len(examples), SYMBOLS, -1)).nan_to_num()
    if mirrored:
        left, top, right, bottom = symbols[..., :4].unbind(2)
        boxes = torch.stack([SIDE - right, top, SIDE - left, bottom], 2) * (right > 0)[..., None]
        grids = symbols[..., 4:].unflatten(2, (GRID, GRID)).flip(3).flatten(2)
        ink, roles, symbols = ink.flip(3), roles.flip(3), torch.cat([boxes, grids], 2)
    return ink.contiguous(memory_format=torch.channels_last), roles, symbols


def loss(model: Backbone, ink: Tensor, roles: Tensor, symbols: Tensor) -> Tensor:
    """Its four parts: finding, boxing, redrawing and roles."""
    with autocast():
        features, found, logits = model.parts(ink)
    return torch.stack([*symbol_losses(model, features, found, symbols), 1.5 * role_loss(logits, ink, roles)])


def optimizer_for(model: Backbone) -> Optimizer:
    ends = [model.fine[0][0].weight, model.symbol.weight, model.roles.weight]
    return Optimizer(model, [it for it in model.parameters() if it.dim() == 4 and all(it is not end for end in ends)])


def train(generator: Generator, checkpoint: Path, steps: int, seed: int) -> Backbone:
    torch.manual_seed(seed)
    model = Backbone().to(memory_format=torch.channels_last)
    saved = torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "model": model.state_dict()}
    model.load_state_dict(saved["model"])
    start, optimizer, smoothed = saved["step"], optimizer_for(model), np.zeros(4)
    random = np.random.default_rng([seed, start])
    scenes = Replay(generator.start("networks", int(random.integers(2**32))), REPLAY_CAPACITY)
    scenes.refresh(300)
    progress = trange(start + 1, steps + 1, initial=start, total=steps, mininterval=5, unit="step")
    for step in progress:
        scenes.refresh(FRESH)
        losses = loss(model, *batch(scenes.draw(BATCH, random), mirrored=step % 3 == 0))
        losses.sum().backward()
        optimizer.step(PEAK_RATE * min((step - start) / WARM_UP, 1.0, 2 * (1 - step / steps)))
        smoothed += (losses.detach().numpy() - smoothed) * max(0.01, 1 / (step - start))
        progress.set_postfix(losses=smoothed.round(3), refresh=False)
        if step % CHECKPOINT_PERIOD == 0 or step == steps:
            torch.save({"step": step, "model": model.state_dict()}, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
    scenes.stream.close()
    return model


def main() -> None:
    args = training_parser(__doc__, steps=12_000).parse_args()
    model = train(Generator(args.generator, args.data, args.fonts), args.checkpoint, args.steps, args.seed)
    export(model, (torch.rand(1, 1, 96, 128) < 0.05).float(), args.out, args.generator)


if __name__ == "__main__":
    main()
