"""Things on a page that are neither marks nor plain text."""

from random import Random

from theme import Theme, colour, mix, vivid


def pill(rng: Random, theme: Theme, words: str) -> str:
    """Return a badge, a small button or a field with words in it."""
    height = rng.randint(16, 34)
    shape = f"min-width:{height}px;line-height:{height}px;padding:0 {rng.randint(2, 10)}px;border-radius:{rng.choice([3, 6, 99])}px"
    filled = f"background:{rng.choice([vivid(rng), vivid(rng), '#777777'])};color:#fff"
    outlined = f"border:1px solid {mix(theme.paper, theme.ink, rng.uniform(0.15, 0.6))}"
    text = f"font-size:{rng.randint(10, 14)}px;text-align:{rng.choice(['center', 'center', 'left'])};white-space:pre"
    return f'<div style="box-sizing:border-box;{shape};{text};{rng.choice([filled, filled, outlined])}">{words}</div>'


def swatch(rng: Random) -> str:
    """Return a legend's patch of colour, or a short progress bar."""
    width = rng.choice([rng.randint(10, 14), rng.randint(22, 50)])
    return f'<div style="width:{width}px;height:{rng.randint(6, 14)}px;border-radius:{rng.choice([0, 3])}px;background:{vivid(rng)}"></div>'


def clipped(rng: Random, words: str) -> str:
    """Return the tops of some letters, as at the foot of a pane that scrolls."""
    return f'<div style="height:{rng.uniform(0.25, 0.55):.2f}em;line-height:1;overflow:hidden;white-space:pre">{words}</div>'


def dotted(rng: Random, theme: Theme) -> str:
    """Return a dotted or dashed rule."""
    pen = f"{rng.randint(1, 3)}px {rng.choice(['dotted', 'dotted', 'dashed'])} {mix(theme.paper, theme.ink, rng.uniform(0.3, 1))}"
    return f'<div style="width:{rng.randint(50, 90)}px;border-top:{pen}"></div>'


def photo(rng: Random, theme: Theme) -> str:
    size = rng.randint(16, 44)
    spots = ",".join(
        f"radial-gradient(at {rng.randrange(100)}% {rng.randrange(100)}%,{mix(vivid(rng), rng.choice([theme.ink, theme.paper]), 0.6)} "
        f"{rng.randint(5, 25)}%,#0000 {rng.randint(26, 45)}%)"
        for _ in range(6)
    )
    return f'<div style="width:{size}px;height:{size}px;border-radius:{rng.choice([3, 99])}px;background:{spots},#887766"></div>'


def portrait(rng: Random, theme: Theme) -> str:
    size, x, y = rng.randint(24, 48), rng.uniform(14, 18), rng.uniform(13, 17)
    skin, hair = colour(0.07, rng.uniform(0.35, 0.85), 0.5), colour(0.08, rng.uniform(0.05, 0.45), 0.4)
    backdrop = mix(vivid(rng), theme.paper, rng.uniform(0.5, 1))
    return (
        f'<svg viewBox="0 0 32 32" style="width:{size}px;height:{size}px;border-radius:{rng.choice([3, 99, 99])}px;background:{backdrop}">'
        f'<ellipse cx="{x}" cy="33" rx="13" ry="9" fill="{mix(vivid(rng), theme.ink, 0.5)}"/>'
        f'<ellipse cx="{x}" cy="{y - 3}" rx="{rng.uniform(7, 10)}" ry="{rng.uniform(7, 11)}" fill="{hair}"/>'
        f'<ellipse cx="{x + rng.uniform(-1, 1)}" cy="{y + 1}" rx="{rng.uniform(5, 7.5)}" ry="{rng.uniform(7, 9)}" fill="{skin}"/>'
        f'<path d="M{x - 4} {y}h2m4 0h2m-6 5q2 1 4 0" fill="none" stroke="{hair}"/></svg>'
    )


def plot(rng: Random, theme: Theme) -> str:
    points = " ".join(f"{x},{rng.randint(2, 34)}" for x in range(0, 100, rng.randint(12, 40)))
    dashes = rng.choice(["none", "4 3", "2 3", "8 5"])
    pen = f'fill="none" stroke="{theme.accent}" stroke-width="{rng.randint(1, 2)}" stroke-dasharray="{dashes}"'
    return f'<svg width="90" height="36"><polyline points="{points}" {pen}/><path d="M0 35.5H90" {pen}/></svg>'


def mesh(rng: Random, theme: Theme) -> str:
    """Return thin lines that cross, as on a map or the floor of a 3D scene."""
    lines = "".join(f"M{rng.randint(-20, 120)} 0L{rng.randint(-20, 120)} 40M0 {rng.randint(-20, 60)}L100 {rng.randint(-20, 60)}" for _ in range(2))
    return f'<svg width="100" height="40"><path d="{lines}" stroke="{mix(theme.paper, theme.ink, rng.uniform(0.08, 0.4))}"/></svg>'
