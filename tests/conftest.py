import gc

import pytest


@pytest.fixture(scope="module", autouse=True)
def survivors_are_not_scanned_again():
    """Cached games add up to millions of objects, and each full collection would visit them all."""
    yield
    gc.collect()
    gc.freeze()
