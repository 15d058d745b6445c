"""The two networks, and the file that internal/read/mark reads them from.

The gate tells marks from text and clutter by their setting. The namer names those that pass, by their picture and by what the gate saw.
"""

import itertools
import struct
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

FORMAT = 1
SIDE = 24  # as in internal/read/mark/cut
SETTING = 28 * 12 + 16
GATE = [SETTING, 128, 48, 3]
# The kernel's side, the stride and the number of channels, as in internal/read/mark/network.go.
CONVOLUTIONS = [(5, 2, 32), (3, 2, 64), (3, 1, 64), (3, 2, 96)]
FEATURES = 3 * 3 * 96
HIDDEN = 320

# A layer is a matrix of inputs by outputs, and a bias.
Layer = tuple[jax.Array, jax.Array]


def layers(key: jax.Array, shapes: list[tuple[int, int]]) -> list[Layer]:
    keys = jax.random.split(key, len(shapes))
    return [(jax.random.normal(k, shape) * (2 / shape[0]) ** 0.5, jnp.zeros(shape[1])) for k, shape in zip(keys, shapes, strict=True)]


def new_gate(key: jax.Array) -> list[Layer]:
    return layers(key, list(itertools.pairwise(GATE)))


def new_namer(key: jax.Array, classes: int) -> list[Layer]:
    depths = [1] + [channels for _, _, channels in CONVOLUTIONS]
    shapes = [(side * side * depth, channels) for (side, _, channels), depth in zip(CONVOLUTIONS, depths, strict=False)]
    return layers(key, [*shapes, (FEATURES + GATE[-2], HIDDEN), (HIDDEN, classes)])


def gate(net: list[Layer], settings: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Return the logits of text, clutter and mark, and the layer before them."""
    x = settings
    for weights, bias in net[:-1]:
        x = jax.nn.relu(x @ weights + bias)
    return x @ net[-1][0] + net[-1][1], x


def namer(net: list[Layer], pictures: jax.Array, seen: jax.Array) -> tuple[jax.Array, jax.Array]:
    """Return the logits of the classes, and how dense the convolutions' outputs are. Zeros cost nothing at run time."""
    x, densities = pictures[..., None], []
    for (weights, bias), (side, stride, channels) in zip(net, CONVOLUTIONS, strict=False):
        kernel = weights.reshape(side, side, -1, channels)
        padding = [(side // 2, side // 2)] * 2
        x = jax.nn.relu(jax.lax.conv_general_dilated(x, kernel, (stride, stride), padding, dimension_numbers=("NHWC", "HWIO", "NHWC")) + bias)
        densities.append(jnp.mean(x) ** 2 / (jnp.mean(x * x) + 1e-9))
    x = jnp.concatenate([x.reshape(len(x), -1), seen], axis=1)
    x = jax.nn.relu(x @ net[-2][0] + net[-2][1])
    return x @ net[-1][0] + net[-1][1], jnp.mean(jnp.array(densities))


def save(path: Path, classes: list[str], net: list[Layer]) -> None:
    """Write a line with the format, a line of classes, and each layer: its shape, scales, biases and 8-bit weights, output by output."""
    parts = [f"descry marks {FORMAT}\n{' '.join(classes)}\n".encode()]
    for weights, bias in net:
        rows = np.asarray(weights).T
        scales = np.abs(rows).max(axis=1) / 127
        parts += [struct.pack("<II", *rows.shape), scales.astype("<f4").tobytes(), np.asarray(bias, "<f4").tobytes()]
        parts.append(np.round(rows / scales[:, None]).astype(np.int8).tobytes())
    path.write_bytes(b"".join(parts))
