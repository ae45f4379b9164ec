PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 3000
PYTHON313 ?= python3.13
BENCH ?= starts stages releases ynab spending payees logs invoices documents households
UV := .tools/uv/bin/uv
RUN := $(UV) run --quiet --frozen --python $(PYTHON)

.PHONY: serve test lint docs bench lock

serve: $(UV)
	$(RUN) --compile-bytecode workings serve --host $(HOST) --port $(PORT)

# Many tests start a process, which without bytecode would compile every module again.
test: export PYTHONDONTWRITEBYTECODE :=
test: $(UV)
	$(RUN) --group test pytest --numprocesses auto --maxprocesses 4

lint: $(UV)
	$(RUN) --group lint ruff check
	$(RUN) --group lint ruff format --check
	$(RUN) --group lint mypy
	$(RUN) --group lint lint-imports

docs: $(UV)
	$(RUN) python docs/generate.py

# On Lambda's Python, with bytecode as deployed. BENCH names modules of benchmarks/.
bench: export PYENV_VERSION := 3.13
bench: $(UV)
	UV_PROJECT_ENVIRONMENT=.tools/heavy $(UV) sync --quiet --frozen --all-groups --compile-bytecode --python $(PYTHON313)
	.tools/heavy/bin/python -m compileall -q shared functions
	@for name in $(BENCH); do echo; .tools/heavy/bin/python -m benchmarks.$$name || exit; done

lock: $(UV)
	$(UV) lock
	$(UV) export --quiet --no-header --no-emit-project --prune click --prune rich --prune waitress -o shared/requirements.txt

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv==0.13.15
