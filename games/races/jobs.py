from games.jobs.handlers import QUICK, Periodic
from games.races.site_races import schedule_site_race
from games.races.starting import start_due_races

JOBS = [
    Periodic(start_due_races, every_s=2, threads=QUICK),
    Periodic(schedule_site_race, every_s=5),
]
