# Lists of files: what a table rests on, and what the default target and the archive hold.

ARCHIVE = RESULTS / "archive.tar.gz"
ARCHIVED = (
    "corpora/*/*.safetensors",
    "corpora/*/counts.json",
    "model.safetensors",
    "scores/*.json",
)


def layout(table):
    return NEEDS.layout(table).model_dump(mode="json")


def jobs_behind(table):
    found = NEEDS.layout(table)
    for row in found.rows:
        for at in found.runs(row):
            yield NEEDS.filtering(at)
            yield from map(NEEDS.training, NEEDS.trained_for(at))
            yield NEEDS.outputs(at)
            yield from (NEEDS.scoring(at, metric) for metric in row.metrics)


def behind(table):
    """Every result that a table rests on. Naming the steps between brings back a lost one."""
    found = [file for job in jobs_behind(table) for file in (*job.files.values(), job.output)]
    for corpus in NEEDS.layout(table).notes:
        sources = map(NEEDS.source, CONFIG.corpora[corpus].sources())
        found += [file for file in sources if file.is_relative_to(RESULTS / "sources")]
        found.append(Paths(RESULTS, corpus).of_corpus("counts.json"))
        if CONFIG.tables[table].kind == "reading":  # `senti train` writes what it needs
            found.append(Paths(RESULTS, corpus).of_corpus("reading.json"))
    return list(dict.fromkeys(found))


def all_forms(parts):
    forms = {".md": [".csv", ".md", ".tex"], ".png": [".png"]}
    return [part.with_suffix(form) for part in parts for form in forms[part.suffix]]


def shown_by(*tables):
    return all_forms(NEEDS.page_parts(tables))


def agreement_tables():
    is_wanted = CONFIG.judges and RATED_CORPUS in CONFIG.build.corpora and not CONFIG.build.tables
    return all_forms([RESULTS / "judges.md"]) if is_wanted else []


def everything(wildcards):
    steps = dict.fromkeys(file for table in NEEDS.built for file in behind(table))
    return [NEEDS.page, *shown_by(*NEEDS.built), *agreement_tables(), *steps]


def set_aside_stale():
    """After a failure, move to stale/ each table that rests on a file that is now missing.

    Snakemake records a job's new settings even if it fails, and looks for a missing file only on
    the way to another. Left in place, the tables of the old settings would count as current.
    """
    groups = [(shown_by(table), behind(table)) for table in NEEDS.layouts]
    groups += [([NEEDS.page], shown_by(*NEEDS.built)), ([ARCHIVE], [NEEDS.page])]
    for products, needed in groups:
        if not all(file.exists() for file in needed):
            for file in filter(Path.exists, products):
                target = RESULTS / "stale" / file.relative_to(RESULTS)
                target.parent.mkdir(parents=True, exist_ok=True)
                file.replace(target)


def rated(paper):
    return RATINGS[paper][0]


def rating_tables(paper):
    return all_forms(RESULTS / name for name in RATINGS[paper][1])


def rating_files(paper):
    if not (rounds := returned_sheets(Path(CONFIG.ratings, paper))):
        raise WorkflowError(
            f"This is built from human ratings only, and no sheet has come back. Start a round with"
            f" `snakemake rate_{paper}`, then put the filled sheets in"
            f" {CONFIG.ratings}/{paper}/round<N>/returned/."
        )
    sheets = [file for folder, own in rounds.items() for file in (folder / "key.json", *own)]
    return [*sheets, *behind(rated(paper))]


def reference_files(wildcards):
    """The figures, and the tables that hold no corpus text."""
    tables = [name for name in NEEDS.built if not CONFIG.tables[name].quotes_text]
    files = [*shown_by(*tables), *agreement_tables()]
    if (RESULTS / "augmentation.csv").exists():  # it is built only on request
        files += all_forms([RESULTS / "augmentation.md", RESULTS / "augmentation.png"])
    return [file for file in files if file.suffix != ".tex"]


def is_withheld(corpus):
    """Whether the archive must hold none of its text: it is private, or a file of the user's."""
    sources = map(NEEDS.source, CONFIG.corpora[corpus].sources())
    is_local = not all(file.is_relative_to(RESULTS / "sources") for file in sources)
    return (is_local or CONFIG.corpora[corpus].private) and not CONFIG.archive_text


def archived_tables():
    return [
        name
        for name in NEEDS.built
        if not (CONFIG.tables[name].quotes_text and any(map(is_withheld, NEEDS.layout(name).notes)))
    ]


def archived_files():
    found = shown_by(*archived_tables())
    for name in NEEDS.built:
        found += [file for file in behind(name) if any(map(file.match, ARCHIVED))]
        for row in NEEDS.layout(name).rows:
            if (row.corpus, row.system) in PLAN.runs and not is_withheld(row.corpus):
                found += [at.outputs for at in NEEDS.layout(name).runs(row)]
    return list(dict.fromkeys(found))


def built_rows():
    return [row for name in NEEDS.built for row in NEEDS.layout(name).rows]


def archived_released():
    rows = [row for row in built_rows() if row.system in CONFIG.released]
    return sorted({row.system for row in rows if not is_withheld(row.corpus)})


def built_bases():
    found = {file for row in built_rows() for file in run_bases(row)}
    names = {name for row in built_rows() for name in row.metrics}
    return sorted(found.union(*map(metric_bases, names)))


def downloaded(wildcards):
    needed = everything(wildcards)
    needed += NEEDS.agreement().files.values() if agreement_tables() else []
    fetched = {NEEDS.source(name) for name, source in CONFIG.sources.items() if source.url}
    return [*sorted(fetched.intersection(needed)), *built_bases()]


STUDY = CONFIG.augmentation
SETTING = RESULTS / "augmentation/{setting}"


def setting_files(wildcards):
    """For development, the test sets are left alone."""
    setting = STUDY.settings[wildcards.setting]
    if setting.revised:
        keys = ["train", "revisions", *([] if STUDY.validation else ["test", "revised_test"])]
        return {key: NEEDS.source(getattr(setting.revised, key)) for key in keys}
    at = Paths(RESULTS, setting.corpus, stage=VALIDATION if STUDY.validation else "")
    return {"train": at.of_corpus("unfiltered.jsonl"), "test": at.held_out}


def study_modules():
    return [module_name(method) for method in STUDY.trained()]


def training_code(wildcards):
    shipped = [ENGLISH, *(file for method in STUDY.trained() for file in own_data(method))]
    sums = (sha256(file)[:8] for file in shipped)
    return "".join([fingerprint("senti.training.job", *study_modules()), *sums])


def draw_files():
    scores = SETTING / "draw{seed}/scores.json"
    return {name: expand(scores, setting=name, seed=STUDY.draws) for name in STUDY.built()}
