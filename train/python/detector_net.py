"""The detector: a small U-shaped network that sees about 400 pixels around each cell."""

from torch import Tensor, nn
from torch.nn import functional

# Cosine and sine of the direction, the same of twice the direction, and the logarithm of the radius.
GEOMETRY = 5
# Channels at 1/2, 1/4, 1/8, 1/16 and 1/32 of the input's size, and those that the head reads.
WIDTHS, HEAD_WIDTH = (16, 32, 56, 96, 128), 40


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs, momentum=0.03), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = layer(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


class Up(nn.Module):
    """Brings what a coarser level knows to a finer one."""

    def __init__(self, coarse: int, fine: int, outputs: int | None = None) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(coarse, fine, 1)
        self.mix = layer(fine, outputs or fine)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        return self.mix(fine + functional.interpolate(self.narrow(coarse), scale_factor=2.0))


class Detector(nn.Module):
    """Maps ink (n, 1, h, w), from 0 to 1, to (n, 4 * classes + geometry, h / 4, w / 4).

    Each output position holds the class logits of its four cells, in reading order, and then its geometry.
    """

    def __init__(self, class_count: int) -> None:
        super().__init__()
        half, quarter, eighth, sixteenth, coarsest = WIDTHS
        self.down = nn.ModuleList(
            [
                nn.Sequential(layer(1, half, 4, 2), layer(half, quarter, stride=2), Residual(quarter)),
                nn.Sequential(layer(quarter, eighth, stride=2), Residual(eighth), Residual(eighth)),
                nn.Sequential(layer(eighth, sixteenth, stride=2), Residual(sixteenth), Residual(sixteenth)),
                nn.Sequential(layer(sixteenth, coarsest, stride=2), Residual(coarsest), Residual(coarsest)),
            ]
        )
        self.up = nn.ModuleList([Up(coarsest, sixteenth), Up(sixteenth, eighth), Up(eighth, quarter, HEAD_WIDTH)])
        self.head = nn.Conv2d(HEAD_WIDTH, 4 * class_count + GEOMETRY, 1)

    def forward(self, ink: Tensor) -> Tensor:
        levels = [ink]
        for stage in self.down:
            levels.append(stage(levels[-1]))
        features = levels[-1]
        for stage, fine in zip(self.up, levels[-2:0:-1], strict=True):
            features = stage(features, fine)
        return self.head(features)


def split_output(output: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the logits (n, h / 2, w / 2, classes) and the geometry (n, h / 2, w / 2, 5) of each cell."""
    count, _, rows, columns = output.shape
    positions = output.permute(0, 2, 3, 1).float()
    logits = positions[..., :-GEOMETRY].reshape(count, rows, columns, 2, 2, -1).transpose(2, 3)
    geometry = positions[:, :, None, :, None, -GEOMETRY:].expand(-1, -1, 2, -1, 2, -1)
    return logits.reshape(count, 2 * rows, 2 * columns, -1), geometry.reshape(count, 2 * rows, 2 * columns, -1)
