"""Which secrets a monitor's script asks for, as far as its text shows."""

import re


def secret_key(name: str) -> str:
    """A secret's name as its setting spells it."""
    return re.sub(r"\W", "_", name.upper(), flags=re.ASCII)
