import pytest


@pytest.fixture(params=["with a tag file", "without"])
def read(request, copy, convert):
    return lambda name: convert(copy(name, tag_file=request.param != "without") / "html")
