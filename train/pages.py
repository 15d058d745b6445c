"""Made-up pages, crowded with icons, toggles, text and clutter. Each such thing has its class in data-class."""

import html
import re
from random import Random

import clutter
from icons import MODULES, Icon
from theme import Theme, mix, random_theme, vivid
from toggles import Library, made_up

WEB_FONTS = ["roboto", "inter", "open-sans", "source-sans-pro", "lato", "montserrat"]
FONTS = [*WEB_FONTS, "Liberation Sans", "Liberation Sans", "DejaVu Sans", "DejaVu Sans", "Liberation Serif", "DejaVu Sans Mono"]
COMMON_CHINESE = "一二三十口日目回中田品个人大小上下工王川门设置用户删除添加编辑保存取消确定搜索名称状态时间文件管理首页订单数据图表"
SHORT_WORDS = "a I A to of in on or is it at by no go up as do OK No On Off ID All Add New Go To of 0 0 1 2 3 4 5 6 7 8 9 10 00 & / | % O o".split()
LETTERS = "ABBCCDEFGHIJKLMNOPQRSTUVWXYZabcdeghikmnpqrstuvwyz"
# Between two words these are text, though alone most of them are icons.
SIGNS = "+ + + + + + - - − – — × x X = * / < > | & @ # $ ? ! : · ...".split()
KEYS = "Ctrl Ctrl Shift Alt Cmd".split()
# Characters that pages use as icons.
SYMBOLS = {
    "close": "×✕×",
    "plus": "+",
    "minus": "−",
    "check": "✓✔",
    "star": "★☆",
    "heart": "♥",
    "menu": "☰≡",
    "gear": "⚙",
    "dots-vertical": "⋮",
    "dots": "⋯",
    "chevron-down": "▾▼",
    "chevron-up": "▴▲",
    "chevron-right": "›▸>",
    "chevron-left": "‹◂<",
    "chevrons-left": "«",
    "chevrons-right": "»",
    "arrow-left": "←",
    "arrow-right": "→",
    "arrow-up": "↑",
    "arrow-down": "↓",
    "refresh": "↻⟳",
    "help": "?",
}
# Shapes that icon sets name alike whether they are filled or not, on a grid of 16.
SHAPES = {
    "stop": '<rect x="3" y="3" width="10" height="10" rx="1" fill="currentColor"/>',
    "dot": '<circle cx="8" cy="8" r="5" fill="currentColor"/>',
    "rectangle": '<rect x="1" y="3.5" width="14" height="9" rx=".5" fill="none" stroke="currentColor" stroke-width="1.2"/>',
    "diamond": '<path d="M8 1l7 7-7 7-7-7z" fill="none" stroke="currentColor" stroke-width="1.2" stroke-linejoin="round"/>',
    "triangle": '<path d="M8 2l7 12H1z" fill="none" stroke="currentColor" stroke-width="1.2" stroke-linejoin="round"/>',
    "line": '<path d="M2 14L14 2" stroke="currentColor" stroke-width="1.2"/>',
}
# Classes that are drawn more often than the rest, since pages have them more often.
COMMON = """trash search gear bell home download upload copy pencil plus minus close check menu dots dots-vertical star refresh filter folder
    file calendar mail chat eye lock user info help chevron-down chevron-right chevron-left chevron-up plus minus close""".split()
BADGED = {"bell", "chat", "mail", "cart", "bag", "inbox", "user", "flag", "heart", "filter"}
ROW = "display:flex;align-items:center;flex:none"
PANELS = 215  # about as many as fill a screen


