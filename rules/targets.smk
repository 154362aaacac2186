# Lists of files: what a table needs, and what the default target, page and archive hold.

from functools import cache

from senti.workflow import tables
from senti.ratings.rounds import returned, rounds

RATED_TABLES = {"smae": "smae/table1", "sentigan": "sentigan/table1"}
RATING_REPORTS = {
    "smae": ["smae/table2.md"],
    "sentigan": ["sentigan/figure3.md", "sentigan/figure3.png"],
}


@cache
def layout(name):
    try:
        return tables.layout(PLAN, name)
    except SentiError as error:
        raise WorkflowError(str(error)) from None


def layout_files(name):
    return list(dict.fromkeys(map(str, layout(name).inputs(Path(RESULTS)))))


@cache
def built_tables():
    names = CONFIG.build.tables or CONFIG.tables
    return [name for name in names if tables.rows(PLAN, CONFIG.tables[name])]


def returned_sheets(paper):
    folders = [folder for folder in rounds(Path(CONFIG.ratings), paper) if returned(folder)]
    return [str(file) for folder in folders for file in (folder / "key.json", *returned(folder))]


def rating_files(paper):
    if not (sheets := returned_sheets(paper)):
        raise WorkflowError(
            f"This is built from human ratings only, and no sheet has come back. Start a round with"
            f" `snakemake rate_{paper}`, then put the filled sheets in"
            f" {CONFIG.ratings}/{paper}/round<N>/returned/."
        )
    return [*sheets, *layout_files(RATED_TABLES[paper])]


def page_parts():
    parts = []
    for table in built_tables():
        parts += [f"{table}.md"]
        parts += [f"{name}.png" for name, figure in CONFIG.figures.items() if figure.table == table]
    for paper, names in RATING_REPORTS.items():
        parts += names if RATED_TABLES[paper] in built_tables() and returned_sheets(paper) else []
    return [f"{RESULTS}/{part}" for part in parts]


def report_files():
    forms = {".md": [".csv", ".md", ".tex"], ".png": [".png"]}
    return [
        stem + form
        for stem, suffix in map(os.path.splitext, page_parts())
        for form in forms[suffix]
    ]


def run_files(trained_only=False):
    """Every score, and the outputs and models behind them."""
    files = []
    for table in map(layout, built_tables()):
        for row in table.rows:
            models = PLAN.models_behind(row.corpus, row.system)
            for seed in row.seeds:
                files += table.score_files(Path(RESULTS), row, seed)
                files += [
                    MODEL.format(corpus=row.corpus, system=name, seed=seed) for name in models
                ]
                if models or not trained_only:
                    files += [row.folder(Path(RESULTS), seed) / f"{table.stage}outputs.jsonl"]
    return list(dict.fromkeys(map(str, files)))


def corpus_files(texts=True):
    files = []
    for corpus in {corpus: None for name in built_tables() for corpus in layout(name).notes}:
        names = ["counts.json", *["train.jsonl", "valid.jsonl", "test.jsonl"] * texts]
        if CONFIG.corpora[corpus].tasks != ["oracle"]:
            names += ["evaluator.safetensors", "filter_classifier.safetensors"]
            names += ["trigram.arpa", "unfiltered.jsonl"] * texts
        files += [f"{CORPUS.format(corpus=corpus)}/{name}" for name in names]
    return files


def reference_files():
    """The figures, and the tables that hold no corpus text."""
    kinds = ("summary", "differences")
    tables = [name for name in built_tables() if CONFIG.tables[name].kind in kinds]
    names = [f"{name}{form}" for name in tables for form in (".csv", ".md")]
    names += [f"{name}.png" for name, figure in CONFIG.figures.items() if figure.table in tables]
    return [f"{RESULTS}/{name}" for name in names]


def archived_files():
    results = [*report_files(), *run_files(trained_only=True), *corpus_files(texts=False)]
    return [f"{RESULTS}/report.html", *results]
