# From the top of the repository: docker build -f deploy/Dockerfile -t ronda:1.2.0 .
FROM python:3.11-slim-bookworm AS base

FROM base AS build
WORKDIR /src
COPY . .
# As constraints, the lock file fixes versions without adding the development tools.
RUN python -m venv --without-pip /opt/ronda \
 && python -m pip --python /opt/ronda/bin/python install \
      --no-cache-dir --only-binary :all: --constraint requirements.lock .

FROM base
COPY --from=build /opt/ronda /opt/ronda
ENV PATH=/opt/ronda/bin:$PATH
ENV RONDA_HOST=0.0.0.0
USER 10001:10001
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=10s \
  CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ.get('RONDA_HTTP_PORT') or 8080)); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["ronda"]
CMD ["serve"]
