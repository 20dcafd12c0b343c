import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("lotwise", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("lotwise")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public reference data, which is not part of the project."""
    folder = os.environ.get("LOTWISE_TEST_DATA")
    if not folder:
        pytest.skip("set LOTWISE_TEST_DATA to the folder of public reference data")
    return Path(folder)
