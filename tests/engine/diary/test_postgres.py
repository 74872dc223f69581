"""The tests that between them run every statement of store/diary.py and store/memories.py, on PostgreSQL."""

import pytest

from tests.engine.diary.test_diary import test_search_finds_days_in_three_languages  # noqa: F401
from tests.fakes.postgres import postgres_url, world_on_postgres  # noqa: F401

pytestmark = pytest.mark.cluster
