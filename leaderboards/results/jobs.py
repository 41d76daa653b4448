from games.jobs.handlers import Handler, Periodic
from games.store.appending import RECORD_RESULT
from leaderboards.results.game_results import store_new_result, verify_ended_game
from leaderboards.results.race_results import record_race_results

JOBS = [
    Handler(RECORD_RESULT, store_new_result, prepare=verify_ended_game, vital=True),
    Periodic(record_race_results, every_s=2, projection=True),
]
