from games.jobs.handlers import Periodic
from leaderboards.deals.measuring import measure_played_deals, prove_a_par

JOBS = [
    Periodic(measure_played_deals, every_s=20),
    Periodic(prove_a_par, every_s=300),
]
