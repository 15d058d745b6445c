"""Random colour schemes."""

import colorsys
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Theme:
    """Colours as #rrggbb: the background, the text, and a strong one."""

    paper: str
    ink: str
    accent: str


def colour(hue: float, lightness: float, saturation: float) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in colorsys.hls_to_rgb(hue, lightness, saturation))


def mix(a: str, b: str, share: float) -> str:
    """Return a with a share of b in it."""
    return "#" + "".join(f"{round(int(a[i : i + 2], 16) * (1 - share) + int(b[i : i + 2], 16) * share):02x}" for i in (1, 3, 5))


def vivid(rng: Random) -> str:
    return colour(rng.choice([rng.random(), rng.uniform(0.55, 0.65)]), rng.uniform(0.36, 0.58), rng.uniform(0.5, 1))


def random_theme(rng: Random) -> Theme:
    look, hue = rng.random(), rng.random()
    if look < 0.62:
        paper = rng.choice(["#ffffff", colour(hue, rng.uniform(0.88, 0.99), rng.uniform(0, 0.4))])
        return Theme(paper, colour(hue, rng.uniform(0, 0.35), rng.uniform(0, 0.2)), vivid(rng))
    if look < 0.9:
        return Theme(colour(hue, rng.uniform(0.03, 0.3), rng.uniform(0, 0.3)), colour(hue, rng.uniform(0.75, 1), 0.1), vivid(rng))
    return Theme(colour(hue, rng.uniform(0.3, 0.45), rng.uniform(0.3, 0.9)), "#ffffff", colour(hue + 0.4, 0.7, 0.9))
