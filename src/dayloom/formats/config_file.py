"""config.toml while Dayloom runs: read again when it changes, and written by the interface."""

import logging
import os
import tempfile
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from dayloom.errors import DayloomError, InputError
from dayloom.formats.config import Table, checked, overlaid, refuse_unknown, warnings_in, with_new_names
from dayloom.formats.config_text import NAMED_LISTS, default_text, edited, table_of, upgraded
from dayloom.formats.environment import overridden
from dayloom.formats.limits import MAX_CONFIG_BYTES, check_size
from dayloom.formats.samplers import extra_body_text
from dayloom.formats.settings import Settings
from dayloom.formats.text import decoded
from dayloom.i18n import Text

log = logging.getLogger(__name__)


class ConfigFile:
    """A bad file raises InputError at the start. Later it only sets `error`, and the running settings stay."""

    warnings: tuple[str, ...]
    from_environment: tuple[str, ...]
    """The dotted keys that the environment overrides."""
    error: InputError | None

    def __init__(self, path: Path, environ: Mapping[str, str]) -> None:
        self.path = path
        self.settings = Settings()
        self._environ = environ
        self._lock = threading.Lock()
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write(path, default_text().encode())
        self._load()

    def refresh(self) -> bool:
        """Whether the settings changed. With an untouched file this costs one stat."""
        with self._lock:
            if self._stamp == _stamp(self.path):
                return False
            before = self.settings
            try:
                self._load()
            except InputError as error:
                self.error = error
                log.error("%s The running settings stay.", error)
            return self.settings is not before

    def update(self, changes: Table) -> Settings:
        """Save changes, as `merged` takes them. A provider sent without `api_key` keeps the one it has."""
        changes = with_new_names(changes)
        refuse_unknown(changes)
        with self._lock:
            text = upgraded(decoded(self._read(), self.path.name))
            saved = table_of(text)
            own = _own_changes(changes, saved, self.settings)
            wanted = checked(overlaid(saved, own))
            overridden(wanted, self._environ)
            text = edited(text, own, wanted)
            check_size(len(text.encode()), MAX_CONFIG_BYTES, Text("With this change, {name}", name=self.path.name))
            _write(self.path, text.encode())
            self._load()
            return self.settings

    def _load(self) -> None:
        self._stamp = _stamp(self.path)  # Before reading, so that a save in between is seen next time.
        data = self._read()
        text = decoded(data, self.path.name)
        table = table_of(text)
        result = overridden(checked(table), self._environ)
        if with_new_names(table) != table:
            self._upgrade(data, text)
        if result.settings.model_dump() != self.settings.model_dump():  # A new object is how others see a change.
            self.settings = result.settings
        self.from_environment, self.error = result.keys, None
        self.warnings = warnings_in(table) + result.warnings
        if self.settings.models and not self.settings.models_for("chat"):
            self.warnings += (Text("There are several models: say which one chats, in model_tasks.chat.model_list."),)
        for warning in self.warnings:
            log.warning(warning)

    def _read(self) -> bytes:
        try:
            check_size(self.path.stat().st_size, MAX_CONFIG_BYTES, self.path.name)
            return self.path.read_bytes()
        except OSError as error:
            raise InputError(
                Text("{name} cannot be read: {reason}.", name=self.path.name, reason=error.strerror)
            ) from None

    def _upgrade(self, data: bytes, text: str) -> None:
        if (newer := upgraded(text)) == text:
            return
        try:
            _write(self.path.with_name(f"{self.path.name}.bak"), data)
            _write(self.path, newer.encode())
        except DayloomError as error:
            log.warning("%s Its older key names still work.", error)


def _own_changes(changes: Table, saved: Table, running: Settings) -> dict[str, Any]:
    """A form sends back all that it was shown, which includes defaults and the environment's values."""
    shown = running.model_dump(mode="json")
    own = _differences({key: value for key, value in changes.items() if key not in NAMED_LISTS}, saved, shown)
    for section in changes.keys() & NAMED_LISTS:
        items = changes[section]
        if isinstance(items, list | tuple) and all(isinstance(item, Mapping) for item in items):
            before, seen = _by_name(saved.get(section)), _by_name(shown[section])
            own[section] = [
                _own_item(item, before.get(name, {}), seen.get(name, {}))
                for item in items
                if (name := str(item.get("name"))) in before or name not in seen
            ]
        else:
            own[section] = items
    return own


def _own_item(item: Table, saved: Table, shown: Table) -> dict[str, Any]:
    if "extra_body" in item:
        item = {**item, "extra_body": extra_body_text(item["extra_body"])}
    differences = _differences(item, saved, shown)
    if "base_url" in differences or "client_type" in differences:
        # A key never follows its provider to another address, unless it is given again.
        differences["api_key"] = _differences(item, {}, {}).get("api_key") or None
    return {**saved, **differences}


def _differences(changes: Table, saved: Table, shown: Table) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in changes.items():
        value = value.get_secret_value() if isinstance(value, SecretStr) else value
        value = list(value) if isinstance(value, tuple) else value
        if isinstance(value, Mapping) and isinstance(shown.get(key), Mapping):
            if inner := _differences(value, saved.get(key, {}), shown[key]):
                result[key] = inner
        elif key not in shown or value != shown[key]:
            result[key] = value
    return result


def _by_name(items: object) -> dict[str, Table]:
    return {str(item.get("name")): item for item in items if isinstance(item, dict)} if isinstance(items, list) else {}


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _write(path: Path, data: bytes) -> None:
    """All or nothing, and for the owner's eyes only: it holds keys."""
    target = path.resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".config-") as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise DayloomError(Text("{name} cannot be written: {reason}.", name=path.name, reason=error.strerror)) from None
