"""Trains the reader of labels, resuming from its checkpoint if there is one, and exports it as ONNX."""

import math
import os
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from queue import Queue
from threading import Thread

import numpy as np
import torch
from detector_data import Bytes, Generator, Stream
from muon import Optimizer
from options import training_parser
from precision import autocast
from reader_net import BETWEEN, HEIGHT, STEP, Reader, spelling_loss
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from export import export

WIDTH = 640
STRIP_BYTES = HEIGHT * WIDTH + WIDTH // STEP
CHUNK_STRIPS, INITIAL_STRIPS = 32, 256
# The mean number of batches that a strip appears in is at least this.
MIN_REUSE = 2
WARM_UP_STEPS = 200
CHECKPOINT_PERIOD_STEPS, LOG_PERIOD_STEPS = 1000, 50
# The control grid of the elastic distortion, in pixels.
KNOT_SPACING, MAX_DISPLACEMENT = 12, 1.6
# Training lines are harder than real labels, which leaves the reader underconfident on those.
LOGIT_SCALE = 1.6


@dataclass(frozen=True)
class Hyperparameters:
    batch_strips: int
    replay_strips: int
    peak_rate: float


HYPERPARAMETERS = {"cpu": Hyperparameters(8, 10_000, 3e-3), "cuda": Hyperparameters(128, 400_000, 6e-3)}


class ReplayBuffer:
    """A ring buffer of strips on the training device, which generator processes fill in the background."""

    def __init__(self, streams: list[Stream], capacity: int, device: torch.device) -> None:
        self.streams = streams
        self.chunks: Queue[Bytes | RuntimeError] = Queue(maxsize=2 * len(streams))
        row_count = capacity // CHUNK_STRIPS * CHUNK_STRIPS
        self.rows = torch.empty((row_count, STRIP_BYTES), dtype=torch.uint8, device=device)
        self.written_count = self.drawn_count = 0
        for stream in streams:
            Thread(target=self.read_stream, args=(stream,), daemon=True).start()

    def read_stream(self, stream: Stream) -> None:
        try:
            while True:
                self.chunks.put(stream.take(CHUNK_STRIPS))
        except RuntimeError as error:
            self.chunks.put(error)

    def draw_batch(self, strip_count: int) -> Tensor:
        """Stores the chunks that have arrived, and samples `strip_count` rows."""
        self.drawn_count += strip_count
        # A full queue blocks the generators, which leaves a shared CPU to the training.
        max_count = INITIAL_STRIPS + self.drawn_count // MIN_REUSE
        while self.written_count < INITIAL_STRIPS or (self.written_count < max_count and not self.chunks.empty()):
            chunk = self.chunks.get()
            if isinstance(chunk, RuntimeError):
                raise chunk
            start = self.written_count % len(self.rows)
            self.rows[start : start + CHUNK_STRIPS].copy_(torch.tensor(chunk))
            self.written_count += CHUNK_STRIPS
        row_count = min(self.written_count, len(self.rows))
        return self.rows[torch.randint(row_count, (strip_count,), device=self.rows.device)]

    def close(self) -> None:
        for stream in self.streams:
            stream.close()


