"""Real language models behind the engine's Model port. Model libraries are imported here alone, on first use."""

from dayloom.models.configured import ConfiguredModels
from dayloom.models.local.model import StarterState
from dayloom.models.local.starter import with_starter
from dayloom.models.presets import PRESETS, Preset
from dayloom.models.probe import Probe

__all__ = ["PRESETS", "ConfiguredModels", "Preset", "Probe", "StarterState", "with_starter"]
