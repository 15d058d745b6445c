"""Checkboxes, radio buttons and switches: those of component libraries, and made-up ones."""

from dataclasses import dataclass
from random import Random

from theme import Theme, mix


@dataclass(frozen=True)
class Library:
    """Style sheets under node_modules, and the markup of each control. In markup, [a|b|c] is a when off, b when on and c when mixed."""

    sheets: list[str]
    checkbox: str = ""
    radio: str = ""
    switch: str = ""


STATE = "[|checked|data-mixed]"


def box(kind: str, more: str = "") -> str:
    return f'<input type="{kind}" {more} {STATE}>'


def plain(sheet: str, checkbox: str, radio: str, switch: str = "") -> Library:
    """Return a library that styles the input itself, given its attributes for each control."""
    return Library([sheet], box("checkbox", checkbox), box("radio", radio), switch and box("checkbox", switch))


def bootstrap(sheet: str) -> Library:
    check = 'class="form-check-input"'
    return Library([sheet], box("checkbox", check), box("radio", check), f'<div class="form-check form-switch">{box("checkbox", check)}</div>')


def bootstrap4(kind: str, look: str) -> str:
    control = box(kind, 'class="custom-control-input"')
    return f'<div class="custom-control custom-{look}">{control}<label class="custom-control-label"></label></div>'


def ant(sheet: str) -> Library:
    return Library(
        [sheet],
        '<span class="ant-checkbox [|ant-checkbox-checked|ant-checkbox-indeterminate]"><span class="ant-checkbox-inner"></span></span>',
        '<span class="ant-radio [|ant-radio-checked]"><span class="ant-radio-inner"></span></span>',
        '<button class="ant-switch [|ant-switch-checked]"><div class="ant-switch-handle"></div></button>',
    )


def element(kind: str) -> str:
    inner = f'<span class="el-{kind}__input [|is-checked|is-indeterminate]"><span class="el-{kind}__inner"></span></span>'
    return f'<label class="el-{kind}" style="margin:0">{inner}</label>'


def fomantic(kind: str, look: str) -> str:
    return f'<div class="ui {look} checkbox">{box(kind)}<label></label></div>'


def spectre(kind: str, look: str) -> str:
    return f'<label class="form-{look}">{box(kind)}<i class="form-icon"></i></label>'


def blueprint(kind: str, look: str) -> str:
    return f'<label class="bp6-control bp6-{look}" style="margin:0">{box(kind, "hidden")}<span class="bp6-control-indicator"></span></label>'


def bulma(kind: str, look: str) -> str:
    control = box(kind, f'class="{look}"')
    return f'<div>{control}<label style="margin:0">&#8203;</label></div>'


MATERIAL = Library(
    ["material-components-web/dist/material-components-web.min.css"],
    f"""<div class="mdc-checkbox" style="margin:-8px">{box("checkbox", 'class="mdc-checkbox__native-control"')}
    <div class="mdc-checkbox__background"><svg class="mdc-checkbox__checkmark" viewBox="0 0 24 24">
    <path class="mdc-checkbox__checkmark-path" fill="none" d="M2 13l6 6L23 4.5"/></svg><div class="mdc-checkbox__mixedmark"></div></div></div>""",
    f"""<div class="mdc-radio" style="margin:-8px">{box("radio", 'class="mdc-radio__native-control"')}<div class="mdc-radio__background">
    <div class="mdc-radio__outer-circle"></div><div class="mdc-radio__inner-circle"></div></div></div>""",
    """<button class="mdc-switch mdc-switch--[unselected|selected]" style="margin:4px 0"><div class="mdc-switch__track"></div>
    <div class="mdc-switch__handle-track"><div class="mdc-switch__handle"><div class="mdc-switch__shadow"></div></div></div></button>""",
)
NATIVE = Library([], box("checkbox"), box("radio"))

LIBRARIES = {
    "train": [
        NATIVE,
        MATERIAL,
        bootstrap("bootstrap/dist/css/bootstrap.min.css"),
        ant("antd4/dist/antd.min.css"),
        NATIVE,
        Library(
            ["bootstrap4/dist/css/bootstrap.min.css"],
            bootstrap4("checkbox", "checkbox"),
            bootstrap4("radio", "radio"),
            bootstrap4("checkbox", "switch"),
        ),
        Library(
            [f"element-theme-chalk/lib/{part}.css" for part in ("checkbox", "radio", "switch")],
            element("checkbox"),
            element("radio"),
            '<div class="el-switch [|is-checked]"><span class="el-switch__core"></span></div>',
        ),
        Library(["fomantic-ui-css/components/checkbox.css"], fomantic("checkbox", ""), fomantic("radio", "radio"), fomantic("checkbox", "toggle")),
        plain("daisyui/dist/full.css", 'class="checkbox checkbox-sm"', 'class="radio radio-sm"', 'class="toggle toggle-sm"'),
        Library(
            ["@materializecss/materialize/dist/css/materialize.min.css"],
            f"<label>{box('checkbox', 'class=filled-in')}<span style='padding-left:24px'></span></label>",
            f"<label>{box('radio', 'class=with-gap')}<span style='padding-left:26px'></span></label>",
        ),
    ],
    "calibrate": [
        plain("uikit/dist/css/uikit.min.css", 'class="uk-checkbox"', 'class="uk-radio"'),
        Library(
            ["bulma-checkradio/dist/css/bulma-checkradio.min.css", "bulma-switch/dist/css/bulma-switch.min.css"],
            bulma("checkbox", "is-checkradio"),
            bulma("radio", "is-checkradio"),
            bulma("checkbox", "switch is-rounded"),
        ),
    ],
    "test": [
        plain("@picocss/pico/css/pico.min.css", "", "", 'role="switch"'),
        Library(["spectre.css/dist/spectre.min.css"], spectre("checkbox", "checkbox"), spectre("radio", "radio"), spectre("checkbox", "switch")),
        Library(
            ["@blueprintjs/core/lib/css/blueprint.css"],
            blueprint("checkbox", "checkbox"),
            blueprint("radio", "radio"),
            blueprint("checkbox", "switch"),
        ),
    ],
}


