# UNTESTED: this file has never been built, since no Docker engine runs where Dayloom is developed.
FROM python:3.12-slim

# The starter model's runtime needs OpenMP.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[cluster,discord,qq,telegram,voice]"

RUN useradd --create-home --uid 1000 dayloom && install --directory --owner=dayloom --mode=700 /data
USER dayloom
# The models, and the libraries that run them, install themselves into that cache when they are first chosen.
ENV DAYLOOM_DATA=/data XDG_CACHE_HOME=/data/cache
# Where the Ollama preset and its kind look. On Linux, run with --add-host host.docker.internal:host-gateway.
ENV DAYLOOM_PRESET_HOST=host.docker.internal
VOLUME /data
# The second is for a reverse OneBot connection that listens at ws://0.0.0.0:8765.
EXPOSE 8424 8765

# Listening beyond loopback needs DAYLOOM_PASSWORD.
ENTRYPOINT ["dayloom"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
