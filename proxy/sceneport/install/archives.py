"""What the zip files of a bundle share."""

from __future__ import annotations

import io
import re
import zipfile

from .staging import Files


def zipped(files: Files) -> bytes:
    """The same bytes for the same files, so that bundling twice changes nothing."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def semantic(version: str) -> str:
    """Manifests refuse Python's 1.0.0rc1, and take 1.0.0-rc1."""
    return re.sub(r"^(\d+\.\d+\.\d+)\.?(?=[a-z])", r"\1-", version)
