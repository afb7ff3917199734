"""The recipes of docs/nfl/recipes.md, as they are written there."""

import re

from conftest import ROOT


def test_every_recipe_prints_a_table_with_figures(desk, monkeypatch, capfd):
    page = (ROOT / "docs/nfl/recipes.md").read_text()
    for command in re.findall(r"^worldfan (.*)", page, re.MULTILINE):
        desk.json(command)
    monkeypatch.chdir(desk.folder)
    recipes, names = re.findall(r"```python\n(.*?)```", page, re.DOTALL), {}
    assert len(recipes) >= 5
    for recipe in recipes:
        exec(recipe, names)
        rows = re.findall(r"^│.* \d[\d.]* ", capfd.readouterr().out, re.MULTILINE)
        assert len(rows) > 1, recipe
