# What each job reads, and which code it runs.

from senti import methods
from senti.data.tables import text_files
from senti.workflow.fingerprint import fingerprint


def code(script, *modules):
    return fingerprint(SCRIPTS / f"{script}.py", *modules)


def corpus_of(wildcards):
    return CONFIG.corpora[wildcards.corpus]


def run_of(wildcards):
    return PLAN.runs[wildcards.corpus, wildcards.system]


def pretokenised(wildcards):
    return corpus_of(wildcards).pretokenised


def corpus_file(wildcards, name):
    return f"{CORPUS.format(corpus=wildcards.corpus)}/{name}"


def held_out(wildcards):
    return corpus_file(wildcards, "valid.jsonl" if wildcards.stage else "test.jsonl")


def model_file(wildcards, system):
    trained_as = PLAN.runs[wildcards.corpus, system].trained_as
    return MODEL.format(corpus=wildcards.corpus, system=trained_as, seed=wildcards.seed)


def model_of(wildcards):
    return model_file(wildcards, wildcards.system)


def model_code(script):
    return lambda wildcards: code(script, methods.module_name(run_of(wildcards).method))


def pairs(files):
    """NAME=PATH arguments, for a script's parameter that is a dict."""
    return [f"{name}={path}" for name, path in files.items()]


def sources_made_by(make):
    return one_of(name for name, source in CONFIG.sources.items() if source.make == make)


def source_of(wildcards):
    return CONFIG.sources[wildcards.source]


def source_file(name):
    """Where a source lies. A name that is no source is a path."""
    return (
        CONFIG.sources[name].path or f"{RESULTS}/sources/{name}" if name in CONFIG.sources else name
    )


def source_files(wildcards):
    return {name: source_file(name) for name in corpus_of(wildcards).sources()}


def within(path):
    """A folder's time does not show an edit to one of its files."""
    return list(map(str, text_files(Path(path)))) if os.path.isdir(path) else [path]


def training_files(wildcards):
    run = run_of(wildcards)
    files = {"train": corpus_file(wildcards, "train.jsonl")}
    if run.task == "transfer":
        files["valid"] = corpus_file(wildcards, "valid.jsonl")
        files["classifier"] = corpus_file(wildcards, "filter_classifier.safetensors")
    if run.start_from:
        files["start"] = model_file(wildcards, run.start_from)
    return files


def judge_files(wildcards):
    """What each metric reads beside the outputs. Tuning never sees the evaluator."""
    judge = "filter_classifier" if wildcards.stage else "evaluator"
    classifier = corpus_file(wildcards, f"{judge}.safetensors")
    accuracy = f"{RUN.format(**wildcards)}/{wildcards.stage}scores/accuracy.json"
    trained = (wildcards.corpus, wildcards.system) in PLAN.runs
    model = trained and model_of(wildcards)
    oracle = source_file(corpus_of(wildcards).oracle)
    return {
        "accuracy": {"classifier": classifier},
        "bleu": {"sentences": held_out(wildcards), "accuracy": accuracy},
        "fluency": {"trigram": corpus_file(wildcards, "trigram.arpa")},
        "variety": {"train": corpus_file(wildcards, "train.jsonl")},
        "oracle": {"oracle": oracle},
        "curve": {"oracle": oracle, "model": model},
        "held_out": {"sentences": held_out(wildcards), "model": model},
    }.get(wildcards.measure, {})


def score_code(wildcards):
    modules = [f"senti.metrics.{wildcards.measure}"]
    if "model" in judge_files(wildcards):
        modules.append(methods.module_name(run_of(wildcards).method))
    return code("score", *modules)


def temperature(wildcards):
    run = PLAN.runs.get((wildcards.corpus, wildcards.system))
    return run.sampling.temperature if run and run.task == "generation" else 1.0


def filter_files(wildcards):
    names = {"unfiltered": "unfiltered.jsonl", "counts": "split_counts.json"}
    if corpus_of(wildcards).filter_threshold:
        names["classifier"] = "filter_classifier.safetensors"
    return {key: corpus_file(wildcards, name) for key, name in names.items()}


def released_files(wildcards):
    entry = CONFIG.released.get(wildcards.system)
    return {label: source_file(name) for label, name in entry.files.items()} if entry else {}


def longer_each_attempt(minutes):
    return lambda wildcards, attempt: minutes * 2 ** (attempt - 1)
