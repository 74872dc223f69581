"""A child process that installs what decodes voice notes, so that the first one need not wait for it."""

from dayloom.extras import PYAV
from dayloom.models.local.child import Parent

if __name__ == "__main__":
    Parent()
    PYAV.install()
