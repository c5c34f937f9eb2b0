"""One word means one thing."""

import ast
from collections import Counter
from pathlib import Path

import scorecam


def test_no_two_classes_share_a_name():
    modules = (
        ast.parse(file.read_bytes()) for file in Path(scorecam.__file__).parent.rglob("*.py")
    )
    classes = (node for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    names = Counter(node.name.lstrip("_") for node in classes)
    assert "Game" in names and [name for name, count in names.items() if count > 1] == []
