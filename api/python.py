"""Print what the Python client in a folder offers, a line for each thing that a program can rely on."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Callable

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])

import descry
import descry.pytest_plugin
import descry.robot


def print_function(path: str, function: Callable[..., object]) -> None:
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_POSITIONAL]
    print(f"{path} requires [{' '.join(required)}]")
    for i, p in enumerate(parameters):
        place = {p.KEYWORD_ONLY: "keyword", p.VAR_POSITIONAL: f"{i} on"}.get(p.kind, i)
        default = "" if p.default is p.empty else f" = {p.default!r}"
        print(f"{path}({place}) {p.name}{default}")


def print_class(path: str, cls: type) -> None:
    print(f"{path}({cls.__base__.__name__})")
    for name, member in vars(cls).items():
        # Only Page.find makes a Locator.
        constructs = name == "__init__" and cls.__name__ != "Locator"
        if inspect.isfunction(member) and (constructs or name in ("__enter__", "__exit__", "__str__") or not name.startswith("_")):
            print_function(f"{path}.{name}", member)
    source = ast.parse(textwrap.dedent(inspect.getsource(cls)))
    assigned = [node.attr for node in ast.walk(source) if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)]
    for name in [*inspect.get_annotations(cls), *assigned]:
        if name[0].islower():
            print(f"{path}.{name}")


for name in descry.__all__:
    print_class(f"descry.{name}", getattr(descry, name))
print_class("descry.robot.Descry", descry.robot.Descry)
for name, member in vars(descry.pytest_plugin).items():
    if type(member).__name__ == "FixtureFunctionDefinition":
        print(f"fixture {name}")
