"""The backbone of taught domains: it finds symbols of any kind, and tells their ink from lines, heads and text."""

import torch
from detector_data import CELLS, SIDE
from detector_net import Residual, Up, layer
from torch import Tensor, nn
from torch.nn import functional

FEATURES, STRIDE = 48, 8
# In the order of `Role` in src/teach/backbone.rs, each with its weight in the loss.
ROLES = {"paper": 0.5, "symbol": 1.0, "line": 1.0, "head": 2.0, "text": 0.7}
# As in train/src/network/answer.rs.
SYMBOLS, GRID = 48, 6
# Nothing is asked about a symbol whose size, the root of its box's area in pixels, is outside this range.
SMALLEST, LARGEST = 11, 100
# Box sizes are logarithms of multiples of this many pixels.
UNIT = 32


class Backbone(nn.Module):
    """Maps ink (n, 1, h, w) to (n, 48 + 5 + 80, h / 8, w / 8).

    Each place holds its features; the logit that it is a symbol's middle; the offset of that middle and the logarithms
    of the box's sides; and the logits of each role for its sixteen 2×2 cells, role by role.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(1, 16, 4, 2), layer(16, 24, stride=2), Residual(24))
        self.middle = nn.Sequential(layer(24, FEATURES, stride=2), Residual(FEATURES))
        self.coarse = nn.Sequential(layer(FEATURES, FEATURES, stride=2), Residual(FEATURES))
        self.coarsest = nn.Sequential(layer(FEATURES, FEATURES, stride=2), Residual(FEATURES), Residual(FEATURES))
        self.up = nn.ModuleList([Up(FEATURES, FEATURES), Up(FEATURES, FEATURES), Up(FEATURES, 24)])
        self.deepen = Residual(FEATURES)
        self.symbol = nn.Conv2d(FEATURES, 5, 1)
        self.roles = nn.Conv2d(24, 16 * len(ROLES), 2, 2)
        # Only training uses it: drawing the whole symbol from one place makes the features tell shapes apart.
        self.redraw = nn.Linear(FEATURES, GRID * GRID)

    def forward(self, ink: Tensor) -> Tensor:
        return torch.cat(self.parts(ink), 1)

    def parts(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        fine = self.fine(ink)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        mixed = self.up[1](self.up[0](self.coarsest(coarse), coarse), middle)
        features = self.deepen(mixed)
        return features, self.symbol(features), self.roles(self.up[2](mixed, fine))


def rows(maps: Tensor) -> Tensor:
    return maps.permute(0, 2, 3, 1).flatten(0, 2)


def role_loss(logits: Tensor, ink: Tensor, roles: Tensor) -> Tensor:
    """Only inked cells count: nobody asks what blank paper is."""
    inked = functional.avg_pool2d(ink.float(), SIDE // CELLS) > 0.2
    wanted = rows(functional.pixel_unshuffle(torch.where(inked | (roles > 0), roles, 255), 4))
    place, cell = (wanted != 255).nonzero().unbind(1)
    index = (place * logits.shape[1] + cell)[None] + 16 * torch.arange(len(ROLES))[:, None]
    chosen = rows(logits).flatten().index_select(0, index.flatten()).view(1, len(ROLES), -1).float()
    return functional.cross_entropy(chosen, wanted[place, cell].long()[None], torch.tensor(list(ROLES.values())))


def symbol_losses(model: Backbone, features: Tensor, found: Tensor, symbols: Tensor) -> list[Tensor]:
    """How badly symbols are found, boxed and redrawn. `symbols` is (n, symbols, 4 + grid²); absent ones are zeros."""
    symbols = symbols[:, : max(1, int((symbols[..., 2] > 0).sum(1).max()))]
    low, high = symbols[..., :2], symbols[..., 2:4]
    middles, sides = (low + high) / 2, (high - low).clamp(min=1)
    steps = (torch.arange(SIDE // STRIDE) + 0.5) * STRIDE
    # How far each place is from each symbol's middle, where 1 is the rim of the area that answers for it.
    across, down = (((steps - middles[..., None]) / (0.25 * sides[..., None]).clamp(min=7)) ** 2).unbind(2)
    distances = (down[..., None] + across[..., None, :]).flatten(2) + 1e3 * (high[..., :1] == 0)
    distance, owner = distances.min(1)
    size = sides.prod(2).sqrt()
    in_sight = ((low > -0.1 * sides) & (high < SIDE + 0.1 * sides)).all(2)
    is_fair = (in_sight & (size > SMALLEST) & (size < LARGEST)).gather(1, owner)
    wanted = (1.5 - 1.5 * distance).clamp(0, 1).flatten() * is_fair.flatten()
    counts = (is_fair | (distance > 2)).flatten()
    share = (size / UNIT).clamp(min=1).reciprocal().gather(1, owner).flatten()
    output = rows(found).float()
    surprise = functional.binary_cross_entropy_with_logits(output[:, 0], wanted, reduction="none")
    finding = (surprise * (output[:, 0].sigmoid() - wanted).abs() * counts * torch.where(wanted > 0, share, 1)).sum()

    example, place = (is_fair & (distance < 1.5)).nonzero().unbind(1)
    flat, symbol = example * owner.shape[1] + place, owner[example, place]
    at = torch.stack([steps[place % len(steps)], steps[place // len(steps)]], 1)
    box, side = output[flat, 1:], sides[example, symbol]
    shift = (at + UNIT * box[:, :2] - middles[example, symbol]) / side
    errors = torch.cat([2 * shift, box[:, 2:] - (side / UNIT).log()], 1)
    weights = share[flat] * (0.3 + wanted[flat])
    boxing = functional.smooth_l1_loss(errors, torch.zeros_like(errors), reduction="none", beta=0.05).sum(1)
    grid = symbols[example, symbol, 4:]
    drawn = model.redraw(rows(features).index_select(0, flat).float()).log_softmax(1)
    redrawing = functional.kl_div(drawn, grid, reduction="none").sum(1)
    total = weights.sum() + 1
    return [1.5 * finding / total, 0.7 * (boxing * weights).sum() / total, 2 * (redrawing * weights).sum() / total]
