from games import log
from leaderboards.profiles.statistics import Profile, Selection
from tests.support.cases import WIN
from tests.support.stored import finish, practice, solo


def test_a_practice_win_with_a_hint_is_neither_a_win_nor_a_loss(ann):
    for actions in (WIN, [log.Hint(), *WIN], [log.Hint(), WIN[0], log.Resign()]):
        finish(practice(ann), actions)
    solo(ann, [log.Hint(), *WIN])
    unranked, ranked = (Profile(ann).totals(Selection(each)) for each in (False, True))
    assert [(each.won, each.played) for each in (unranked, ranked)] == [(1, 2), (0, 1)]
