import pytest

from tests.helpers import SEEDS
from tests.library.sync.machines import Machine, settle


@pytest.fixture
def apart():
    """Two machines whose folders are joined only by `settle`."""
    machines = Machine("laptop", "one"), Machine("desktop", "two")
    yield machines
    for machine in machines:
        machine.database.close()


@pytest.fixture
def pair(apart):
    apart[0].library.import_file(SEEDS[0])
    settle(*apart)
    return apart
