"""IfcOpenShell's validator, with its rules compiled once."""

import ast
import functools
from pathlib import Path
from types import CodeType
from unittest.mock import patch

from _pytest.assertion import rewrite
from ifcopenshell import validate
from ifcopenshell.express import rule_executor


def errors_in(file: Path) -> list[str]:
    """Against the syntax, the schema of IFC4 and its EXPRESS rules."""
    log, rules = validate.json_logger(), _rules()
    with (
        patch.object(rewrite, "rewrite_asserts"),
        patch.object(rule_executor, "compile", create=True, return_value=rules),
    ):
        validate.validate(str(file), log, express_rules=True)
    return [f"{each.get('instance')}: {each['message']}" for each in log.statements]


@functools.cache
def _rules() -> CodeType:
    """The validator would do just this for each file, which takes it six seconds."""
    path = Path(rule_executor.__file__).parent / "rules" / "IFC4.py"
    source = path.read_bytes()
    module = ast.parse(source)
    rewrite.rewrite_asserts(module, source)
    return compile(module, path.name, "exec")
