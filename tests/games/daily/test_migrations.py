import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.daily.days import end_of, today
from games.daily.models import Daily


@pytest.mark.slow
def test_a_daily_from_before_pars_is_kept_and_waits_for_its_par(committed_db):
    executor = MigrationExecutor(connection)
    earlier = executor.migrate([("daily", "0001_initial")]).apps.get_model("daily", "Daily")
    earlier.objects.create(date=today(), deal=617, closes_at=end_of(today()))
    executor.loader.build_graph()
    executor.migrate(executor.loader.graph.leaf_nodes())
    assert list(Daily.objects.values_list("deal", "par", "difficulty")) == [(617, None, "")]
