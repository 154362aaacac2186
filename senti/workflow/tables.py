"""Which runs and measures each table is made from."""

from senti import methods
from senti.errors import SentiError
from senti.report.layout import Layout, Row
from senti.workflow.config import Table
from senti.workflow.plan import REAL, Plan

PAPERS = {"transfer": "smae", "generation": "sentigan", "oracle": "sentigan"}
MEASURES = {
    "transfer": ["accuracy", "bleu", "fluency"],
    "generation": ["accuracy", "fluency", "variety"],
    "oracle": ["oracle", "held_out"],
}
JUDGES_NOTE = "DistilBERT was tuned on SST-2, so it has seen MR's training sentences."


def measures(plan: Plan, table: Table, corpus: str, system: str, task: str) -> list[str]:
    config = plan.config
    drawn = {
        figure.kind for figure in config.figures.values() if config.tables[figure.table] is table
    }
    wanted = [*MEASURES[task], *(["pretrained"] * (config.second_judges and task != "oracle"))]
    if system == REAL:
        return [measure for measure in wanted if measure not in ("bleu", "held_out")]
    if run := plan.runs.get((corpus, system)):
        wanted += methods.settings_class(run.method).measures
        wanted += ["curve"] * ("learning_curves" in drawn and run.trained_as == system)
    return list(dict.fromkeys(wanted))


def systems_in(plan: Plan, names: list[str], corpus: str, task: str) -> list[str]:
    built = plan.systems_for(corpus, task)
    groups = {
        "*": [system for system in built if not plan.inherited(system, "control")],
        "released": plan.released_for(corpus) if task == "transfer" else [],
        REAL: [REAL],
    }
    chosen = [s for name in names for s in groups.get(name, [name] * (name in built))]
    return list(dict.fromkeys(chosen)) if set(chosen) - {REAL} else []


def rows(plan: Plan, table: Table) -> list[Row]:
    config = plan.config
    return [
        Row(
            paper=PAPERS[task],
            corpus=corpus,
            system=system,
            seeds=config.seeds if (corpus, system) in plan.runs else [0],
            measures=measures(plan, table, corpus, system, task),
            published={} if table.validation else config.published.get(corpus, {}).get(system, {}),
            temperature=run.sampling.temperature if (run := plan.runs.get((corpus, system))) else 1,
            continues=run.start_from if run else None,
        )
        for task in table.tasks
        for corpus in dict.fromkeys(config.build.corpora)
        if task in config.corpora[corpus].tasks and corpus in (table.corpora or [corpus])
        for system in systems_in(plan, table.systems, corpus, task)
    ]


def layout(plan: Plan, name: str) -> Layout:
    table = plan.config.tables[name]
    if not (found := rows(plan, table)):
        raise SentiError(f"{name} would be empty: `build` leaves out all its systems or corpora")
    judged = plan.config.second_judges and table.tasks != ["oracle"]
    return Layout(
        title=table.title,
        caption=f"{table.caption} {JUDGES_NOTE * judged}".strip(),
        metrics=table.metrics,
        stage="validation/" * table.validation,
        notes={row.corpus: plan.config.corpora[row.corpus].note for row in found},
        rows=found,
    )
