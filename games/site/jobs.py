from games.jobs.handlers import QUICK, Periodic
from games.site.current import refresh

JOBS = [Periodic(refresh, every_s=5, threads=QUICK, in_every_process=True)]
