"""Where this copy of Rollpress was installed from. It is not on PyPI, so its bare name must never be installed."""

import json
import re
from importlib import metadata

# A named host, no credentials or query, and nothing that means anything to YAML or a shell.
_PUBLIC = re.compile(r"https://(?:[a-z0-9-]+\.)+([a-z]{2,})/[\w./%+~-]+", re.A | re.I)
_PRIVATE_DOMAINS = {"local", "localhost", "localdomain", "internal", "lan", "home", "corp", "test", "invalid", "arpa"}


def installed_from() -> str | None:
    try:
        return public_address(metadata.distribution("rollpress").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None


def public_address(direct_url: str) -> str | None:
    """The address for pip, pinned to its commit or hash, from the record that an installer leaves (PEP 610)."""
    record = json.loads(direct_url)
    url = _PUBLIC.fullmatch(record.get("url", ""))
    if not url or url[1].lower() in _PRIVATE_DOMAINS or record.get("subdirectory"):
        return None
    if vcs := record.get("vcs_info"):
        commit = vcs.get("commit_id", "")
        return f"git+{url[0]}@{commit}" if vcs.get("vcs") == "git" and commit.isalnum() else None
    sha256 = record.get("archive_info", {}).get("hashes", {}).get("sha256", "")
    return f"{url[0]}#sha256={sha256}" if sha256.isalnum() else url[0]
