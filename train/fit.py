"""Trains the networks on the cuts of the train split, calibrates them on the next, and writes their weights."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

import network
from network import SIDE, Layer

TEXT, CLUTTER, OTHER = range(3)
FIRST = ["text", "clutter", "other"]
GATE_PASSES = 0.03  # as in internal/read/mark/network.go
THRIFT = 0.6  # what dense outputs add to the loss
GATE_STEPS = 2  # for each of the namer's, since they cost so little
BATCH = 384
SLICE = 96  # so many pictures at once stay in the processor's cache

# In a mirror these swap, and the next stay what they are.
SWAPPED = """arrow-left:arrow-right chevron-left:chevron-right chevrons-left:chevrons-right undo:redo align-left:align-right
    skip-next:skip-previous fast-forward:rewind reply:forward""".split()
MIRRORED = """trash search zoom-in zoom-out gear sliders wrench bell bell-off home download upload copy pencil plus minus close menu dots
    dots-vertical grip grid star heart filter folder new-folder file new-file calendar mail inbox phone mobile chat eye eye-off lock unlock key
    user users add-user warning error ban image link paperclip tag bookmark book map map-pin pin target globe clock alarm hourglass moon sun cloud
    bug puzzle gift cart bag store credit-card shield clipboard printer camera film microphone headphones fullscreen exit-fullscreen move tree
    leaf database server package archive layers brush palette hand wand sparkles table sidebar keyboard monitor chip glasses pie-chart bar-chart
    gauge lightbulb fire drop trophy award crown car truck building bank briefcase flask plug coffee chevron-up chevron-down other""".split()


@dataclass
class Cuts:
    pictures: NDArray[np.uint8]
    settings: NDArray[np.uint8]
    labels: list[str]


def read(folder: Path) -> Cuts:
    """Return what `sample cut` wrote."""
    paths = sorted(folder.glob("*.labels"))
    rows = np.concatenate([np.fromfile(path.with_suffix(".cuts"), np.uint8) for path in paths]).reshape(-1, SIDE * SIDE + network.SETTING)
    labels = [line.split("\t")[0] for path in paths for line in path.read_text().splitlines()]
    return Cuts(rows[:, : SIDE * SIDE].reshape(-1, SIDE, SIDE), rows[:, SIDE * SIDE :], labels)


def descend(net: list[Layer], loss: Callable[..., jax.Array], batch: Callable[[], Any], steps: int, rate: float) -> list[Layer]:
    """Minimise a loss with Muon. A batch is a tuple of arrays, whose first axis is cut into slices."""
    warm, fall = optax.linear_schedule(0, rate, steps // 50), optax.linear_schedule(rate, rate / 100, steps - steps // 50)
    optimiser = optax.contrib.muon(optax.join_schedules([warm, fall], [steps // 50]), beta=0.9, ns_steps=4, weight_decay=0.03)

    # XLA runs convolutions far more slowly within a compiled loop, so the loop over slices stays in Python.
    slope = jax.jit(jax.value_and_grad(loss))

    def update(net: list[Layer], state: Any, slopes: Any) -> Any:
        changes, state = optimiser.update(jax.tree.map(lambda *parts: sum(parts) / len(parts), *slopes), state, net)
        return optax.apply_updates(net, changes), state

    step = jax.jit(update)
    state, recent = optimiser.init(net), []
    for number in range(1, steps + 1):
        arrays = batch()
        results = [slope(net, *(array[at : at + SLICE] for array in arrays)) for at in range(0, BATCH, SLICE)]
        net, state = step(net, state, [slopes for _, slopes in results])
        recent += [float(value) for value, _ in results]
        if number % (steps // 10) == 0:
            print(f"step {number}: loss {np.mean(recent):.3f}", flush=True)
            recent.clear()
    return net


def fit_gate(rng: np.random.Generator, key: jax.Array, cuts: Cuts, labels: NDArray[np.int32], steps: int) -> list[Layer]:
    def batch() -> Any:
        chosen = rng.integers(len(labels), size=BATCH)
        noise = rng.random((BATCH, network.SETTING), np.float32) - 0.5
        return cuts.settings[chosen] / np.float32(255) + 0.15 * noise, np.minimum(labels[chosen], OTHER)

    def loss(net: list[Layer], settings: jax.Array, kinds: jax.Array) -> jax.Array:
        return jnp.mean(optax.softmax_cross_entropy_with_integer_labels(network.gate(net, settings)[0], kinds))

    return descend(network.new_gate(key), loss, batch, steps, 0.01)


def run_gate(net: list[Layer], cuts: Cuts) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return how likely each cut is to be a mark, and what the gate saw in it."""
    run = jax.jit(lambda settings: network.gate(net, settings / 255))
    parts = [run(cuts.settings[at : at + 20000]) for at in range(0, len(cuts.settings), 20000)]
    return np.concatenate([jax.nn.softmax(logits)[:, OTHER] for logits, _ in parts]), np.concatenate([seen for _, seen in parts])


