import pytest

from tests.support.clubs import club_of
from tests.support.stored import account, guest


@pytest.fixture
def olga(db):
    return account("Olga")


@pytest.fixture
def four(ann, bob):
    """Seeded in this order, Ann plays Dan in match 1, and Bob plays Cat in match 2."""
    return [ann, bob, guest("Cat"), guest("Dan")]


@pytest.fixture
def club(olga, four):
    return club_of(olga, *four)
