PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test test-slow lint bench reference

demo: $(READY)
	$(BIN)/snakemake --configfile config/demo.yaml

test: $(READY)
	$(BIN)/pytest -m "not slow" -n auto --maxprocesses 4 --dist loadfile

test-slow: $(READY)
	$(BIN)/pytest -m slow

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

bench: $(READY)
	$(BIN)/snakemake results/corpora/yelp/unfiltered.jsonl results/corpora/yelp/test.jsonl \
		results/corpora/mr/train.jsonl results/corpora/oracle/train.jsonl
	$(BIN)/python -m benchmarks results/corpora results/benchmarks.json

reference: $(READY)
	$(BIN)/snakemake reference --configfile config/reference.yaml $(OPTIONS)

$(READY): pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
