from games.activity.models import Activity
from games.activity.wording import Notice, Wording


def _message(activity: Activity) -> Notice:
    """A message that an earlier version had worded, and was still to send."""
    return Notice(activity.params["text"].splitlines(), activity.params["path"])


WORDINGS = [Wording("message", _message)]
