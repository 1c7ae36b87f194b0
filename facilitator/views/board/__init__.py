"""The table board: one page in a browser, fed by the event stream."""
