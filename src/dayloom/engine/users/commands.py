"""Commands on a user."""

from dataclasses import replace

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.spending import count_again
from dayloom.engine.core.work import Work
from dayloom.life.user import Preferences, limit_reached
from dayloom.store import characters, users


def ensure_owner(engine: Engine) -> int:
    """The first user, who runs the server."""
    with engine.database.writing() as db:
        users.lock_server(db)
        return users.owner(db) or users.add(db, Preferences(), owner=True)


def add_user(engine: Engine, preferences: Preferences) -> int:
    with engine.database.writing() as db:
        return users.add(db, preferences)


def mark_active(work: Work) -> None:
    """Any input keeps the user from turning Idle (3.5). That only ever puts check-ins later, so no timer moves."""
    work.user = replace(work.user, usage=replace(work.user.usage, active_at=work.now))


def set_preferences(work: Work, preferences: Preferences) -> None:
    moved = preferences.zone != work.user.zone
    followers = [c.id for c in characters.all_of(work.db, work.user) if c.profile.zone is None] if moved else []
    for id in followers:
        with work.timeline(id) as timeline:
            timeline.change(zone=preferences.zone)
    was_reached = limit_reached(work.user, work.now)
    work.user = replace(work.user, preferences=preferences)
    count_again(work, was_reached=was_reached)
    mark_active(work)
