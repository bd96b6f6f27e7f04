class Caveat(Exception):
    """What `doctor` checked works, but not fully."""
