"""The parts of a running server that routes use."""

from collections.abc import Callable
from dataclasses import dataclass, field

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.metrics import Metrics
from dayloom.engine.users.sign_in import holder_of
from dayloom.formats.config_file import ConfigFile
from dayloom.i18n import Text
from dayloom.models import ConfiguredModels
from dayloom.web.changes import ChangeSignal
from dayloom.web.rate_limit import RateLimit


@dataclass
class Services:
    engine: Engine
    config: ConfigFile
    models: ConfiguredModels
    metrics: Metrics
    owner: int
    has_password: bool
    apply_settings: Callable[[], None]
    """Call it after changing `config`."""
    clock_speed: float = 1
    on_typing: Callable[[], None] = lambda: None
    changes: ChangeSignal = field(default_factory=ChangeSignal)
    sign_ins: RateLimit = field(default_factory=lambda: RateLimit(5, Text("sign-in attempts")))
    requests: RateLimit = field(default_factory=lambda: RateLimit(1200, Text("requests")))

    def user_with(self, token: str | None) -> int | None:
        """Without a password, the guards let in only this machine, and whoever is at it is the owner."""
        if token is not None:
            return holder_of(self.engine, token)
        return None if self.has_password else self.owner
