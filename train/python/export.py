"""Writes a model as ONNX, and checks that the product computes from the file what the trainer does."""

import copy
import subprocess
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import onnx
from onnx import helper, numpy_helper

# Of the largest output: for the same arithmetic, and for kernels that are rounded.
EXACT, ROUNDED = 1e-4, 0.1
BYTE = 8


def export(
    model: nn.Module,
    example: Tensor,
    file: Path,
    program: Path,
    *,
    bits: int | None = BYTE,
    metadata: dict[str, str] | None = None,
) -> None:
    """Kernels are rounded to so many `bits`, unless that is None. `metadata` is stored in the file."""
    plain = copy.deepcopy(model).to(memory_format=torch.contiguous_format).eval()
    axes = {"ink": {2: "height", 3: "width"}}
    torch.onnx.export(plain, (example,), file, input_names=["ink"], dynamic_axes=axes, opset_version=13, dynamo=False)
    proto = onnx.load(file)
    helper.set_model_props(proto, metadata or {})
    onnx.save(proto, file)
    with torch.no_grad():
        outputs = plain(example)
    expected = (outputs[0] if isinstance(outputs, tuple) else outputs).flatten()
    check(program, file, example, expected, EXACT)
    if bits:
        onnx.save(with_byte_kernels(proto, bits), file)
        check(program, file, example, expected, ROUNDED)


def with_byte_kernels(model: onnx.ModelProto, bits: int) -> onnx.ModelProto:
    """Quarters the file: each weight is a signed byte, times a scale for its output channel. Fewer bits gzip better."""
    for kernel in [tensor for tensor in model.graph.initializer if len(tensor.dims) == 4]:
        name, weights = kernel.name, numpy_helper.to_array(kernel).astype(np.float32)
        scales = np.maximum(np.abs(weights).max((1, 2, 3)), np.finfo(np.float32).eps) / np.float32(2 ** (bits - 1) - 1)
        inputs = [f"{name}.steps", f"{name}.scales"]
        steps = np.round(weights / scales[:, None, None, None]).astype(np.int8)
        kernel.CopyFrom(numpy_helper.from_array(steps, inputs[0]))
        model.graph.initializer.append(numpy_helper.from_array(scales, inputs[1]))
        model.graph.node.insert(0, helper.make_node("DequantizeLinear", inputs, [name], axis=0))
    return model


def check(program: Path, file: Path, example: Tensor, expected: Tensor, tolerance: float) -> None:
    command = [str(word) for word in (program, "run", file, *example.shape)]
    output = subprocess.run(command, input=example.numpy().tobytes(), stdout=subprocess.PIPE, check=True).stdout
    difference = np.abs(np.frombuffer(output, np.float32) - expected.numpy()).max() / float(expected.abs().max())
    if not difference <= tolerance:
        raise SystemExit(f"Chalkwork and PyTorch differ by {difference:.1e} on {file}")
    print(f"Chalkwork matches PyTorch to {difference:.1e} on {file}")
