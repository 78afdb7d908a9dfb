"""A step of `rollpress setup`: downloads Pango, and all that it needs, from a conda channel."""

import asyncio
import os
import sys
from pathlib import Path

import rattler

_WANTED = "pango >=1.50,<2"


async def download(channel: str, folder: Path, final_folder: Path, downloads: Path) -> None:
    """Paths inside the packages are written for `final_folder`. No package's install script is run."""
    packages = await rattler.solve(
        [channel],
        [_WANTED],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        packages,
        folder,
        cache_dir=downloads,
        execute_link_scripts=False,
        show_progress=False,
        alternative_target_prefix=final_folder,
    )


def _main(channel: str, *folders: str) -> None:
    status = 0
    try:
        asyncio.run(download(channel, *map(Path, folders)))
    except Exception as error:  # Rattler's errors share no other base.
        print(f"the download failed: {error}", file=sys.stderr, flush=True)
        status = 1
    os._exit(status)  # Without waiting for its threads.


if __name__ == "__main__":
    _main(*sys.argv[1:])
