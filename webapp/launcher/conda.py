"""Installs a conda-forge package without root: python -m webapp.launcher.conda PACKAGE FOLDER"""

import asyncio
import sys
from pathlib import Path

from rattler import VirtualPackage, install, solve


async def install_into(package: str, folder: Path) -> None:
    records = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=False)
    (folder / "installed").touch()


if __name__ == "__main__":
    asyncio.run(install_into(sys.argv[1], Path(sys.argv[2])))
