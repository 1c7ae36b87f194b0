"""An offline voice host for two party games. Every name not exported here is internal."""

__all__ = ["__version__"]
__version__ = "0.1.0"
