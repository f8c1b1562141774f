"""Which links of one document become which roles, and why the others stay."""

import re
from collections.abc import Container, Sequence
from functools import cached_property
from typing import NamedTuple

from inv_builder.adopt.destinations import Destinations
from inv_builder.adopt.links import DocumentLinks, Pasted
from inv_builder.adopt.markup import myst
from inv_builder.adopt.markup.declarations import OpenedScopes
from inv_builder.adopt.markup.edits import Edit, applied, fits, sound_ones
from inv_builder.adopt.markup.marks import numbers_in
from inv_builder.adopt.markup.reading import Obstacle, ParsedLink
from inv_builder.adopt.project.documents import DocumentFile
from inv_builder.adopt.project.names import ProjectNames
from inv_builder.adopt.project.settings import Settings
from inv_builder.adopt.project.translations import Translations
from inv_builder.core.addresses import is_front_page, page_of
from inv_builder.core.model import Row
from inv_builder.lookup.writing import is_prose, role_showing, role_text

_UNDECODED = re.compile("[\udc80-\udcff]")
_LONGEST_LINE = 2000  # characters on each side of a link that are read with it, where it is tried alone


class Left(NamedTuple):
    """A link into the site that stays as it is."""

    line: int
    url: str
    obstacle: Obstacle | None  # None if no role leads to its address
    address: str = ""


class Repair(NamedTuple):
    """A dead link, and the address that it must have meant."""

    line: int
    url: str
    address: str  # the new one


class Mismatch(NamedTuple):
    """A link to a scope's page, whose text names something that has an address of its own."""

    line: int
    url: str
    named: Row


class Rewritten(NamedTuple):
    """A document's new text, with the number of its new roles and the links that stay."""

    document: DocumentFile
    text: str
    roles: int
    left: list[Left]
    repairs: list[Repair]  # which are among the links that are left, unless they were asked for
    moves_anchors: bool = False  # docutils numbers some sections otherwise than before
    mismatches: Sequence[Mismatch] = ()


class ProjectFacts(NamedTuple):
    """All that a project's documents share."""

    settings: Settings
    names: ProjectNames
    translations: Translations
    destinations: Destinations
    dead: Container[str]  # addresses
    repairs: bool


