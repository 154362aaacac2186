"""Finished runs, written by hand, for tests of what reads them."""

import json

from senti.data.sentences import write_sentences
from senti.files import write
from senti.report.layout import Layout, Row


def finished(results, systems, task="transfer", metrics=("accuracy",)):
    """`systems` gives each its outputs, and its scores for each seed."""
    shared = dict(task=task, corpus="c", metrics=list(metrics), published={"bleu": 24})
    rows = [Row(system=k, seeds=range(len(seeds)), **shared) for k, (_, seeds) in systems.items()]
    layout = Layout(results=results, title="Title", notes={"c": ""}, rows=rows)
    counts = {"train": 5, "labels": {"negative": 40, "positive": 2000}}
    write(results / "corpora/c/counts.json", json.dumps(counts))
    for row, (outputs, seeds) in zip(rows, systems.values(), strict=True):
        for run, scores in zip(layout.runs(row), seeds, strict=True):
            write_sentences(run.outputs, outputs)
            for metric in metrics:
                write(run.scores(metric), json.dumps(scores))
    return layout
