from games.infra.db_threads import Threads
from games.jobs.handlers import QUICK, Periodic
from games.races import outages
from games.races.site_races import schedule_site_race
from games.races.starting import start_due_races

JOBS = [
    Periodic(
        outages.send_heartbeats,
        every_s=outages.HEARTBEAT_EVERY_S,
        threads=Threads("heartbeat", 1),
        in_every_process=True,
    ),
    Periodic(start_due_races, every_s=2, threads=QUICK),
    Periodic(schedule_site_race, every_s=5),
]
