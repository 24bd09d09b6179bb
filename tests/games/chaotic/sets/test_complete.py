import ast
from pathlib import Path

import simulator


def test_every_bundled_card_can_be_simulated():
    result = simulator.cards("chaotic", cards=["dop", "sampler"])
    assert result["pool"].filter(set="DOP").height == 232
    assert result.run["playable"] == result["pool"].height


def test_every_card_with_an_ability_is_named_in_a_card_test():
    sources = (path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    pool = simulator.cards("chaotic", cards=["dop", "sampler"])["pool"]
    assert set(pool.drop_nulls("effect")["name"]) - named == set()
