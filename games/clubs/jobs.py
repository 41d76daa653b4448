from games.clubs import invitations, webhooks
from games.jobs.handlers import LongHandler

JOBS = [
    LongHandler(
        webhooks.SEND_ACTIVITY,
        webhooks.send_activity,
        at_once=50,
        merge=False,
        retry_after_s=webhooks.RETRY_AFTER_S,
        server_only=True,
    ),
    LongHandler(webhooks.SEND_TEST, webhooks.send_test, at_once=10, server_only=True),
    LongHandler(invitations.MAIL_INVITATION, invitations.send_invitation, server_only=True),
]
