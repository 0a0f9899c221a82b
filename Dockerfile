FROM python:3.13-slim AS build
COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN python -m venv /venv && /venv/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
RUN useradd --uid 1000 --user-group box && install -d -o box -g box /data
COPY --from=build /venv /venv
ENV PATH=/venv/bin:$PATH PYTHONUNBUFFERED=1 PORT=4545 SHUTTHEBOX_SHARE=true SHUTTHEBOX_DATA=/data
USER 1000:1000
VOLUME /data
EXPOSE 4545
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import http.client, os; \
c = http.client.HTTPConnection('127.0.0.1', os.getenv('SHUTTHEBOX_PORT') or os.environ['PORT']); \
c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["shutthebox", "serve"]