def split_strips(strips: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the ink (n, 1, height, width), from 0 to 1, and the targets (n, steps)."""
    return strips[:, : HEIGHT * WIDTH].reshape(-1, 1, HEIGHT, WIDTH) / 255, strips[:, HEIGHT * WIDTH :]


def augment_ink(ink: Tensor, targets: Tensor) -> Tensor:
    """Applies an elastic distortion, a sub-pixel shift and a contrast change. The separators are left unchanged."""
    count, device = len(ink), ink.device
    knots = torch.randn(count, 2, 3, WIDTH // KNOT_SPACING, device=device)
    knots *= torch.rand(count, 1, 1, 1, device=device) * MAX_DISPLACEMENT
    knots += torch.rand(count, 2, 1, 1, device=device) - 0.5
    shifts = functional.interpolate(knots, (HEIGHT, WIDTH), mode="bilinear")
    xs = (torch.arange(WIDTH, device=device) + 0.5 + shifts[:, 0]) * (2 / WIDTH) - 1
    ys = (torch.arange(HEIGHT, device=device)[:, None] + 0.5 + shifts[:, 1]) * (2 / HEIGHT) - 1
    distorted = functional.grid_sample(ink, torch.stack([xs, ys], 3), align_corners=False)
    # Interpolation blurs, and the product's input is not resampled a second time.
    distorted = torch.where(torch.rand(count, 1, 1, 1, device=device) < 0.2, ink, distorted)
    gain = (0.4 * torch.randn(count, 1, 1, 1, device=device)).exp()
    is_separator = (targets == BETWEEN).repeat_interleave(STEP, 1)[:, None, None]
    return torch.where(is_separator, ink, gain * distorted / (1 + (gain - 1) * distorted))


def train_reader(generator: Generator, checkpoint: Path, steps: int, time_limit_s: float, seed: int) -> Reader:
    """The learning rate falls to zero at `steps` or at `time_limit_s`, whichever comes first."""
    start_time = time.monotonic()
    saved = torch.load(checkpoint, map_location="cpu") if checkpoint.exists() else None
    step, start_progress = (saved["step"], saved["progress"]) if saved else (0, 0.0)
    torch.manual_seed(seed)
    model = Reader()
    if saved:
        model.load_state_dict(saved["model"])
    if start_progress >= 1:
        return model

    seeds = np.random.default_rng([seed, step]).integers(2**32, size=max(1, len(os.sched_getaffinity(0)) - 2))
    streams = [generator.start("labels", int(stream_seed), STRIP_BYTES) for stream_seed in seeds]
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    if device.type == "cuda":
        torch.set_num_threads(1)
        torch.backends.cudnn.benchmark = True
    parameters = HYPERPARAMETERS[device.type]
    model.to(device, memory_format=torch.channels_last)
    optimizer = Optimizer(model, [weight for weight in model.parameters() if weight.dim() == 4][1:-1])
    for part, state in zip(optimizer.parts, saved["optimizer"] if saved else [], strict=False):
        part.load_state_dict(state)

    progress, losses = start_progress, []
    with closing(ReplayBuffer(streams, parameters.replay_strips, device)) as replay, tqdm(mininterval=10) as bar:
        while progress < 1:
            step += 1
            ink, targets = split_strips(replay.draw_batch(parameters.batch_strips))
            ink = augment_ink(ink, targets).contiguous(memory_format=torch.channels_last)
            with autocast(device.type):
                output = model(ink)
            loss = spelling_loss(output, targets)
            loss.backward()
            optimizer.step(parameters.peak_rate * min(step / WARM_UP_STEPS, 1 - progress))
            progress = max(step / steps, start_progress + (time.monotonic() - start_time) / time_limit_s)
            losses.append(loss.detach())
            bar.update()
            if step % LOG_PERIOD_STEPS == 0:
                mean_loss, losses = float(torch.stack(losses).mean()), []
                bar.set_postfix(done=f"{progress:.0%}", loss=mean_loss, strips=replay.written_count, refresh=False)
            if step % CHECKPOINT_PERIOD_STEPS == 0 or progress >= 1:
                states = [part.state_dict() for part in optimizer.parts]
                state = {"step": step, "progress": progress, "model": model.state_dict(), "optimizer": states}
                torch.save(state, checkpoint.with_suffix(".new"))
                checkpoint.with_suffix(".new").replace(checkpoint)
    return model.cpu()


@torch.no_grad()
def scale_logits(model: Reader) -> None:
    for parameter in list(model.children())[-1].parameters():
        parameter.mul_(LOGIT_SCALE)


def main() -> None:
    parser = training_parser(__doc__, steps=20_000)
    parser.add_argument("--time-limit", type=float, default=math.inf, help="maximum training time in seconds")
    args = parser.parse_args()
    generator = Generator(args.generator, args.data, args.fonts)
    model = train_reader(generator, args.checkpoint, args.steps, args.time_limit, args.seed)
    scale_logits(model)
    with closing(generator.start("labels", args.seed, STRIP_BYTES)) as stream:
        ink = split_strips(torch.tensor(stream.take(1)))[0]
    export(model, ink, args.out, generator.program)


if __name__ == "__main__":
    main()
