# From the repository's root: docker build -f workers/runner/Dockerfile -t wayline-runner .
# With --build-arg EXTRAS=server,agents, the image also runs the service and workers.
FROM python:3.13-slim AS build
COPY pyproject.toml requirements.lock README.md LICENSE /source/
COPY migrations /source/migrations
COPY prompts /source/prompts
COPY service /source/service
COPY tui /source/tui
COPY workers /source/workers
ARG EXTRAS=runner
RUN python -m venv /opt/wayline \
    && /opt/wayline/bin/pip install --no-cache-dir --constraint /source/requirements.lock "/source[${EXTRAS}]"

FROM python:3.13-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell fonts-liberation tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 wayline \
    && install --directory --owner wayline --mode 700 /data /evidence
COPY --from=build /opt/wayline /opt/wayline
ENV PATH=/opt/wayline/bin:$PATH WAYLINE_HOME=/data
USER wayline
VOLUME /data
# tini collects the browser's orphans, which would otherwise stay as zombies.
ENTRYPOINT ["tini", "--", "wayline"]
CMD ["runner"]
