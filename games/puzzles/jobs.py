from games.jobs.handlers import Periodic
from games.puzzles.stock import fill_stock

JOBS = [
    Periodic(fill_stock, every_s=30),
]
