# From the top of the repository: docker build -f deploy/Dockerfile -t ronda:1.2.0 .
# It runs the referee. For rooms, make `ronda-rooms` the entry point.
FROM python:3.11-slim-bookworm AS base

FROM base AS build
WORKDIR /src
COPY . .
# As constraints, the lock file fixes versions without adding the development tools.
RUN python -m venv --without-pip /opt/ronda \
 && python -m pip --python /opt/ronda/bin/python install \
      --no-cache-dir --only-binary :all: --constraint requirements.lock ".[rooms]"

FROM base
COPY --from=build /opt/ronda /opt/ronda
COPY deploy/entrypoint.py /opt/ronda/
ENV PATH=/opt/ronda/bin:$PATH
ENV RONDA_HOST=0.0.0.0
USER 10001:10001
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
  CMD ["python", "/opt/ronda/entrypoint.py", "healthcheck"]
ENTRYPOINT ["python", "/opt/ronda/entrypoint.py"]
CMD ["serve"]
