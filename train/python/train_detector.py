"""Trains the detector, on a CUDA GPU if there is one, and exports it as ONNX. Resumes from its checkpoint."""

import copy
import math
import os
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from augmentation import degrade_ink, sample_warp, warp_cells, warp_ink
from detector_data import CELLS, SIDE, Generator
from detector_loss import DetectorLoss
from detector_net import Detector
from muon import Optimizer
from options import training_parser
from replay_buffer import ReplayBuffer
from torch import Tensor
from tqdm import tqdm

from export import export


class StreamPlan(NamedTuple):
    """A generator stream's part in a batch, in the processor cores and in the replay memory."""

    batch_rows: int
    core_fraction: float
    capacity: int


GENERATED_STREAMS = {
    "mechanical": StreamPlan(64, 0.45, 280_000),
    "electrical": StreamPlan(26, 0.2, 120_000),
    "other": StreamPlan(26, 0.2, 120_000),
}
REAL_STREAMS = {
    "figures": StreamPlan(28, 0.0, 40_000),
    "circuits": StreamPlan(8, 0.0, 20_000),
    "negatives": StreamPlan(8, 0.0, 30_000),
}
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
IS_CUDA = DEVICE.type == "cuda"
# Without a GPU, batches and replay buffers are this many times smaller.
SIZE_DIVISOR = 1 if IS_CUDA else 8
# The trainer waits for a stream that falls behind by more than this many uses of each example.
MAX_REUSE = 12 if IS_CUDA else 4
PEAK_RATE, WARM_UP_STEPS, DECAY_FRACTION = 2.5e-3, 300, 0.7
# The teacher is a moving average of the weights. Its targets count fully once it has had time to learn.
TEACHER_DECAY, CONSISTENCY_WEIGHT, CONSISTENCY_RAMP_STEPS = 0.999, 0.35, 20_000
CHECKPOINT_SECONDS = 30


def split_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The ink (n, 1, side, side), from 0 to 1, and the labels (n, cells, cells, 3) of some examples."""
    return rows[:, : SIDE * SIDE].view(-1, 1, SIDE, SIDE) / 255, rows[:, SIDE * SIDE :].view(-1, CELLS, CELLS, 3)


def run_model(model: Detector, ink: Tensor) -> Tensor:
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=IS_CUDA, cache_enabled=False):
        return model(ink.contiguous(memory_format=torch.channels_last))


class Trainer:
    """A student that sees distorted crops, and a teacher that labels undistorted real ones for it."""

    def __init__(self, loss: DetectorLoss) -> None:
        self.loss = loss
        self.student = Detector(len(loss.class_names)).to(DEVICE, memory_format=torch.channels_last)
        self.teacher = copy.deepcopy(self.student).eval().requires_grad_(False)
        kernels = [weight for weight in self.student.parameters() if weight.dim() == 4]
        self.optimizer = Optimizer(self.student, kernels[1:-1])
        self.step_count = 0
        # Tensors, so that a captured step reads their current values.
        self.rate, self.consistency_weight = torch.zeros((), device=DEVICE), torch.zeros((), device=DEVICE)
        self.mean_losses = torch.zeros(2, device=DEVICE)

    @torch.compile(disable=not IS_CUDA)
    def compute_losses(self, ink: Tensor, labels: Tensor, targets: Tensor) -> Tensor:
        generated, real = run_model(self.student, ink).split([len(labels), len(targets)])
        supervised = self.loss.compute_supervised_loss(generated, labels)
        return torch.stack([supervised, self.loss.compute_consistency_loss(real, targets)])

    def run_step(self, generated_rows: Tensor, real_rows: Tensor, background_rows: Tensor) -> None:
        (generated_ink, labels), (real_ink, partial_labels) = split_rows(generated_rows), split_rows(real_rows)
        with torch.no_grad():
            # An affine warp would falsify the directions and radii of generated labels.
            generated_grid = sample_warp(generated_ink, is_affine=False)
            real_grid = sample_warp(real_ink, is_affine=True)
            labels = warp_cells(labels, generated_grid, "nearest", "border").to(torch.uint8).contiguous()
            targets = self.loss.compute_targets(run_model(self.teacher, real_ink), partial_labels)
            targets = warp_cells(targets, real_grid, "bilinear", "zeros").contiguous()
            ink = torch.cat([warp_ink(generated_ink, generated_grid), warp_ink(real_ink, real_grid)])
            ink = degrade_ink(ink, split_rows(background_rows)[0])
        losses = self.compute_losses(ink, labels, targets)
        (losses[0] + self.consistency_weight * losses[1]).backward()
        self.optimizer.step(self.rate)
        self.mean_losses.lerp_(losses.detach(), 0.005)
        averages, values = (
            [value for value in model.state_dict().values() if value.is_floating_point()]
            for model in (self.teacher, self.student)
        )
        torch._foreach_lerp_(averages, values, 1 - TEACHER_DECAY)

    def save_checkpoint(self, file: Path) -> None:
        """The optimizer's moments are left out: a resumed run warms up again."""
        state = {"step": self.step_count, "student": self.student.state_dict(), "teacher": self.teacher.state_dict()}
        torch.save(state, file.with_suffix(".new"))
        file.with_suffix(".new").replace(file)

    def load_checkpoint(self, file: Path) -> None:
        state = torch.load(file, DEVICE)
        self.step_count = state["step"]
        self.student.load_state_dict(state["student"])
        self.teacher.load_state_dict(state["teacher"])


