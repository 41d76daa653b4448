from games.jobs.handlers import Handler, LongHandler, Periodic
from games.races.starting import RECORD_RACE
from games.store.appending import RECORD_RESULT
from leaderboards.results.game_results import store_new_result, verify_ended_game
from leaderboards.results.packing_logs import pack_verified_logs
from leaderboards.results.race_results import record_race

JOBS = [
    Handler(RECORD_RESULT, store_new_result, prepare=verify_ended_game, vital=True),
    LongHandler(RECORD_RACE, record_race, at_once=2, pause_s=0.5),
    Periodic(pack_verified_logs, every_s=10),
]
