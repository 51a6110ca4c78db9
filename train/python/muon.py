"""Momentum with orthogonalised steps (Muon), which small convolutional networks learn much faster by than by Adam."""

import torch
from torch import Tensor, nn

MOMENTUM, DECAY = 0.95, 0.05
# Jordan's quintic, which takes every singular value to about one in five rounds.
QUINTIC, ROUNDS = (3.4445, -4.775, 2.0315), 5
# A step is as large as a typical one of Adam's, so that one rate serves both.
STEP_RMS = 0.2


def orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    linear, cubic, quintic = QUINTIC
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(ROUNDS):
        square = matrix @ matrix.T
        matrix = matrix.addmm(square.addmm(square, square, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix


class Optimizer:
    """Muon for the kernels of `hidden`, AdamW for every other parameter of `model`.

    PyTorch's own Muon takes only matrices and insists on bfloat16, which many processors lack. With a
    tensor for its rate, a step can be captured in a CUDA graph.
    """

    def __init__(self, model: nn.Module, hidden: list[nn.Parameter]) -> None:
        self.hidden = hidden
        # Plain descent at a rate of one leaves each kernel's direction in these.
        self.directions = [torch.zeros_like(kernel) for kernel in hidden]
        others = [parameter for parameter in model.parameters() if all(parameter is not kernel for kernel in hidden)]
        self.parts = [
            torch.optim.SGD(self.directions, lr=1.0, momentum=MOMENTUM, nesterov=True),
            torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.0, capturable=hidden[0].is_cuda),
        ]

    @torch.no_grad()
    def step(self, rate: float | Tensor) -> None:
        for kernel, direction in zip(self.hidden, self.directions, strict=True):
            direction.zero_().grad, kernel.grad = kernel.grad, None
        self.parts[1].param_groups[0]["lr"] = rate
        for part in self.parts:
            part.step()
            part.zero_grad()
        for kernel, direction in zip(self.hidden, self.directions, strict=True):
            step = orthogonal(direction.flatten(1))
            kernel.sub_(
                rate * (DECAY * kernel).add_(step.reshape(kernel.shape), alpha=STEP_RMS * max(step.shape) ** 0.5)
            )
