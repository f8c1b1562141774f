from tests.tools.handmade import compound, member


def test_a_member_of_two_unrelated_bases_is_not_inherited(tags):
    result = tags(
        compound("Left", member("turn", "left"), member("lean", "lean")),
        compound("Right", member("turn", "right", page="b.html"), page="b.html"),
        compound("Both", "<base>Left</base><base>Right</base>", page="c.html"),
        inherited=True,
    )
    assert "Both::lean" in result.names
    assert "Both::turn" not in result.names


def test_labels_that_collide_on_one_page_are_numbered(tags):
    sections = '<docanchor file="a.html">Use</docanchor><docanchor file="a.html">use</docanchor>'
    rows = tags(compound("guide", sections, kind="page")).rows
    assert rows["a-Use-1", "std:label"] == "a.html#Use"
    assert rows["a-use-2", "std:label"] == "a.html#use"
