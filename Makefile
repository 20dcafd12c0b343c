# Needs only Python 3.11+ and make. uv is installed into .tools when it is not on PATH.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
SYNC := $(UV) sync --quiet --frozen --inexact --compile-bytecode
export PATH := $(CURDIR)/.venv/bin:$(PATH):$(CURDIR)/.tools/bin

.PHONY: serve install test lint bench chaos generated env

serve: install
	@exec .venv/bin/lotwise serve

install: .venv/installed

.venv/installed: pyproject.toml uv.lock | $(UV)
	@$(SYNC)
	@.venv/bin/python -m compileall -q lotwise schemas workers service
	@touch $@

test: $(UV)
	$(SYNC) --group test
	.venv/bin/lotwise compile
	.venv/bin/pytest $(ARGS)

lint: $(UV)
	$(SYNC) --group lint
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

bench: $(UV)
	$(SYNC) --group bench --group test
	.venv/bin/lotwise compile
	OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 .venv/bin/python -m benchmarks $(ARGS)

chaos: $(UV)
	$(SYNC) --group test
	.venv/bin/python -m tests.service.chaos 1000

# openapi.yaml, and the tables of options and settings in the docs.
generated: install
	.venv/bin/python -m tests.generated

# The secrets that docker-compose.yml needs. An existing .env is kept.
env: .env
.env:
	@umask 077 && $(PYTHON) -c 'import secrets as s; print(f"REDIS_PASSWORD={s.token_hex(24)}\nLOTWISE_API_KEYS=plant:{s.token_hex(24)}")' > $@
	@echo "Wrote .env. Your API key is the part of LOTWISE_API_KEYS after the colon."

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
