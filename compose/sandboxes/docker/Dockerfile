# The image that agents run in under --sandbox docker. twinyard builds it on first use.
ARG NODE=node:22-bookworm-slim
ARG PYTHON=python:3.12-slim-bookworm

FROM ${NODE} AS harnesses
RUN npm install --global --no-audit --no-fund \
    @anthropic-ai/claude-code@2.1.358 \
    @google/gemini-cli@0.72.0 \
    @openai/codex@0.177.3 \
    opencode-ai@1.19.5

FROM ${PYTHON}
# Without ripgrep, gemini-cli and opencode try to download it.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl gh git jq libstdc++6 procps ripgrep \
    && rm -rf /var/lib/apt/lists/*
COPY --from=harnesses /usr/local/bin /usr/local/bin
COPY --from=harnesses /usr/local/lib/node_modules /usr/local/lib/node_modules
