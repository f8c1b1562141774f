from inv_builder.formats import html


def test_the_text_before_an_element_ends_at_its_sibling_or_its_parent():
    root = html.parse("<p>one<b></b>two<i></i></p>")
    elements = [root.find(".//b"), root.find(".//i"), root]
    assert list(map(html.text_before, elements)) == ["one", "two", ""]
