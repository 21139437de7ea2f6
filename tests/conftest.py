import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_user_folders(tmp_path_factory):
    """Keep the tests, and the programs that they start, out of the user's own cache and decisions."""
    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAINSENSE_CACHE_DIR", str(home / "cache"))
        patch.setenv("PLAINSENSE_DATA_DIR", str(home / "data"))
        yield
