"""Saving a PDF that has been assembled or changed after layout."""

import io

import pikepdf


def save_pdf(pdf: pikepdf.Pdf) -> bytes:
    """The same bytes every time. Viewers are asked not to scale it when printing."""
    pdf.Root.ViewerPreferences = pikepdf.Dictionary(DisplayDocTitle=True, PrintScaling=pikepdf.Name("/None"))
    file = io.BytesIO()
    pdf.save(file, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate, min_version="1.7")
    return file.getvalue()
