"""Icons from Iconify's packages, labelled by their names."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
MODULES = HERE / "node_modules"

# Each set is in one split. Sets that share their drawings are in the same one.
SETS = {
    "train": """fa6-solid fa6-regular fa-solid fa-regular fa la ic mdi material-symbols bi lucide feather ant-design octicon
        codicon fluent fluent-mdl2 ph heroicons heroicons-outline ri carbon ion bx bxs ep radix-icons clarity uil mingcute
        icon-park-outline tdesign prime oi cil flat-color-icons simple-icons
        gravity-ui mynaui uiw gg icon-park-solid f7 simple-line-icons zondicons vaadin proicons grommet-icons ix humbleicons system-uicons""".split(),
    "calibrate": "eva akar-icons flowbite majesticons".split(),
    "test": "iconoir teenyicons jam mage pajamas".split(),
}
# Its icons are all logos, whatever their names.
LOGOS = "simple-icons"
# The apps that descry is scored on, and their toolkits. Their logos stay out of training.
SCORED = re.compile(
    "adminlte|cytoscape|django|echarts|excalidraw|flutter|gtk|jupyter|konva|marimo|nodered|optuna|streamlit|swagger|tabler|threedotjs|wagtail|xfce"
)

STYLES = set(
    """outline outlined fill filled solid line linear regular bold thin light duotone twotone two tone round rounded sharp baseline
    alt o small mini micro stroke f one three four""".split()
)
ENCLOSURES = {"circle", "circled", "square", "box", "hexagon", "octagon"}
NEGATIONS = {"off", "slash", "disabled"}


@dataclass(frozen=True)
class Icon:
    """An SVG drawing. A variant has more in it than its class; an enclosed one is its class in a ring or a box."""

    source: str
    name: str
    label: str
    view_box: str
    body: str
    variant: bool
    enclosed: bool


class Vocabulary:
    """The classes, and the names that show each."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        for line in (HERE / "classes.txt").read_text().splitlines():
            if not line.startswith("#"):
                label, *names = line.split()
                self.names.update(dict.fromkeys(names, label))
        self.words = {name for name in self.names if name.isalpha()}

    def label(self, source: str, name: str) -> tuple[str, bool]:
        """Return the class of an icon, "other" or "skip", and whether it is a variant."""
        if SCORED.search(name):
            return "skip", False
        if source == LOGOS:
            return "other", False
        forms = reductions(name)
        for form in forms:
            for key in (f"{source}:{form}", form):
                if key in self.names:
                    return self.names[key], False
        words = forms[-1].split("-")
        if NEGATIONS.intersection(words[1:]):
            return "other", False
        for length in (2, 1):
            family = self.names.get("-".join(words[:length]) + "-*")
            if family:
                return family, True
        # A name that mentions a class may look just like it.
        doubtful = self.words.intersection(words) or {"arrow", "arrows", "chevron", "caret"}.intersection(words)
        return ("skip" if doubtful else "other"), False


def reductions(name: str) -> list[str]:
    """Return the name, and then the name with ever fewer of the words that do not say what is drawn."""
    name = re.sub(r"^(baseline|outline|round|sharp|twotone)-", "", name)
    words = name.split("-")
    unstyled = list(words)
    while len(unstyled) > 1 and (unstyled[-1] in STYLES or re.fullmatch(r"\d\d", unstyled[-1])):
        unstyled.pop()
    plain = unstyled[:1] + [word for word in unstyled[1:] if word not in STYLES and not word.isdigit()]
    bare = [word for word in plain if word not in ENCLOSURES] or plain
    return ["-".join(form) for form in (words, unstyled, plain, bare)]


def load(split: str) -> dict[str, list[list[Icon]]]:
    """Return the icons of a split by class and then by set."""
    vocabulary = Vocabulary()
    found: dict[str, dict[str, list[Icon]]] = defaultdict(lambda: defaultdict(list))
    for source in SETS[split]:
        data = json.loads((MODULES / "@iconify-json" / source / "icons.json").read_text())
        for name, icon in data["icons"].items():
            label, variant = vocabulary.label(source, name)
            # Masks and gradients are found by id, which two icons on a page may share.
            if label == "skip" or ' id="' in icon["body"]:
                continue
            sides = (("left", 0), ("top", 0), ("width", 16), ("height", 16))
            view_box = " ".join(str(icon.get(side, data.get(side, default))) for side, default in sides)
            enclosed = bool(ENCLOSURES.intersection(name.split("-")))
            found[label][source].append(Icon(source, name, label, view_box, icon["body"], variant, enclosed))
    return {label: list(sets.values()) for label, sets in sorted(found.items())}
