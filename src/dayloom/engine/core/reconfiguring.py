"""Carrying a change of settings into what is stored, whether it was made while we ran or while we did not."""

from hashlib import sha256

from dayloom.engine.core.engine import Engine
from dayloom.engine.core.recovery import after_new_models
from dayloom.engine.core.spending import count_again
from dayloom.formats.settings import Settings
from dayloom.life.policy import Policy
from dayloom.life.user import limit_reached
from dayloom.store import timers, users, word_index


def follow_settings(engine: Engine) -> None:
    """Does nothing if the settings are those it last saw. Each digest is noted last, so a crash only repeats work."""
    settings = engine.settings
    rules, models = _digest(settings.model_dump_json(include=set(Policy.model_fields))), _models_digest(settings)
    with engine.database.writing() as db:
        if users.noted(db, "rules") != rules:
            timers.mark_everything_due(db, engine.clock.now())
            users.note(db, "rules", rules)
        if (users.noted(db, "embedder") or "") != settings.recall.embedder:
            word_index.mark_all_due(db, engine.clock.now())
            users.note(db, "embedder", settings.recall.embedder)
        if users.noted(db, "models") == models:
            return
    try_models_again(engine)
    _apply_prices(engine)
    with engine.database.writing() as db:
        users.note(db, "models", models)


def try_models_again(engine: Engine) -> None:
    """The models have changed, or been seen to work: take up whatever had given up on them (4.4, 6.7, 9.5)."""
    with engine.database.reading() as db:
        affected = users.with_model_failures(db)
    for user in affected:
        with engine.work(user) as work:
            after_new_models(work)


def _apply_prices(engine: Engine) -> None:
    """A price that has been given also counts for the month's calls that had none (9.7)."""
    with engine.database.reading() as db:
        limited = users.with_monthly_limit(db)
    for user in limited:
        with engine.work(user) as work:
            count_again(work, was_reached=limit_reached(work.user, work.now))


def index_again(engine: Engine) -> None:
    """Without waiting out a failure of the embedding model."""
    with engine.database.writing() as db:
        word_index.mark_all_due(db, engine.clock.now())


def _models_digest(settings: Settings) -> str:
    keys = [provider.api_key.get_secret_value() for provider in settings.api_providers]
    sections = {"api_providers", "models", "model_tasks", "transcription"}
    return _digest(settings.model_dump_json(include=sections) + repr(keys))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