class Page:
    """Draws one page. With a library, the page is mostly that library's toggles."""

    def __init__(self, rng: Random, icons: dict[str, list[list[Icon]]], library: Library | None, invent: bool) -> None:
        self.rng, self.icons, self.library, self.invent = rng, icons, library, invent
        self.labels = [label for label in icons if label != "other"] + [label for label in COMMON if label in icons]
        self.theme = random_theme(rng)

    def html(self) -> str:
        sheets = "".join(f'<link rel="stylesheet" href="{(MODULES / sheet).as_uri()}">' for sheet in (self.library.sheets if self.library else []))
        faces = "".join(
            f"@font-face{{font-family:'{font}';font-weight:{weight};"
            f"src:url({(MODULES / '@fontsource' / font / 'files' / f'{font}-latin-{weight}-normal.woff2').as_uri()})}}"
            for font in WEB_FONTS
            for weight in (400, 700)
        )
        still = "*,:before,:after{transition:none!important;animation:none!important}svg{flex:none;display:block}html{overflow:hidden}"
        panels = "".join(self.panel() for _ in range(PANELS))
        body = f'<div style="position:absolute;left:0;top:0;width:100%;display:flex;flex-wrap:wrap;line-height:1.3">{panels}</div>'
        return f'<!doctype html><html data-theme="light"><meta charset="utf-8">{sheets}<style>{faces}{still}</style>{body}'

    def panel(self) -> str:
        rng = self.rng
        self.theme = random_theme(rng)
        effect = ""
        if self.library:
            self.theme = Theme(rng.choice(["#ffffff", "#ffffff", "#f5f6f8"]), "#222222", vivid(rng))
            dark = rng.choice(["", "", "invert(.9)"])
            effect = f"filter:{dark} hue-rotate({rng.choice([0, rng.randrange(360)])}deg);zoom:{rng.choice([0.85, 1, 1, 1, 1.15, 1.3])}"
        paper = self.theme.paper
        if not self.library and rng.random() < 0.06:
            paper = f"linear-gradient({rng.randrange(360)}deg,{paper},{mix(paper, self.theme.accent, 0.25)})"
        font = f"font:{rng.choice([400, 400, 400, 700])} {rng.choice([11, 12, 13, 13, 14, 14, 14, 16, 16, 18])}px '{rng.choice(FONTS)}'"
        rule = rng.choice(["", f"border-bottom:1px solid {mix(self.theme.paper, self.theme.ink, 0.2)}"])
        makers = [self.toolbar, self.labelled, self.stack, self.toggle, self.prose, self.signs, self.clutter, self.segments]
        weights = [0, 1, 0, 14, 1, 0, 0, 0] if self.library else [7, 6, 1.5, 1.4 * self.invent, 2.2, 1.4, 1.7, 0.8]
        content = rng.choices(makers, weights)[0]()
        place = f"{ROW};flex-grow:1;justify-content:center;padding:{rng.randint(3, 8)}px {rng.choice([4, 6, 8, 8, 10, 12, 16, 28])}px"
        return f'<div style="{place};background:{paper};color:{self.theme.ink};{font},sans-serif;{rule};{effect}">{content}</div>'

    def row(self, parts: list[str], gap: int, style: str = "") -> str:
        return f'<div style="{ROW};gap:{gap}px;{style}">{"".join(parts)}</div>'

    def size(self) -> int:
        return self.rng.choice([10, 11, 12, 12, 13, 14, 14, 14, 15, 16, 16, 16, 16, 16, 17, 18, 18, 20, 20, 22, 24, 24, 28, 34])

    def toolbar(self) -> str:
        rng, size = self.rng, self.size()
        if rng.random() < 0.35:
            return self.row([self.button(size) for _ in range(rng.randint(1, 3))], rng.choice([0, 2, 4, 8]))
        return self.row([self.icon(size) for _ in range(rng.randint(1, 5))], rng.choice([3, 4, 6, 8, 10, 12, 16, 20]))

    def segments(self) -> str:
        """Return small buttons that share their borders."""
        rng, size = self.rng, self.rng.randint(10, 16)
        edge = mix(self.theme.paper, self.theme.ink, rng.uniform(0.15, 0.5))
        cell = f"border:1px solid {edge};margin-left:-1px;padding:{rng.randint(2, 5)}px {rng.randint(3, 6)}px"
        return self.row([self.row([self.icon(size)], 0, cell) for _ in range(rng.randint(1, 4))], 0)

    def button(self, size: int) -> str:
        rng, outer = self.rng, self.theme
        fill = rng.choice([outer.paper, mix(outer.paper, outer.ink, 0.1), outer.accent, vivid(rng)])
        vague = fill in (outer.paper, mix(outer.paper, outer.ink, 0.1))
        self.theme = Theme(fill, outer.ink, outer.accent) if vague else Theme(fill, "#ffffff", "#ffffff")
        edge = mix(outer.paper, outer.ink, rng.uniform(0.15, 0.5)) if fill == outer.paper else fill
        pad = rng.randint(3, 9)
        content = self.icon(size) if rng.random() < 0.88 else self.text(str(rng.randint(1, 30)))
        self.theme = outer
        shape = f"border:1px solid {edge};border-radius:{rng.choice([0, 3, 4, 6, 99, 99])}px;background:{fill}"
        return self.row([content], 0, f"{shape};padding:{pad}px {pad + rng.choice([0, 0, 3])}px")

    def labelled(self) -> str:
        rng = self.rng
        parts = [self.icon(min(self.size(), 24), rng.choice(["plus", *[""] * 30])), self.text(self.phrase(1))]
        if rng.random() < 0.2:
            parts.reverse()
        if rng.random() < 0.2:
            parts.append(self.icon(rng.randint(8, 18), rng.choice(["chevron-down", "chevron-down", "chevron-right", "close", "selector"])))
        edge = mix(self.theme.paper, self.theme.ink, 0.3)
        frame = rng.choice(["", "", "", f"border:1px solid {edge};border-radius:4px;padding:{rng.randint(2, 6)}px 8px"])
        return self.row(parts, rng.choice([2, 3, 4, 4, 5, 6, 8, 8, 12]), frame)

    def stack(self) -> str:
        size = min(self.size(), 20)
        below = self.rng.choice([self.text(self.phrase(1)), self.icon(size)])
        return self.row([self.icon(size), below], self.rng.randint(2, 8), "flex-direction:column")

    def choose(self, label: str) -> Icon:
        """Return an icon of a class, with each set as likely as another, and few variants."""
        for _ in range(8):
            icon = self.rng.choice(self.rng.choice(self.icons[label]))
            if not icon.variant and not icon.enclosed or self.rng.random() < (0.05 if icon.variant else 0.5):
                break
        return icon

    def icon(self, size: int, label: str = "") -> str:
        rng, theme = self.rng, self.theme
        label = label if label in self.icons else "other" if rng.random() < 0.11 else rng.choice(self.labels)
        ink = rng.choice([theme.ink, theme.ink, theme.accent, mix(theme.paper, theme.ink, rng.uniform(0.3, 0.8))])
        if self.invent and label in SYMBOLS and rng.random() < 0.15:
            return f'<span data-class="{label}" style="color:{ink};font-size:{size + 4}px;padding:0 1px">{html.escape(rng.choice(SYMBOLS[label]))}</span>'
        icon = self.choose(label)
        if self.invent and rng.random() < 0.02:
            label = rng.choice(list(SHAPES))
            icon = Icon("shapes", label, label, "0 0 16 16", SHAPES[label], False, False)
        _, _, width, height = map(float, icon.view_box.split())
        body = self.restyle(icon.body, height, ink) if self.invent else icon.body
        stretch = f"transform:scale({rng.uniform(0.88, 1):.2f},{rng.uniform(0.88, 1):.2f})" if self.invent and rng.random() < 0.3 else ""
        facts = f'data-class="{label}" data-name="{icon.source}:{icon.name}" {"data-enclosed" * icon.enclosed}'
        style = f"color:{ink};width:{size * width / height:.2f}px;height:{size}px;{stretch}"
        svg = f'<svg {facts} viewBox="{icon.view_box}" style="{style}">{body}</svg>'
        badged = self.invent and size >= 14 and rng.random() < (0.3 if label in BADGED else 0.012)
        return self.badge(svg, size) if badged else svg

    def restyle(self, body: str, height: float, ink: str) -> str:
        """Return a drawing with other stroke weights, or in more colours."""
        rng = self.rng
        if "stroke-width" in body:
            weight = rng.choice([1, 1, rng.uniform(0.6, 1.35)])
            body = re.sub(r'stroke-width="([\d.]+)"', lambda m: f'stroke-width="{float(m[1]) * weight:.2f}"', body)
        elif "stroke" not in body and 'fill="none"' not in body and rng.random() < 0.2:
            body = f'<g stroke="currentColor" stroke-width="{height * rng.uniform(0.01, 0.035):.2f}">{body}</g>'
        if rng.random() < 0.08:
            body = re.sub("currentColor", lambda _: rng.choice([ink, vivid(rng)]), body)
        return body

    def badge(self, svg: str, size: int) -> str:
        rng = self.rng
        count = rng.choice(["", str(rng.randint(1, 9)), str(rng.randint(1, 9)), str(rng.randint(10, 99))])
        height = rng.randint(11, 19) if count else rng.randint(6, 9)
        left, top = round(size * rng.uniform(0.4, 0.9)), -round(height * rng.uniform(0.15, 0.7))
        look = f"background:{rng.choice(['#dc3545', '#ffc107', vivid(rng)])};color:{rng.choice(['#fff', '#fff', '#222'])};font-size:9px"
        shape = f"min-width:{height}px;line-height:{height}px;height:{height}px;border-radius:{rng.choice([4, 9, 9])}px;padding:0 3px"
        place = f"position:absolute;left:{left}px;top:{top}px;box-sizing:border-box;text-align:center"
        return f'<div style="position:relative;margin:11px 18px 0 0">{svg}<div data-badge style="{place};{look};{shape}">{count}</div></div>'

    def toggle(self) -> str:
        rng, library = self.rng, self.library
        kind = rng.choice([kind for kind in ("checkbox", "checkbox", "radio", "switch") if not library or getattr(library, kind)])
        state = rng.choice([0, 0, 0, 1, 1, 1, 2] if kind == "checkbox" else [0, 1])
        name = ("off", "on", "mixed")[state]
        if library:
            control = re.sub(r"\[(.*?)\]", lambda m: m[1].split("|")[state], getattr(library, kind))
        else:
            control = made_up(rng, self.theme, kind, name)
        accent = rng.choice(["", "", f"accent-color:{self.theme.accent}"])
        faded = rng.choice([1] * 9 + [0.55])
        parts = [f'<div data-class="{kind}-{name}" style="{ROW};padding:3px;opacity:{faded};{accent}">{control}</div>']
        if rng.random() < 0.8:
            parts.insert(rng.choice([0, 1, 1, 1, 1]), self.text(self.phrase(1)))
        return self.row(parts, rng.choice([0, 1, 2, 4, 6, 10]))

    def phrase(self, words: int) -> str:
        rng = self.rng
        if rng.random() < 0.2:
            characters = [rng.choice([rng.choice(COMMON_CHINESE), chr(rng.randint(0x4E00, 0x9FA5))]) for _ in range(rng.randint(1, 2 * words + 2))]
            return "".join(characters) + "个" * (characters in (["十"], ["一"], ["三"], ["口"]))  # alone, these are drawn just like marks
        return " ".join(self.word() for _ in range(words))

    def word(self) -> str:
        rng = self.rng
        name = rng.choice(self.choose("other").name.split("-")[:1])[:9]
        number = f"{rng.choice(['', '', '$', '#', '-', '+'])}{rng.randint(0, 10 ** rng.randint(1, 3))}{rng.choice(['', '', '%', '.00', ':00'])}"
        word = rng.choice([name, name, name.title(), name.title(), name.title(), name.upper(), number, rng.choice(SHORT_WORDS)])
        return word + rng.choice([""] * 16 + [":", ".", ",", "...", "?", "!", " *"])

    def text(self, words: str, style: str = "") -> str:
        ink = self.rng.choice([self.theme.ink] * 4 + [self.theme.accent, mix(self.theme.paper, self.theme.ink, 0.5)])
        return f'<span data-class="text" style="white-space:pre;color:{ink};{style}">{html.escape(words)}</span>'

    def prose(self) -> str:
        rng, look = self.rng, self.rng.random()
        if look < 0.3:
            singles = [rng.choice([rng.choice(SHORT_WORDS), rng.choice(LETTERS), str(rng.randint(0, 99))]) for _ in range(4)]
            return self.row([self.text(single, "font-weight:400" * (single == "B")) for single in singles], rng.randint(8, 20))
        if look < 0.5:
            return self.text(self.phrase(1), f"font-size:{rng.randint(20, 40)}px;letter-spacing:{rng.choice([0, 0, 1, 2])}px")
        joint = rng.choice([" "] * 6 + [" - ", " + ", " / ", " = ", " x ", " · "])
        lines = [self.word() + joint + self.phrase(rng.randint(1, 2)) for _ in range(rng.randint(1, 2))]
        style = rng.choice(["", "", "", "font-style:italic", "text-decoration:underline", "letter-spacing:1.5px"])
        return self.text("\n".join(lines), style)

    def signs(self) -> str:
        """Return a line of text with signs in it: a sum, a shortcut, or words that trail off."""
        rng = self.rng
        left, right = (rng.choice([self.phrase(1), rng.choice(LETTERS), str(rng.randint(0, 999))]) for _ in range(2))
        lines = {
            f"{left} {rng.choice(SIGNS)} {right}": 7,
            f"{rng.choice(KEYS)}{rng.choice(['+', ' + ', ' + '])}{rng.choice(LETTERS).upper()}": 2,
            f"{left}{rng.choice(['+', '++', '×', '-', '='])}{rng.choice(['', right])}": 1,
            f"{self.phrase(1)}{rng.choice(['...', '…', ' ...', ' …'])}": 2,
        }
        return self.text(rng.choices(list(lines), list(lines.values()))[0])

    def clutter(self) -> str:
        rng = self.rng
        if rng.random() < 0.4:
            words = rng.choice([str(rng.randint(0, 30)), self.word()[:2].upper(), self.phrase(1), self.phrase(1)])
            return clutter.pill(rng, self.theme, html.escape(words))
        if rng.random() < 0.25:
            return self.row([clutter.swatch(rng), self.text(self.phrase(1))], 5)
        if rng.random() < 0.2:
            return clutter.clipped(rng, html.escape(self.phrase(2)))
        return rng.choice([clutter.photo, clutter.portrait, clutter.plot, clutter.mesh, clutter.dotted])(rng, self.theme)