def distort(rng: np.random.Generator, pictures: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the pictures with their rows and columns unevenly spread, and their strokes lighter or heavier."""
    cells = np.arange(SIDE, dtype=np.float32)
    across = cells / (SIDE - 1)
    waves = np.stack([np.ones(SIDE), 2 * across - 1, np.sin(np.pi * across), np.sin(2 * np.pi * across)]) * [[0.3], [0.6], [0.9], [0.6]]
    strength = rng.choice([0, 1, 1], (2, len(pictures), 1))
    sources = cells + (strength * rng.normal(size=(2, len(pictures), len(waves))) @ waves).astype(np.float32)
    rows, columns = np.maximum(0, 1 - np.abs(sources[..., None] - cells))
    gamma = np.exp(rng.normal(0, 0.25, (len(pictures), 1, 1))).astype(np.float32)
    return np.asarray((rows @ pictures @ columns.transpose(0, 2, 1)) ** gamma)


def mirror_classes(classes: list[str]) -> NDArray[np.int32]:
    """Return the class that each has in a mirror, or -1."""
    swaps = {name: name for name in MIRRORED}
    for left, right in (pair.split(":") for pair in SWAPPED):
        swaps |= {left: right, right: left}
    return np.array([classes.index(swaps[name]) if name in swaps else -1 for name in classes], np.int32)


def calibrate(net: list[Layer], gate: list[Layer], cuts: Cuts, classes: list[str]) -> list[Layer]:
    """Return the namer with the temperature that fits cuts best folded into its last layer."""
    chance, seen = run_gate(gate, cuts)
    labels = np.array([classes.index(label) for label in cuts.labels])
    passed = chance >= GATE_PASSES
    print(f"the gate passes {passed[labels >= OTHER].mean():.2%} of marks and {passed[labels < OTHER].mean():.2%} of the rest")
    logits, _ = network.namer(net, jnp.asarray(cuts.pictures[passed] / 255), jnp.asarray(seen[passed]))
    labels = labels[passed]
    temperature = min(np.arange(0.6, 2, 0.05), key=lambda t: float(optax.softmax_cross_entropy_with_integer_labels(logits / t, labels).mean()))
    print(f"temperature {temperature:.2f}; {(logits.argmax(1) == labels)[labels > OTHER].mean():.2%} of listed marks have their class first")
    return [*net[:-1], (net[-1][0] / temperature, net[-1][1] / temperature)]


def fit(data: Path, out: Path, steps: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    gate_key, namer_key = jax.random.split(jax.random.key(seed))
    cuts = read(data / "train")
    classes = FIRST + sorted(set(cuts.labels) - set(FIRST))
    numbers = {name: number for number, name in enumerate(classes)}
    labels = np.array([numbers[label] for label in cuts.labels], np.int32)
    print(f"{len(labels)} cuts, {(labels >= OTHER).sum()} of them marks, in {len(classes)} classes")

    gate = fit_gate(rng, gate_key, cuts, labels, GATE_STEPS * steps)
    chance, seen = run_gate(gate, cuts)
    pool = np.flatnonzero((labels >= OTHER) | (chance >= GATE_PASSES))
    mirrors = mirror_classes(classes)

    def batch() -> Any:
        chosen = rng.choice(pool, BATCH)
        pictures, truth = cuts.pictures[chosen] / np.float32(255), labels[chosen]
        flip = (mirrors[truth] >= 0) & (rng.random(BATCH) < 0.25)
        pictures[flip], truth[flip] = pictures[flip, :, ::-1], mirrors[truth[flip]]
        return distort(rng, pictures), seen[chosen] * rng.uniform(0.5, 1.5, (BATCH, seen.shape[1])).astype(np.float32), truth

    def loss(net: list[Layer], pictures: jax.Array, seen: jax.Array, truth: jax.Array) -> jax.Array:
        targets = optax.smooth_labels(jax.nn.one_hot(truth, len(classes)), 0.01)
        logits, density = network.namer(net, pictures, seen)
        return jnp.mean(optax.softmax_cross_entropy(logits, targets)) + THRIFT * density

    namer = descend(network.new_namer(namer_key, len(classes)), loss, batch, steps, 0.025)
    network.save(out, classes, gate + calibrate(namer, gate, read(data / "calibrate"), classes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    fit(**vars(parser.parse_args()))