def made_up(rng: Random, theme: Theme, kind: str, state: str) -> str:
    """Return a control in a style of its own, as canvas toolkits draw them."""
    size = rng.choice([12, 13, 14, 14, 15, 16, 16, 16, 18, 18, 20, 20, 22, 24])
    edge = mix(theme.paper, theme.ink, rng.choice([0.15, 0.2, 0.3, 0.45, 0.6, 0.9]))
    well = rng.choice([theme.paper, theme.paper, theme.paper, "#ffffff", mix(theme.paper, theme.ink, 0.08)])
    accent = rng.choice([theme.accent, theme.accent, theme.ink, mix(theme.paper, theme.ink, 0.6)])
    if kind == "switch":
        return switch(rng, theme, size, edge, accent, state == "on")
    filled = state != "off" and rng.random() < 0.6
    on_accent = "#ffffff" if accent == theme.accent else theme.paper
    fill, sign = (accent, on_accent) if filled else (well if state == "off" else theme.paper, accent)
    if filled or (state != "off" and rng.random() < 0.5):
        edge = accent
    if state == "off" and rng.random() < 0.12:
        fill = edge = mix(theme.paper, theme.ink, rng.uniform(0.07, 0.22))
    stroke = rng.choice([1, 1, 1, 1.5, 2, 2])
    radius = size if kind == "radio" else rng.choice([0, 1, 2, 2, 3, 4, size / 4])
    pen = f'fill="none" stroke="{sign}" stroke-width="{rng.uniform(1.2, 2.8):.1f}" stroke-linecap="{rng.choice(["round", "butt"])}"'
    reach = rng.uniform(3, 5.2)
    tick = f"M{8 - reach} {rng.uniform(7.6, 8.8)}L{8 - reach * 0.3} {8 + reach * 0.7}L{8 + reach} {8 - reach * rng.uniform(0.6, 0.9)}"
    inside = {
        "checkbox-on": f'<path d="{tick}" {pen}/>',
        "checkbox-mixed": f'<path d="M{8 - reach} 8H{8 + reach}" {pen}/>',
        "radio-on": f'<circle cx="8" cy="8" r="{rng.uniform(2.4, 3.8 if filled else 5.2)}" fill="{sign}"/>',
    }.get(f"{kind}-{state}", "")
    frame = f"box-shadow:inset 0 0 0 {stroke}px {edge};border-radius:{radius}px;background:{fill}"
    return f'<svg viewBox="0 0 16 16" style="width:{size}px;height:{size}px;{frame}">{inside}</svg>'


def switch(rng: Random, theme: Theme, height: int, edge: str, accent: str, on: bool) -> str:
    height += rng.choice([0, 2, 4, 8])
    width = round(height * rng.uniform(1.6, 2.3))
    look = rng.choice(["pill", "pill", "pill", "outlined", "rail"])
    track, border, knob = (accent if on else edge), "transparent", rng.choice(["#ffffff", "#ffffff", theme.paper])
    inset, rail = rng.choice([1, 2, 2, 3, 4]), 0
    if look == "outlined" and (not on or rng.random() < 0.3):
        border = knob = accent if on else mix(theme.paper, theme.ink, rng.uniform(0.3, 0.8))
        track, inset = mix(theme.paper, theme.ink, rng.choice([0, 0.1])), rng.choice([3, 4, height // 4])
    if look == "rail":
        inset, rail = 0, round(height * rng.uniform(0.12, 0.28))
        track, knob = (mix(theme.paper, accent, 0.5), accent) if on else (edge, rng.choice(["#fafafa", "#bbbbbb"]))
    radius = rng.choice([99, 99, 99, 99, 99, 3])
    shadow = "0 1px 3px #0006" if look == "rail" or rng.random() < 0.3 else "none"
    shape = f"position:absolute;border-radius:{radius}px"
    side, across = "right" if on else "left", height - 2 * inset
    return (
        f'<div style="position:relative;width:{width}px;height:{height}px">'
        f'<div style="{shape};inset:{rail}px {rail // 2}px;background:{track};box-shadow:inset 0 0 0 {rng.choice([1, 2])}px {border}"></div>'
        f'<div style="{shape};top:{inset}px;{side}:{inset}px;width:{across}px;height:{across}px;background:{knob};box-shadow:{shadow}">'
        "</div></div>"
    )
