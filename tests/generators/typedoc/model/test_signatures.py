import re

import pytest

from inv_builder.core.model import Kind
from inv_builder.formats import html
from inv_builder.generators.typedoc.model.signatures import type_in


def type_of(text):
    """A name in capitals is a link, and one after a dot (·) is marked as a field."""
    markup = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    markup = re.sub(r"\b[A-Z]\b", r'<a href="\g<0>">\g<0></a>', markup)
    markup = re.sub(r"·(\w+)", r'<span class="tsd-kind-property">\1</span>', markup)
    return type_in(html.parse(f"<div>{markup}</div>").find(".//div"))


@pytest.mark.parametrize(
    ("signature", "linked"),
    [
        ("x: A", "A"),
        ("x?: A = ...", "A"),
        ("get x(): A", "A"),
        ("type x<t = B> = A<B, C>", "A"),
        ("x: B.A", "A"),
        ("x: A & (B & other) & C<D>", "ABC"),
        ("x: null | A | undefined", "A"),
        ("x: Readonly<Partial<A>>", "A"),
        ('"x:<": A', "A"),
        ("x: A | B", ""),
        ("x: A[]", ""),
        ('x: A["y"]', ""),
        ("x: Promise<A>", ""),
        ("x: keyof A", ""),
        ("x: () => A & B", ""),
        ("x: A & B extends C ? D : E", ""),
        ("x: A & <B", ""),
        ("x: A> & B", ""),
        ("x:", ""),
        ("x: " + "(" * 5000 + "A" + ")" * 5000, ""),
    ],
    ids=lambda text: text[:40],
)
def test_only_a_type_that_keeps_its_members_gives_them(signature, linked):
    assert "".join(link.href for link in type_of(signature).links) == linked


def test_the_fields_of_an_object_type_come_with_those_nested_in_them():
    fields = type_of("x: A & { ·a?: { ·b: B }; ·c: C }").fields
    assert fields == ((("a",), Kind.PROPERTY), (("a", "b"), Kind.PROPERTY), (("c",), Kind.PROPERTY))
    assert type_of("x: Readonly<{ get ·a(): A; [key: K]: V; (): void; ·b(): B },>").fields == (
        (("a",), Kind.PROPERTY),
        (("b",), Kind.METHOD),
    )
    assert type_of("x: { ·a: A }[]").fields == ()