class Rewriter:
    """Works out the new text of one document."""

    def __init__(self, links: DocumentLinks, facts: ProjectFacts) -> None:
        self._links = links
        self._document = links.document
        self._marked = links.marks.marked
        self._facts = facts
        self._typography = facts.settings.typography
        self._left: dict[int, Left] = {}
        self._repairs: dict[int, Repair] = {}
        self._mismatches: list[Mismatch] = []

    def rewrite(self) -> Rewritten:
        """Return the document with a role in the place of each link where that changes nothing else."""
        proposed = []
        for pasted in self._links.pasted:
            if edit := self._propose(pasted):
                proposed.append(edit)
        edits = []
        repairs = []
        for edit in sound_ones(proposed, self._are_sound, self._is_sound_alone):
            repair = self._repairs.get(edit.number)
            if repair:
                repairs.append(repair)
            if repair is None or self._facts.repairs:
                edits.append(edit)
        replaced = {edit.number for edit in edits}
        left = [link for number, link in self._left.items() if number not in replaced]
        text = applied(self._document.text, edits)
        return Rewritten(self._document, text, len(edits), left, repairs, self._moves_anchors(edits), self._mismatches)

    def _moves_anchors(self, edits: Sequence[Edit]) -> bool:
        """Tell whether a section gets another anchor. A named link takes an id too, and a role does not."""
        before = self._links.reading
        named = {number for number, link in before.links.items() if link.name}
        # To docutils alone a role is an error, which takes an id. So a word stands in for each.
        as_words = [edit._replace(role="x") for edit in edits if edit.number in named]
        if not as_words or not before.section_ids:
            return False
        after = self._links.read(applied(self._marked, as_words))
        return after.section_ids != before.section_ids

    def _are_sound(self, edits: Sequence[Edit]) -> bool:
        roles = {edit.number: edit.role for edit in edits}
        after = self._links.read(applied(self._marked, edits))
        return after.structure({}) == self._links.reading.structure(roles)

    def _is_sound_alone(self, edit: Edit) -> bool:
        """Try an edit on its own lines. If those do not show the link by themselves, nothing speaks against it."""
        earliest = max(edit.start - _LONGEST_LINE, 0)
        _, _, line_start = self._marked[earliest : edit.start].rpartition("\n")
        line_end, _, _ = self._marked[edit.end : edit.end + _LONGEST_LINE].partition("\n")
        line_start = line_start.lstrip()
        link = self._marked[edit.start : edit.end]
        before = self._links.read(line_start + link + line_end)
        if edit.number not in before.links:
            return True
        after = self._links.read(line_start + edit.role + line_end)
        return after.structure({}) == before.structure({edit.number: edit.role})

    def _propose(self, pasted: Pasted) -> Edit | None:
        """Return the edit for a link, and note why the link would stay without it."""
        destinations, address = self._facts.destinations, pasted.address
        if address is None:
            if not destinations.is_in_other_version(pasted):
                return None
            self._leave(pasted, Obstacle.OTHER_VERSION)
            return self._repair(pasted)
        if pasted.obstacle in (Obstacle.CODE, Obstacle.COMMENT):
            self._leave(pasted, pasted.obstacle)
        elif is_front_page(address):
            self._leave(pasted, Obstacle.FRONT_PAGE)
        elif "?" in page_of(address):
            self._leave(pasted, Obstacle.QUERY)
        elif row := destinations.row_at(address):
            if named := destinations.named_instead(pasted, row):
                self._mismatches.append(Mismatch(pasted.line, pasted.url, named))
            edit = self._edit(pasted, row)
            self._leave(pasted, Obstacle.MISREAD if isinstance(edit, Edit) else edit)
            return edit if isinstance(edit, Edit) else None
        else:  # whatever its other obstacles, because a dead link is news
            self._leave(pasted, None)
            return self._repair(pasted) if address in self._facts.dead else None
        return None

    def _leave(self, pasted: Pasted, obstacle: Obstacle | None) -> None:
        self._left[pasted.number] = Left(pasted.line, pasted.url, obstacle, pasted.address or "")

    def _repair(self, pasted: Pasted) -> Edit | None:
        row = self._facts.destinations.mended(pasted)
        if row is None or not isinstance(edit := self._edit(pasted, row), Edit):
            return None
        self._repairs[pasted.number] = Repair(pasted.line, pasted.url, row.address)
        return edit

    def _edit(self, pasted: Pasted, row: Row) -> Edit | Obstacle:
        link = pasted.link
        if pasted.obstacle or link is None:
            return pasted.obstacle or Obstacle.NO_LINK
        if obstacle := self._obstacle_in_project(pasted, link, row):
            return obstacle
        span = self._links.span_of(pasted, link)
        if span is None:
            return Obstacle.MISREAD
        if link.is_myst and myst.has_attributes(self._marked, span[1]):
            return Obstacle.TOOLTIP
        role = self._role(pasted.text, row, link.is_myst)
        if role is None:
            return Obstacle.UNSPELLABLE
        if not self._can_be_encoded(role):
            return Obstacle.ENCODING
        edit = Edit(pasted.number, *span, role, link.is_in_table)
        return edit if fits(self._document.text, edit) else Obstacle.MISREAD

    def _obstacle_in_project(self, pasted: Pasted, link: ParsedLink, row: Row) -> Obstacle | None:
        facts, marks = self._facts, self._links.marks
        if link.name and (link.name in self._names_used or not facts.settings.knows_shared_text):
            return Obstacle.REFERRED_TO
        if self._is_translated(pasted, link):
            return Obstacle.TRANSLATED
        stays_code = link.is_code and row.domain != "std"
        if pasted.text and self._typography.search(pasted.text) and not stays_code:
            return Obstacle.TYPOGRAPHY
        if pasted.text and link.is_code and is_prose(pasted.text):
            return Obstacle.FORMATTED
        scopes = self._scopes.at(marks.starts[pasted.number], link.signatures)
        if not all(facts.destinations.targets.round_trips(row, scope) for scope in scopes):
            return Obstacle.SHADOWED
        return None

    def _is_translated(self, pasted: Pasted, link: ParsedLink) -> bool:
        translations, restored = self._facts.translations, self._links.marks.restored
        if not translations:
            return False
        words = [word for word in link.paragraph.split() if pasted.number in numbers_in(word)]
        return any(translations.has(restored(link.paragraph), restored(word)) for word in words)

    def _role(self, text: str | None, row: Row, is_myst: bool) -> str | None:
        prefix = self._facts.names.prefix_for(row)
        if text is not None:
            return role_showing(text, row, is_myst, prefix, self._facts.settings.adds_brackets)
        if (is_myst or prefix) and "<" in row.name:
            return None
        return role_text(row, is_myst, prefix)

    def _can_be_encoded(self, role: str) -> bool:
        """Tell whether the role is safe to write. In an unknown encoding, part of a letter may look like markup."""
        if self._is_in_unknown_encoding:
            return role.isascii()
        return role.encode(self._document.encoding, "replace").decode(self._document.encoding) == role

    @cached_property
    def _is_in_unknown_encoding(self) -> bool:
        return bool(_UNDECODED.search(self._document.text))

    @cached_property
    def _names_used(self) -> set[str]:
        return self._links.reading.names_used | self._facts.names.referred_to_from(self._document)

    @cached_property
    def _scopes(self) -> OpenedScopes:
        return OpenedScopes(self._document.text)
