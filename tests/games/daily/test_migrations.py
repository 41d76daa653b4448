import pytest
from django.core.management import call_command

from games.daily.days import end_of, today
from games.daily.models import Daily
from tests.support.migrations import migrate_back


@pytest.mark.migrates
def test_a_daily_from_before_pars_is_kept_and_waits_for_its_par(committed_db):
    earlier = migrate_back("daily", "0001_initial").get_model("daily", "Daily")
    earlier.objects.create(date=today(), deal=617, closes_at=end_of(today()))
    call_command("migrate", verbosity=0)
    assert list(Daily.objects.values_list("deal", "par", "difficulty")) == [(617, None, "")]
