from games.inbox import delivering, mail
from games.jobs.handlers import LongHandler, Periodic

JOBS = [
    LongHandler(delivering.DELIVER, delivering.deliver, at_once=2),
    Periodic(delivering.forget_old_items, every_s=3600),
    LongHandler(
        mail.MAIL_ITEM,
        mail.mail_item,
        merge=False,
        retry_after_s=mail.RETRY_AFTER_S,
        server_only=True,
    ),
]
