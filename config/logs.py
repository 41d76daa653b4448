"""The log: a JSON object on each line, with no secret in it."""

import json
import logging
import re
from datetime import UTC, datetime

# Django and Daphne quote addresses and errors as they find them.
_SECRETS = re.compile(
    r"(/password/|Bearer |sessionid=|csrftoken=|://[^\s:/@]*:(?=\S*@))[^\s'\";@]+"
)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _without_secrets(record.getMessage()),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            line["exception"] = _without_secrets(self.formatException(record.exc_info))
        return json.dumps(line)


def _without_secrets(text: str) -> str:
    return _SECRETS.sub(r"\1[hidden]", text)
