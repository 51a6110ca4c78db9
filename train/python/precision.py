"""The number format that training runs in."""

import torch

# Where the processor lacks bfloat16, PyTorch imitates it many times slower than float32.
IS_NATIVE = torch.cpu._is_avx512_bf16_supported()


def autocast(device_type: str = "cpu") -> torch.autocast:
    return torch.autocast(device_type, torch.bfloat16, enabled=device_type == "cuda" or IS_NATIVE)
