"""Posts and blogs."""

from typing import Any

from alembic import op

from webapp.models.migrations.tools import rewrite_json

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    rewrite_json("blogs", "detected", _typed_site)
    op.execute("UPDATE blogs SET detected_with = NULL")  # Detection has learnt more, so the next sync runs it again.


def _typed_site(site: dict[str, Any]) -> dict[str, Any]:
    """Give names to what the detected settings held as pairs, and file the options under their generator."""
    site["locale_folders"] = {
        folder: {"locale": locale, "home": home} for folder, (locale, home) in site["locale_folders"].items()
    }
    site["inherited"] = [{"glob": glob, "values": values} for glob, values in site["inherited"]]
    if options := site.pop("options"):
        site[site["generator"]] = options
    return site
