"""The built-in embedding model: downloaded, converted and served as a user's is."""

import numpy as np
import pytest

from dayloom.errors import InstallError, ModelError
from dayloom.formats.config import settings_from
from dayloom.models.embedding import ConfiguredEmbedder
from dayloom.models.local.model import LocalModel
from dayloom.models.local.recipe import MINILM
from tests.needs import library, missing

pytestmark = pytest.mark.real_model

TEXTS = ["I adopted a kitten", "새끼 고양이를 입양했어", "我领养了一只小猫", "My job interview is tomorrow", "龘" * 400]


async def test_choosing_it_installs_it_and_it_knows_three_languages(tmp_path):
    library("xllamacpp", "llama.cpp")
    settings = settings_from({"recall": {"embedding_model": "built-in"}})
    embedder = ConfiguredEmbedder(lambda: settings, built_in=LocalModel(MINILM, tmp_path))
    try:
        with pytest.raises(ModelError, match="being installed"):
            await embedder.embed(TEXTS, urgent=False)
        await embedder.built_in.install()
        vectors = np.array(await embedder.embed(TEXTS, urgent=False))
    except InstallError as error:
        if error.cause == "unreachable":
            missing("paraphrase-multilingual-MiniLM-L12-v2")
        raise
    finally:
        await embedder.aclose()
    _, korean, chinese, other, _ = vectors @ vectors[0]
    assert min(korean, chinese) > 0.6 > 0.2 > other
