"""The shape embedding's network."""

from torch import Tensor, nn

RASTER = (4, 32, 32)
FEATURES = 256


def convolution(inputs: int, outputs: int, *, pool: bool = False) -> list[nn.Module]:
    pooling = [nn.MaxPool2d(2)] if pool else []
    return [nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), *pooling, nn.BatchNorm2d(outputs), nn.ReLU()]


class Embedding(nn.Module):
    """Rasters to vectors whose cosine is high for drawings of the same thing."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(RASTER[0], 32, 4, stride=2, padding=1, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(),
            *convolution(32, 64, pool=True),
            *convolution(64, 96),
            *convolution(96, 128, pool=True),
            *convolution(128, 128),
            *convolution(128, FEATURES),
        )
        self.standardize = nn.BatchNorm1d(FEATURES, affine=False)

    def forward(self, rasters: Tensor) -> Tensor:
        return self.standardize(self.layers(rasters).mean((2, 3)).float())
