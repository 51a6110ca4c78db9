"""The detector's losses: supervised on generated drawings, and self-training on real ink."""

import json
import math
import subprocess
from pathlib import Path

import torch
from detector_net import split_output
from torch import Tensor, nn
from torch.nn import functional

# Thin classes cover few cells, and a single miss decides a whole diagram, so they weigh more than areas.
DEFAULT_CLASS_WEIGHT = 3.5
CLASS_WEIGHTS = {
    **dict.fromkeys(["paper", "text", "mass", "disc", "inertia", "transfer-block"], 1.0),
    **dict.fromkeys(["ground", "op-amp", "rod", "out-of-scope", "signal"], 1.3),
    **dict.fromkeys(["block", "bar", "rope", "unknown-part", "npn", "pnp", "nmos", "pmos"], 2.0),
    **dict.fromkeys(["force-text", "lead", "resistor"], 3.0),
    **dict.fromkeys(["force", "damper", "fixed-pin", "capacitor"], 5.0),
    **dict.fromkeys(["slider", "crossing"], 7.0),
}
POLAR_CLASSES = ["diode", "led", "zener", "voltage-source", "current-source"]
POLAR_CLASSES += ["controlled-voltage-source", "controlled-current-source"]
DIRECTED_CLASSES = [*POLAR_CLASSES, "force", "damper", "earth", "signal", "torque", "control-port"]
DIRECTED_CLASSES += ["reference-port", "output-port"]
AXIAL_CLASSES = [*DIRECTED_CLASSES, "spring", "bar", "slider", "resistor", "capacitor", "inductor", "ac-source"]
AXIAL_CLASSES += ["switch", "closed-switch", "unknown-part", "meter", "rope", "shaft", "torsion-spring"]
SIZED_CLASSES = [*AXIAL_CLASSES, "pivot", "fixed-pin"]
# A label stores a radius in this many steps a pixel, and a direction in 256ths of a turn.
RADIUS_STEPS = 4
GEOMETRY_WEIGHT = 0.06
# Below 1, it sharpens the teacher's probabilities.
TEACHER_TEMPERATURE = 0.7
EXCLUDED_LOGIT = -1e4


class DetectorLoss(nn.Module):
    """Holds the class tables, which it reads from the generator, so that the class list is written once."""

    def __init__(self, generator_program: Path) -> None:
        super().__init__()
        table = json.loads(subprocess.run([generator_program, "classes"], capture_output=True, check=True).stdout)
        self.class_names: list[str] = table["classes"]
        weights = [CLASS_WEIGHTS.get(name, DEFAULT_CLASS_WEIGHT) for name in self.class_names]
        self.class_weights = nn.Buffer(torch.tensor(weights))
        self.is_allowed = nn.Buffer(torch.stack([self.to_mask(names) for names in table["labels"]]))
        self.is_polar = nn.Buffer(self.to_mask(POLAR_CLASSES))
        channels = [DIRECTED_CLASSES, DIRECTED_CLASSES, AXIAL_CLASSES, AXIAL_CLASSES, SIZED_CLASSES]
        self.has_geometry = nn.Buffer(torch.stack([self.to_mask(names) for names in channels], 1))

    def to_mask(self, names: list[str]) -> Tensor:
        mask = torch.zeros(len(self.class_names), dtype=torch.bool)
        mask[[self.class_names.index(name) for name in names]] = True
        return mask

    def compute_supervised_loss(self, output: Tensor, labels: Tensor) -> Tensor:
        """`labels` (n, cells, cells, 3) holds each cell's class, direction and radius."""
        logits, geometry = split_output(output)
        classes = labels[..., 0].long()
        is_target = classes[..., None] == torch.arange(len(self.class_names), device=classes.device)
        class_loss = logits.logsumexp(-1) - (logits * is_target).sum(-1)

        has_radius = labels[..., 2] > 0
        angle = (labels[..., 1].float() + 0.5) * (math.pi / 128)
        log_radius = (labels[..., 2].float().clamp(min=1) / RADIUS_STEPS).log() - 2
        expected = torch.stack([angle.cos(), angle.sin(), (2 * angle).cos(), (2 * angle).sin(), log_radius], -1)
        geometry_loss = functional.smooth_l1_loss(geometry, expected, reduction="none", beta=0.2)
        geometry_loss = geometry_loss * (self.has_geometry[classes] & has_radius[..., None])
        # A reversed source is as wrong as a symbol of another class.
        alignment = (geometry[..., :2] * expected[..., :2]).sum(-1)
        polarity_loss = functional.softplus(-4 * alignment) * (self.is_polar[classes] & has_radius)

        weights = self.class_weights[classes]
        mean_class_loss = ((class_loss + polarity_loss) * weights).sum() / weights.sum()
        return mean_class_loss + GEOMETRY_WEIGHT * geometry_loss.sum() / has_radius.sum().clamp(min=1)

    def compute_targets(self, teacher_output: Tensor, labels: Tensor) -> Tensor:
        """The teacher's probabilities (n, cells, cells, classes) over the classes that each cell's label allows."""
        logits = split_output(teacher_output)[0] / TEACHER_TEMPERATURE
        return torch.where(self.is_allowed[labels[..., 0].long()], logits, EXCLUDED_LOGIT).softmax(-1)

    def compute_consistency_loss(self, output: Tensor, targets: Tensor) -> Tensor:
        """Cross-entropy against `targets`, in which a cell counts less the less sure the teacher is."""
        cross_entropy = -(split_output(output)[0].log_softmax(-1) * targets).sum(-1)
        weights = (targets * self.class_weights).sum(-1) * targets.amax(-1) ** 2
        return (cross_entropy * weights).sum() / weights.sum()
