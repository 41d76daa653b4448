from games.daily.pars import set_missing_pars
from games.jobs.handlers import Periodic

JOBS = [
    Periodic(set_missing_pars, every_s=2),
]
