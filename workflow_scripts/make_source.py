"""Write the built-in corpus, a small random oracle, or sequences drawn from an oracle."""

import pickle
import zlib

from senti.data.demo import demo_sentences
from senti.data.oracle import Oracle, random_weights
from senti.data.sentences import Sentence, write_sentences
from senti.files import write
from senti.workflow.script import job

with job(snakemake) as (files, output):
    size, seed = snakemake.params.size, zlib.crc32(snakemake.wildcards.source.encode())
    match snakemake.params.make:
        case "demo_corpus":
            write_sentences(output, demo_sentences(size))
        case "demo_oracle":
            write(output, pickle.dumps(random_weights(size), protocol=3))
        case "oracle_samples":
            rows = Oracle(files["oracle"]).sample(size, seed)
            write_sentences(output, (Sentence(" ".join(map(str, row)), "oracle") for row in rows))
