import os

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, connection, models, transaction
from django.db.migrations import Migration
from django.db.models.signals import pre_migrate

from games import log
from games.infra import bulk
from games.store.appending import RECORD_RESULT, Conflict, store
from games.store.models import Event, Snapshot
from games.store.reading import replay
from tests.support.cases import WIN, states
from tests.support.jobs import waiting_keys
from tests.support.stored import at_once, next_append, play, practice


def test_the_database_is_the_one_asked_for(db):
    assert connection.vendor == ("postgresql" if os.environ.get("TEST_DATABASE_URL") else "sqlite")


def test_the_migrations_are_complete(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_what_is_stored_replays_to_the_same_state(ann):
    game = practice(ann)
    expected = states(WIN[:30], replay(game).state)[-1]
    play(game, WIN[:30])
    assert replay(game).state == expected
    snapshot = Snapshot.objects.get(game=game)
    for field in ("status", "seq", "at_ms", "moves", "cards_home", "score"):
        assert getattr(snapshot, field) == getattr(expected, field)


def test_the_last_event_commits_with_the_row_that_queues_its_result(ann):
    game = play(practice(ann), WIN[:-1])
    assert not waiting_keys(RECORD_RESULT)
    play(game, WIN[-1:])
    assert waiting_keys(RECORD_RESULT) == [game.id]


def assert_append_only():
    copy = "INTO store_event (game_id, seq, body) SELECT game_id, seq, '{}' FROM store_event"
    statements = [
        f"INSERT {copy}",
        f"INSERT {copy} WHERE true ON CONFLICT (game_id, seq) DO UPDATE SET body = '{{}}'",
        "UPDATE store_event SET body = '{}'",
        "UPDATE store_event SET seq = seq + 100",
        "DELETE FROM store_event",
        f"INSERT OR REPLACE {copy}" if connection.vendor == "sqlite" else "TRUNCATE store_event",
    ]
    before = list(Event.objects.order_by("seq").values())
    assert before
    for statement in statements:
        with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    assert list(Event.objects.order_by("seq").values()) == before


def test_after_all_migrations_the_database_itself_keeps_events_append_only(ann):
    play(practice(ann), WIN[:3])
    connection.check_constraints()
    assert_append_only()


def test_events_stay_append_only_after_a_migration_rebuilds_their_table(committed_db, ann):
    play(practice(ann), WIN[:3])
    required, optional = Event._meta.get_field("body"), models.TextField(null=True)
    optional.set_attributes_from_name("body")
    optional.model = Event
    plan = [(Migration("any", "store"), False)]
    pre_migrate.send(apps.get_app_config("store"), using="default", plan=plan)
    with connection.schema_editor() as editor:
        editor.alter_field(Event, required, optional)
        editor.alter_field(Event, optional, required)
    call_command("migrate", verbosity=0)
    assert_append_only()


def test_a_conflict_stores_none_of_the_events(ann):
    game = practice(ann)
    late = next_append(game, [*WIN[:3], log.Resign()])
    play(game, [log.Restart()])
    with pytest.raises(Conflict):
        store(late)
    assert [event["type"] for event in replay(game).events] == ["started", "restarted"]
    assert not waiting_keys(RECORD_RESULT)


def test_exactly_one_of_several_writers_of_the_same_seq_succeeds(committed_db, ann):
    game = practice(ann)
    append = next_append(game, WIN[:5])

    def write():
        try:
            store(append)
        except Conflict:
            return False
        return True

    assert sorted(at_once(write)) == [False, False, False, True]
    assert replay(game).state.seq == 5


def test_the_order_of_a_models_fields_does_not_decide_where_values_go(ann, monkeypatch):
    game = practice(ann)
    fields = {field.name: field for field in Snapshot._meta.concrete_fields}
    fields["moves"], fields["score"] = fields["score"], fields["moves"]
    monkeypatch.setattr(Snapshot._meta, "concrete_fields", tuple(fields.values()))
    bulk._statement.cache_clear()
    play(game, WIN[:30])
    monkeypatch.undo()
    bulk._statement.cache_clear()
    state = replay(game).state
    assert state.moves != state.score
    assert Snapshot.objects.values_list("moves", "score").get() == (state.moves, state.score)


def test_a_bulk_insert_names_the_required_field_that_it_was_not_given(db):
    with pytest.raises(TypeError, match="Event needs a value for body"):
        bulk.insert(bulk.Rows(Event, ("game", "seq"), [("game", 0)]))
