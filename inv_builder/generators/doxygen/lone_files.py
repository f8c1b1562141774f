"""Reading one of a site's pages or indexes that was given by itself."""

from inv_builder.core.model import Project
from inv_builder.core.report import Report
from inv_builder.formats.detection import root_element
from inv_builder.generators.doxygen.indexes import member_lists, navtree, search, search_xml, xml_output
from inv_builder.generators.doxygen.merge.evidence import Evidence
from inv_builder.generators.doxygen.model import links, page_tree
from inv_builder.generators.doxygen.pages import compound, lists
from inv_builder.sources.base import Document, File, Source

# A file goes to the first reader that recognises it.
READERS = [
    xml_output.READER,
    search_xml.READER,
    member_lists.ALL_MEMBERS_READER,
    member_lists.READER,
    lists.READER,
    search.READER,
    navtree.READER,
    navtree.INDEX_READER,
]


def read(document: Document, folder: Source, evidence: Evidence, report: Report) -> Project | None:
    """Add what a file says to the evidence, and return its project. Return None if Doxygen did not write it."""
    document = links.as_if_in_root(document)
    if compound.recognises(document.text):  # first, because its text may contain lists
        report.used(compound.TITLE)
        evidence.add_pages([compound.read(document, page_tree.parse(document, report))])
        return Project()
    reader = next((reader for reader in READERS if reader.recognises(document.text)), None)
    if reader is None:
        return None
    report.used(reader.title)
    catalogue = evidence.catalogue
    context = catalogue.context(report)
    if reader is xml_output.READER:
        catalogue.add(xml_output.read_folder(folder, document, context))
        return xml_output.project_of(folder)
    catalogue.add(reader.read(document, context))
    return Project()


def xml_index_in(folder: Source) -> File | None:
    """Return the index of a folder's XML output, or else its data for an external search engine."""
    beside = folder.file("index.xml")
    below = folder.at("xml").file("index.xml")
    for file in (beside, below, folder.file("searchdata.xml")):
        if file and root_element(file.data) in (xml_output.ROOT, search_xml.ROOT):
            return file
    return None
