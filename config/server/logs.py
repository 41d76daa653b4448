"""The log format: one JSON object per line, with secrets hidden."""

import json
import logging
import re
from datetime import UTC, datetime

# Django and Daphne log URLs, headers and errors unfiltered.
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
