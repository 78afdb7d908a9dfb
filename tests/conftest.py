import signal

import pytest
from hypothesis import HealthCheck, settings

import generator.render.print.load_pango  # noqa: F401 (some tests import WeasyPrint themselves)
from generator.check.report import load
from generator.resources import BUNDLED_KIT

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every command that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Builds under test keep out of the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder := tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(scope="session")
def kit():
    """The bundled kit."""
    return load(BUNDLED_KIT).usable_kit(strict=True)
