"""What these queries answer with. These are the shapes of the HTTP API too, so a field once added is promised."""

from datetime import datetime

from dayloom.engine.core.views import Usage, View
from dayloom.i18n import Language, Translated
from dayloom.life.user import UserStatus


class Profile(View):
    id: int
    name: str
    language: Language
    zone: str
    quiet_hours: str | None
    status: UserStatus
    """As the user chose it."""
    effective_status: UserStatus
    """As the rules see it: Active turns Idle by itself."""
    note: str
    persona: str
    daily_limit: int | None
    """Check-ins a day, over all chats."""
    spacing_minutes: float
    """Between two check-ins from different chats."""
    schedule_preferences: str
    onboarded: bool
    monthly_token_limit: int | None
    """Once the month's calls have used this many, those that nobody asked for stop."""
    monthly_cost_limit: float | None
    """The same, in US dollars."""
    check_ins_today: int
    background_calls: Usage
    """Today's model calls that nobody asked for."""
    has_model: bool
    key_refused: bool
    """Background calls are paused until a call succeeds or the model settings change."""
    now: datetime
    """The server's clock."""


class Me(Profile):
    owner: bool
    """May change server-wide settings and manage users."""
    data_id: str
    """Changes when the user's data is erased. A client should then drop whatever it keeps for them, such as drafts."""
    clock_speed: float
    """How fast that clock runs: 1, but for the demo."""
    config_error: Translated | None
    """What is wrong with config.toml, for the owner. The last good settings stand."""
    signed_in: bool
    """By password, so that signing out makes sense."""


class Changes(View):
    """What to fetch again."""

    revision: int
    chats: list[int]
    characters: list[int]
    everything: bool = False
    """Too much has changed to list, or something was deleted."""


class User(View):
    id: int
    name: str
    owner: bool


class Token(View):
    id: int
    name: str
    created_at: datetime
    origin: str | None = None
    """The one other site whose pages may call `/v1` with it."""
    app_request_at: datetime | None = None
    """When the first request came to `/v1` with it."""


class NewToken(Token):
    token: str
    """Shown this once. Send it as `Authorization: Bearer TOKEN`."""
