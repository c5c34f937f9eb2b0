"""The training loop, which resumes from its checkpoint, and the export to ONNX."""

import logging
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from models.training import provenance
from models.training.shards import IGNORED
from scorecam.vision.geometry import Floats

Losses = Callable[[nn.Module, np.random.Generator], dict[str, Tensor]]
"""Draws one batch and returns its losses by name."""

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

_CHECKPOINT_STEPS = 500
_log = logging.getLogger(__name__)


class Resumable(Protocol):
    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state: dict[str, Any], /) -> object: ...


class Muon(torch.optim.Optimizer):
    """Momentum whose steps are orthogonalised. PyTorch's own takes no convolution kernels."""

    def __init__(self, kernels: list[nn.Parameter], lr: float, decay: float) -> None:
        super().__init__(kernels, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for kernel in group["params"]:
            momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
            momentum.lerp_(kernel.grad, 0.08)
            step = kernel.grad.lerp(momentum, 0.92).reshape(len(kernel), -1)
            step = step / (step.norm() + 1e-7)
            with half_precision():
                for _ in range(5):  # Newton-Schulz iterations
                    gram = step @ step.T
                    series = gram.addmm(gram, gram, beta=-4.775, alpha=2.0315)
                    step = step.addmm(series, step, beta=3.4445)
            kernel.mul_(1 - group["lr"] * group["decay"])
            kernel.sub_(step.view(kernel.shape), alpha=group["lr"])


def tensor(array: Floats) -> Tensor:
    """On the device that trains."""
    return torch.from_numpy(array).to(DEVICE, non_blocking=True)


def images(array: Floats) -> Tensor:
    """`(n, channels, height, width)`, laid out in memory as the convolutions are fastest."""
    return tensor(array).contiguous(memory_format=torch.channels_last)


def entropy(logits: Tensor, labels: Floats) -> Tensor:
    """The classes are the last axis."""
    wanted = tensor(labels.astype(np.int64)).flatten()
    return functional.cross_entropy(logits.flatten(0, -2), wanted, ignore_index=IGNORED)


def entropies(logits: Tensor, labels: Floats) -> Tensor:
    """One for each label, and 0 where it is ignored. The classes are the last axis."""
    wanted = tensor(labels.astype(np.int64))
    return functional.cross_entropy(
        logits.movedim(-1, 1), wanted, ignore_index=IGNORED, reduction="none"
    )


def half_precision() -> torch.autocast:
    """Half as fast again on processors with bfloat16, and many times slower on others."""
    native = DEVICE.type == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)


def keyed(checkpoint: Path, code: Callable[..., object], *settings: object) -> Path:
    """The checkpoint's path for a run with just this code, these settings and the open shards."""
    key = provenance.digest([provenance.source_hash(code), settings, provenance.data_used])
    return checkpoint.with_stem(f"{checkpoint.stem}-{key}")


def fit(
    net: nn.Module, losses: Losses, steps: int, seed: int, checkpoint: Path, *others: Resumable
) -> None:
    """The checkpoint also keeps the state of the `others`."""
    checkpoint = keyed(checkpoint, losses, net, steps, seed)
    net.to(DEVICE, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    kernels = [p for p in net.parameters() if p.ndim == 4 and p.shape[-1] > 1]
    rest = [p for p in net.parameters() if all(p is not kernel for kernel in kernels)]
    optimisers = {
        Muon(kernels, lr=0.012, decay=0.03): 0.012,
        torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.01): 0.003,
    }
    parts: list[Resumable] = [net, *optimisers, *others]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint, DEVICE)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    recent: list[Tensor] = []
    for step in range(done + 1, steps + 1):
        named = losses(net, np.random.default_rng([seed, step]))
        net.zero_grad()
        each = torch.stack(list(named.values()))
        torch.autograd.backward(each.sum())
        for optimiser, peak in optimisers.items():
            optimiser.param_groups[0]["lr"] = peak * min(step / 100, 1.02 - step / steps)
            optimiser.step()
        recent.append(each.detach())
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            torch.save(
                (step, [part.state_dict() for part in parts]), checkpoint.with_suffix(".part")
            )
            checkpoint.with_suffix(".part").replace(checkpoint)
            mean = torch.stack(recent).double().mean(0).round(decimals=4)
            means = dict(zip(named, mean.tolist(), strict=True))
            _log.info("%s, step %d of %d: %s", checkpoint.stem, step, steps, means)
            recent.clear()


def export(
    net: nn.Module,
    example: Tensor,
    outputs: Sequence[str],
    free_axes: Sequence[int],
    path: Path,
    output_axes: Sequence[int] = (),
) -> None:
    """`output_axes` are the outputs' free axes, where those are not the input's.

    A convolutional net is stored at half precision.
    """
    axes = {name: list(output_axes or free_axes) for name in outputs}
    net.to("cpu", memory_format=torch.contiguous_format).eval()  # type: ignore[call-overload]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            net,
            (example,),
            path,
            input_names=["images"],
            output_names=list(outputs),
            dynamic_axes={"images": list(free_axes), **axes},
            opset_version=17,
            dynamo=False,
        )
    if any(isinstance(layer, nn.Conv2d) for layer in net.modules()):
        _halve(path)


def _halve(path: Path) -> None:
    """Stores an exported net's kernels as 16-bit floats. They are widened again as it loads."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        if len(tensor.dims) > 1:
            name, narrow = tensor.name, onnx.numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(onnx.numpy_helper.from_array(narrow, f"{name}.half"))
            widen = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    onnx.save(model, path)
