"""Train in bfloat16 on processors that have it, which is about three times as fast."""

import torch


def fast_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())
