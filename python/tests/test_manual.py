"""Each program of the manual prints the text that follows it."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", MANUAL, re.DOTALL)


def test_every_program_has_its_output():
    assert len(EXAMPLES) == MANUAL.count("```python") > 0


@pytest.mark.parametrize(("program", "output"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_a_program_prints_its_output(program, output, capsys):
    exec(program, {})
    assert capsys.readouterr().out == output
