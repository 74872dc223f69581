"""Users, and what has changed for one."""

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.views import Usage
from dayloom.engine.core.work import Reading
from dayloom.engine.users.views import Changes, Profile, User
from dayloom.life.user import THE_USER, Attention, status_at
from dayloom.life.walltime import local_day
from dayloom.store import accounts, listings

MOST_CHANGES = 50


def profile(reading: Reading) -> Profile:
    user, chosen = reading.user, reading.user.preferences
    today = local_day(reading.now, user.zone)
    return Profile(
        id=user.id,
        name=chosen.name,
        language=chosen.language,
        zone=chosen.zone,
        quiet_hours=chosen.quiet_hours and str(chosen.quiet_hours),
        status=chosen.status,
        effective_status=status_at(user, reading.settings, reading.now),
        note=chosen.note,
        persona=chosen.persona,
        daily_limit=chosen.daily_limit,
        spacing_minutes=chosen.spacing_minutes,
        schedule_preferences=chosen.schedule_preferences,
        onboarded=chosen.onboarded,
        monthly_token_limit=chosen.monthly_token_limit,
        monthly_cost_limit=chosen.monthly_cost_limit,
        check_ins_today=user.usage.attention.get(THE_USER, Attention()).today.on(today),
        background_calls=Usage(
            used=user.usage.background_calls.on(today), limit=reading.settings.conversation.background_calls_per_day
        ),
        has_model=bool(reading.settings.models_for("chat")),
        key_refused=user.usage.key_refused,
        now=reading.now,
    )


def list_users(engine: Engine, after: int, most: int) -> list[User]:
    with engine.database.reading() as db:
        return [User(id=id, name=name, owner=owner) for id, name, owner in accounts.users_after(db, after, most)]


def changes(reading: Reading, since: int | None) -> Changes | None:
    """None if there are none. A revision ahead of ours is from other data, as after a restore."""
    if since == reading.revision:
        return None
    known = since is not None and since < reading.revision
    changed = listings.changed_since(reading.db, reading.user.id, since or 0) if known else None
    if changed is None or sum(map(len, changed)) > MOST_CHANGES:
        return Changes(revision=reading.revision, chats=[], characters=[], everything=True)
    return Changes(revision=reading.revision, chats=changed[0], characters=changed[1])
