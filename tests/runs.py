"""Finished runs, written by hand, for tests of what reads them."""

import json

from senti.data.sentences import write_sentences
from senti.files import write
from senti.report.layout import Layout, Row


def finished(results, systems, paper="smae"):
    """`systems` gives each its outputs, and its scores for each seed."""
    rows = [
        Row(
            paper=paper,
            corpus="c",
            system=name,
            seeds=range(len(seeds)),
            measures=["all"],
            published={"bleu": 24},
        )
        for name, (_, seeds) in systems.items()
    ]
    layout = Layout(title="Title", notes={"c": ""}, rows=rows)
    write(
        layout.counts_file(results, "c"),
        json.dumps({"train": 5, "labels": {"negative": 40, "positive": 2000}}),
    )
    for row, (outputs, seeds) in zip(rows, systems.values(), strict=True):
        write_sentences(layout.outputs_file(results, row), outputs)
        for seed, scores in enumerate(seeds):
            write(layout.score_files(results, row, seed)[0], json.dumps(scores))
    return layout
