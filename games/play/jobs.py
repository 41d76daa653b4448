from games.jobs.handlers import Periodic
from games.play.deal_stock import Stocker
from games.play.lifecycle import expire_overdue_games

JOBS = [
    Periodic(expire_overdue_games, every_s=2),
    Periodic(Stocker().fill_stock, every_s=5),
]
