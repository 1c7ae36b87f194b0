"""Fetches what any game may need, in silence if it is all there. script/test calls this."""

import sys

from facilitator.models import ensure_first_run
from facilitator.plumbing.errors import FacilitatorError

try:
    ensure_first_run()
except FacilitatorError as error:
    sys.exit(str(error))
except KeyboardInterrupt:
    sys.exit(1)
