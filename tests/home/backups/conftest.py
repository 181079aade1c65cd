import pytest
from django.contrib.contenttypes.models import ContentType


@pytest.fixture(autouse=True)
def data_dir(transactional_db, settings, tmp_path):
    """A restore writes the secret key, which the other tests' servers must not pick up."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    yield settings.DATA_DIR
    ContentType.objects.clear_cache()
