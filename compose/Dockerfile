# From the project's root: docker build -f compose/Dockerfile -t twinyard .
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/twinyard
COPY . /source
RUN /opt/twinyard/bin/pip install --no-cache-dir --disable-pip-version-check -c /source/requirements.lock /source

FROM ${BASE}
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --create-home twinyard && install -d -o twinyard /twinyard /state
COPY --from=build /opt/twinyard /opt/twinyard
ENV PATH=/opt/twinyard/bin:$PATH
USER 10001
WORKDIR /home/twinyard
EXPOSE 4100-4105
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:4105/health')"]
ENTRYPOINT ["twinyard"]
CMD ["serve", "--host", "0.0.0.0"]
