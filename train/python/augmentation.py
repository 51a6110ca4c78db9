"""Random distortions of a batch of crops, on the device that holds it. Ink is (n, 1, side, side), from 0 to 1."""

import torch
from torch import Tensor
from torch.nn import functional


def sample_amounts(ink: Tensor, low: float, high: float, probability: float = 1.0) -> Tensor:
    """For each crop, a uniform value from `low` to `high` with `probability`, and otherwise 0."""
    values, draws = torch.rand(2, len(ink), 1, 1, 1, device=ink.device)
    return (low + (high - low) * values) * (draws < probability)


def sample_field(ink: Tensor, resolution: int, channel_count: int = 1) -> Tensor:
    """Smooth noise of the crops' size, with `resolution` independent values along each side."""
    noise = torch.randn(len(ink), channel_count, resolution, resolution, device=ink.device)
    return functional.interpolate(noise, size=ink.shape[2:], mode="bilinear", align_corners=True)


def sample_warp(ink: Tensor, *, is_affine: bool) -> Tensor:
    """An elastic sampling grid (n, 2, side, side). `is_affine` adds scale, rotation, shear and translation."""
    side = ink.shape[2]
    axis = (torch.arange(side, device=ink.device) + 0.5) * (2 / side) - 1
    x, y = axis.expand(len(ink), 1, side, side), axis[:, None].expand(len(ink), 1, side, side)
    if is_affine:
        scale, angle = sample_amounts(ink, -0.4, 0.5).exp(), sample_amounts(ink, -0.14, 0.14, 0.6)
        x = x * scale * sample_amounts(ink, -0.2, 0.2).exp() + y * sample_amounts(ink, -0.12, 0.12, 0.5)
        y = y * scale
        x, y = x * angle.cos() - y * angle.sin(), x * angle.sin() + y * angle.cos()
        x, y = x + sample_amounts(ink, -0.1, 0.1), y + sample_amounts(ink, -0.1, 0.1)
    offsets = sample_field(ink, 7, 2) * sample_amounts(ink, 0, 3.0, 0.7)
    offsets = offsets + sample_field(ink, 25, 2) * sample_amounts(ink, 0, 0.9, 0.5)
    return torch.cat([x, y], 1) + offsets * (2 / side)


def warp_ink(ink: Tensor, grid: Tensor) -> Tensor:
    """Bicubic, since bilinear sampling would leave no crop as sharp as the product's input."""
    return functional.grid_sample(ink, grid.permute(0, 2, 3, 1), "bicubic", align_corners=False).clamp(0, 1)


def warp_cells(cells: Tensor, grid: Tensor, mode: str, padding_mode: str) -> Tensor:
    """Applies the ink's `grid` to values (n, side / 2, side / 2, channels) for each cell."""
    cell_grid = functional.avg_pool2d(grid, 2).permute(0, 2, 3, 1)
    warped = functional.grid_sample(cells.permute(0, 3, 1, 2).float(), cell_grid, mode, padding_mode, False)
    return warped.permute(0, 2, 3, 1)


def degrade_ink(ink: Tensor, background: Tensor) -> Tensor:
    """Varies stroke width, contrast and sharpness, and adds gaps, noise and bleed-through from `background`."""
    ink = torch.lerp(ink, functional.max_pool2d(ink, 3, 1, 1), sample_amounts(ink, 0, 0.5, 0.15))
    ink = ink.clamp(1e-6, 1) ** sample_amounts(ink, -0.4, 0.45, 0.5).exp()
    ink = ink * (1 - sample_amounts(ink, 0, 0.6, 0.35) * torch.sigmoid(2 * sample_field(ink, 6)))
    ink = ink * (1 - sample_amounts(ink, 0.4, 1, 0.12) * torch.sigmoid(6 * (sample_field(ink, 64) - 1)))
    ink = torch.lerp(ink, functional.avg_pool2d(ink, 3, 1, 1), sample_amounts(ink, 0, 0.8, 0.2))
    ink = torch.maximum(ink, background.flip(3) * sample_amounts(ink, 0.03, 0.22, 0.15))
    grain = torch.randn_like(ink) * sample_amounts(ink, 0, 0.06, 0.15)
    mottling = sample_field(ink, 90).abs() * sample_amounts(ink, 0, 0.12, 0.12)
    return (ink + grain + mottling).clamp(0, 1)
