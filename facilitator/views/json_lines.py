"""`--json`: one object a line, flushed at once."""

import json
from dataclasses import fields

from facilitator.views.events import Asked, Event, Public


class JsonLines:
    def show(self, event: Event, t: float) -> None:
        if isinstance(event, Public):
            body = event.fields if isinstance(event, Asked) else {f.name: getattr(event, f.name) for f in fields(event)}
            print(json.dumps({"event": type(event).__name__.lower(), "t": round(t, 3), **body}), flush=True)
