import pytest

from tests.service.stack import SECRET, Service


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A whole service that tests share. Those that harm one start their own."""
    folder = tmp_path_factory.mktemp("service")
    with Service(folder, webhook_allow="127.0.0.1", webhook_secret=SECRET, concurrency=2, max_upload_mb=16) as running:
        yield running


@pytest.fixture(scope="session")
def lot_job(service):
    return service.analyse()
