"""Sentences as rows of a sparse matrix, for comparing many with many."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse


def word_sets(
    sentences: Iterable[Sequence[str]], columns: dict[str, int]
) -> tuple[sparse.csr_array, np.ndarray]:
    """Which of the words in `columns` each sentence has, and how many words it has in all."""
    indices, ends, sizes = list[int](), [0], []
    for tokens in sentences:
        words = set(tokens)
        indices += [columns[word] for word in words if word in columns]
        ends.append(len(indices))
        sizes.append(len(words))
    ones = np.ones(len(indices), np.min_scalar_type(max(sizes)))
    return sparse.csr_array((ones, indices, ends), (len(sizes), len(columns))), np.array(sizes)
