"""Tags for a PDF that is assembled after layout, so that a screen reader can follow it as it does the others."""

from collections.abc import Iterator

import pikepdf
from pikepdf import Array, Dictionary, Name

from generator.render.print.files import save_pdf


def artifact(drawing: str) -> str:
    """A drawing that says nothing: a crop mark, a card's back, a page number."""
    return f"/Artifact BMC\n{drawing}\nEMC"


class TaggedPdf:
    """Adds to the tags that a PDF has, or starts them. Things are read in the order in which they are tagged."""

    def __init__(self, pdf: pikepdf.Pdf, *, title: str = "", language: str = "") -> None:
        self.pdf = pdf
        if title:
            pdf.docinfo[Name.Title] = title
        if language:
            pdf.Root.Lang = language
        if Name.StructTreeRoot not in pdf.Root:
            root = pdf.Root.StructTreeRoot = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot, K=[]))
            root.ParentTree = pdf.make_indirect(Dictionary(Nums=[]))
            self.group("Document", root)
            pdf.Root.MarkInfo = Dictionary(Marked=True)
        self._document = pdf.Root.StructTreeRoot.K[0]
        # The way back from what is drawn to its tag. Keys count from 0, so key n has its value at 2n + 1.
        self._owners = pdf.Root.StructTreeRoot.ParentTree.Nums
        self._placed: dict[tuple[int, int], tuple[pikepdf.Object, pikepdf.Object]] = {}

    def group(self, role: str, parent: pikepdf.Object | None = None, *, title: str = "") -> pikepdf.Object:
        """A tag to hold others, such as a "Sect" for each card."""
        parent = self._document if parent is None else parent
        tag = self.pdf.make_indirect(Dictionary(Type=Name.StructElem, S=Name(f"/{role}"), P=parent, K=[]))
        if title:
            tag.T = title
        parent.K.append(tag)
        return tag

    def mark(
        self, page: pikepdf.Page, drawing: str, role: str = "P", parent: pikepdf.Object | None = None, *, alt: str = ""
    ) -> str:
        """Tags a drawing, and returns it as it must go into the page's contents. A "Figure" needs its `alt`."""
        if Name.StructParents not in page.obj:
            page.obj.StructParents, page.obj.Tabs = self._add_owner(Array()), Name.S
        on_page = self._owners[2 * int(page.obj.StructParents) + 1]
        tag, number = self.group(role, parent), len(on_page)
        tag.Pg, tag.K = page.obj, [number]
        if alt:
            tag.Alt = alt
        on_page.append(tag)
        return f"/{role} <</MCID {number}>> BDC\n{drawing}\nEMC"

    def annotate(
        self, page: pikepdf.Page, annotation: pikepdf.Object, role: str, parent: pikepdf.Object | None = None
    ) -> None:
        """Puts a "Link" or a "Form" field on the page, with its tag."""
        tag = self.group(role, parent)
        tag.Pg, tag.K = page.obj, [Dictionary(Type=Name.OBJR, Obj=annotation)]
        annotation.StructParent = self._add_owner(tag)
        if Name.Annots not in page.obj:
            page.obj.Annots = []
        page.obj.Annots.append(annotation)

    def append(self, other: pikepdf.Pdf) -> None:
        """Adds all the pages of another tagged PDF, with its tags. Keep `other` open until this is saved."""
        first_key = len(self._owners) // 2
        for page in other.pages:
            page.obj.StructParents += first_key
            for annotation in page.obj.get("/Annots", ()):
                if Name.StructParent in annotation:
                    annotation.StructParent += first_key
        self.pdf.pages.extend(other.pages)
        root = self.pdf.copy_foreign(other.Root.StructTreeRoot)
        for tag in root.K[0].K:
            tag.P = self._document
            self._document.K.append(tag)
        for owner in list(root.ParentTree.Nums)[1::2]:
            self._add_owner(owner)

    def place(self, page: pikepdf.Page, sheet: pikepdf.Page, matrix: pikepdf.Matrix) -> None:
        """Draws one of this PDF's pages on another, and takes its tags along. Its links are left behind.

        The page itself leaves the PDF on saving.
        """
        form = page.as_form_xobject(handle_transformations=False)
        form.write(form.read_bytes())  # Until now it only refers to the page's contents.
        form.BBox, form.StructParents = page.mediabox, page.obj.StructParents
        name = sheet.add_resource(form, Name.XObject, Name(f"/Page{len(self._placed)}"))
        sheet.contents_add(b"q %b cm %b Do Q\n" % (matrix.encode(), name.unparse()))
        self._placed[page.obj.objgen] = (sheet.obj, form)

    def save(self) -> bytes:
        if self._placed:
            self._follow_placed_pages()
        return save_pdf(self.pdf)

    def _add_owner(self, owner: pikepdf.Object) -> int:
        key = len(self._owners) // 2
        self._owners.extend(Array([key, owner]))
        return key

    def _follow_placed_pages(self) -> None:
        for tag in walk_tags(self._document):
            if Name.Pg in tag and tag.Pg.objgen in self._placed:
                tag.Pg, form = self._placed[tag.Pg.objgen]
                kept = (kid for kid in tag.K if isinstance(kid, int) or kid.get("/Type") != Name.OBJR)
                tag.K = [Dictionary(Type=Name.MCR, Stm=form, MCID=kid) if isinstance(kid, int) else kid for kid in kept]
        for number, page in reversed(list(enumerate(self.pdf.pages))):
            if page.obj.objgen in self._placed:
                del self.pdf.pages[number]


def walk_tags(first: pikepdf.Object) -> Iterator[pikepdf.Object]:
    """A tag and all those inside it, in reading order."""
    waiting = [first]
    while waiting:
        tag = waiting.pop()
        yield tag
        waiting += reversed([kid for kid in tag.K if not isinstance(kid, int) and Name.S in kid])
