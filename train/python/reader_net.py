"""The reader: a small convolutional network that spells out lines of writing, trained with CTC."""

import torch
from detector_net import Residual, layer
from torch import Tensor, nn
from torch.nn import functional

# As in src/text/strip.rs.
HEIGHT, STEP, CLASSES = 32, 4, 75
# In an answer, a step that belongs to no line.
BETWEEN = 255
LINE_WIDTH = 96


def unit(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels, momentum=0.03), nn.ReLU(inplace=True))


class Along(nn.Module):
    """Tells each step about its neighbours."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.body = unit(nn.Conv2d(LINE_WIDTH, LINE_WIDTH, (1, 3), 1, (0, reach), (1, reach), bias=False))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


class Reader(nn.Sequential):
    """Maps ink (n, 1, 32, w), from 0 to 1, to logits (n, classes, 1, w / 4)."""

    def __init__(self) -> None:
        super().__init__(
            layer(1, 16, 4, 2),
            layer(16, 32, stride=2),
            Residual(32),
            unit(nn.Conv2d(32, 48, 3, (2, 1), 1, bias=False)),
            Residual(48),
            unit(nn.Conv2d(48, LINE_WIDTH, (4, 1), bias=False)),
            Along(1),
            Along(2),
            Along(4),
            Along(1),
            nn.Conv2d(LINE_WIDTH, CLASSES, 1),
        )


def spelling_loss(output: Tensor, answers: Tensor) -> Tensor:
    """The mean CTC loss of the lines in some strips. Each must be spelled within its own steps."""
    edges = functional.pad(answers != BETWEEN, (1, 1)).to(torch.int8).diff()
    (strips, starts), ends = (edges == 1).nonzero().unbind(1), (edges == -1).nonzero()[:, 1]
    lengths, width = ends - starts, answers.shape[1]
    offsets = torch.arange(int(lengths.max()), device=output.device)[:, None]
    steps = strips * width + (starts + offsets).clamp(max=width - 1)
    chances = output.permute(0, 2, 3, 1).flatten(0, 2).float().log_softmax(1)
    classes = (answers.flatten()[steps].long() * (offsets < lengths)).T
    spelled = classes > 0
    total = torch.zeros((), device=output.device)
    # Most lines are short, and padding them all to the longest would cost a CPU as much as the network.
    for group in lengths.argsort().chunk(1 if output.is_cuda else 3):
        own = steps[: int(lengths[group].max()), group]
        lines = chances.index_select(0, own.flatten()).view(*own.shape, CLASSES)
        targets, counts = classes[group][spelled[group]], spelled[group].sum(1)
        total = total + functional.ctc_loss(lines, targets, lengths[group], counts, reduction="sum", zero_infinity=True)
    return total / len(lengths)