def capture_graph(run_step: Callable[[], None]) -> Callable[[], None]:
    """Records `run_step` as a CUDA graph, since launching its kernels takes longer than running them."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            run_step()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    # The replay buffers' threads allocate pinned memory meanwhile.
    with torch.cuda.graph(graph, capture_error_mode="thread_local"):
        run_step()
    return graph.replay


class Batches:
    """Assembles each batch into the same tensors, as a CUDA graph requires."""

    def __init__(self, generator: Generator, seed: int) -> None:
        self.buffers, self.row_counts = {}, {}
        for index, (name, plan) in enumerate((GENERATED_STREAMS | REAL_STREAMS).items()):
            process_count = max(1, int(plan.core_fraction * (os.cpu_count() or 1)))
            streams = [generator.start(name, seed + 1000 * index + process) for process in range(process_count)]
            self.buffers[name] = ReplayBuffer(streams, plan.capacity // SIZE_DIVISOR, DEVICE)
            self.row_counts[name] = plan.batch_rows // SIZE_DIVISOR
        self.batch_count = 0
        self.tensors = self.sample()

    def sample(self) -> list[Tensor]:
        """The generated rows, the real rows, and a background for each of them."""
        self.batch_count += 1
        for name, buffer in self.buffers.items():
            buffer.ingest(math.ceil(self.batch_count * self.row_counts[name] / MAX_REUSE))
        generated, real = (
            torch.cat([self.buffers[name].sample(self.row_counts[name]) for name in streams])
            for streams in (GENERATED_STREAMS, REAL_STREAMS)
        )
        return [generated, real, self.buffers["negatives"].sample(len(generated) + len(real))]

    def advance(self) -> None:
        for tensor, rows in zip(self.tensors, self.sample(), strict=True):
            tensor.copy_(rows)


def train(trainer: Trainer, batches: Batches, args: Namespace, deadline: float) -> None:
    def run_eagerly() -> None:
        trainer.run_step(*batches.tensors)

    run_step = capture_graph(run_eagerly) if IS_CUDA else run_eagerly
    first_step, start_time = trainer.step_count, time.time()
    checkpoint_time = start_time
    progress_bar = tqdm(initial=first_step, total=args.steps, mininterval=CHECKPOINT_SECONDS, unit="step")
    while True:
        progress = max(trainer.step_count / args.steps, (time.time() - start_time) / (deadline - start_time))
        if progress >= 1:
            break
        trainer.step_count += 1
        warm_up = (trainer.step_count - first_step) / WARM_UP_STEPS
        trainer.rate.fill_(PEAK_RATE * min(warm_up, 1.0, (1 - progress) / DECAY_FRACTION))
        trainer.consistency_weight.fill_(
            CONSISTENCY_WEIGHT * min(1.0, trainer.step_count / CONSISTENCY_RAMP_STEPS) ** 2
        )
        batches.advance()
        run_step()
        progress_bar.update()
        if time.time() - checkpoint_time > CHECKPOINT_SECONDS:
            checkpoint_time = time.time()
            trainer.save_checkpoint(args.checkpoint)
            example_count = sum(buffer.written_count for buffer in batches.buffers.values())
            progress_bar.set_postfix(losses=trainer.mean_losses.cpu().numpy().round(4), examples=example_count)
    trainer.save_checkpoint(args.checkpoint)


def main() -> None:
    parser = training_parser(__doc__, steps=130_000)
    parser.add_argument("--seconds", type=float, default=math.inf, help="shortens the schedule to end by then")
    args = parser.parse_args()
    deadline = time.time() + args.seconds
    torch.manual_seed(args.seed)
    torch.backends.cudnn.benchmark = torch.backends.cuda.matmul.allow_tf32 = True
    trainer = Trainer(DetectorLoss(args.generator).to(DEVICE))
    if args.checkpoint.exists():
        trainer.load_checkpoint(args.checkpoint)
    generator = Generator(args.generator, args.data, args.fonts)
    batches = Batches(generator, seed=(args.seed << 40) + (trainer.step_count << 16))
    try:
        train(trainer, batches, args, deadline)
    finally:
        for buffer in batches.buffers.values():
            buffer.close()
    # Not square, so that the export's check would notice swapped axes.
    example = split_rows(batches.tensors[0][:1])[0][..., :192].cpu().contiguous()
    metadata = {"classes": ",".join(trainer.loss.class_names)}
    export(trainer.teacher.cpu(), example, args.out, generator.program, metadata=metadata)


if __name__ == "__main__":
    main()
