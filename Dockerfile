FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
WORKDIR /src
ENV UV_PROJECT_ENVIRONMENT=/opt/lotwise UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
# Dependencies come first, so that their layer outlasts a change of code. py-rattler only fetches the embedded Redis.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-install-project --no-install-package py-rattler
COPY README.md LICENSE ./
COPY lotwise lotwise
COPY schemas schemas
COPY workers workers
COPY service service
RUN uv sync --frozen --no-editable --no-install-package py-rattler

FROM python:3.13-slim
RUN useradd --create-home --uid 10001 lotwise
COPY --from=build /opt/lotwise /opt/lotwise
ENV PATH=/opt/lotwise/bin:$PATH LOTWISE_HOST=0.0.0.0
USER 10001
WORKDIR /home/lotwise
RUN lotwise compile
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.getenv(\"LOTWISE_PORT\", 8000)}/healthz', timeout=3)"]
CMD ["lotwise", "api"]
