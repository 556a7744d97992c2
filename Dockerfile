FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/ledgerhand \
    && /opt/ledgerhand/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home --home-dir /data ledgerhand
COPY --from=build /opt/ledgerhand /opt/ledgerhand
ENV PATH=/opt/ledgerhand/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    LEDGERHAND_DATA=/data \
    LEDGERHAND_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(f\"http://127.0.0.1:{os.environ.get('LEDGERHAND_PORT', 8000)}/readyz\")"]
CMD ["ledgerhand", "serve"]
