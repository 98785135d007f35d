"""A paragraph as the model's vectors, and the signs that two paragraphs say the same."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from translate.meaning.sentences import Sentence

Vectors = NDArray[np.float32]

LAYERS = (6, 9, 12)
"""Of the model's twelve: the first still shows a word's form, the next its sense, the last its sentence's."""
_FORM, _SENSE, _GIST = range(3)
# Rows of a comparison made at once, so that a very long paragraph needs no more memory than a page.
_BLOCK = 512


class Reading:
    def __init__(self, sentences: Sequence[Sentence], vectors: Sequence[Vectors]) -> None:
        self.sentences = [sentence.written for sentence in sentences]
        self.lengths = np.array([each.shape[1] for each in vectors])
        self.repeats = self.lengths * [sentence.times - 1 for sentence in sentences]
        """The tokens of each sentence's repetitions, which are left out of all else."""
        self.owners = np.repeat(np.arange(len(vectors)), self.lengths)
        """The sentence of each token."""
        self.tokens = _unit(np.concatenate(vectors, axis=1))
        means = np.stack([each[_GIST].mean(axis=0) for each in vectors])
        self.gists = _unit(means)
        self.clarity = float(np.average(np.linalg.norm(means, axis=1), weights=self.lengths))
        """Long where a sentence's tokens point one way, and short for names and words the model lacks."""

    def by_sentence(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """The mean of a value that each token has."""
        means: NDArray[np.float64] = np.bincount(self.owners, values.astype(float)) / self.lengths
        return means

    def spans(self) -> Vectors:
        """The gist of each sentence and of each two in a row, since a translator splits and joins them."""
        weighted = self.gists * self.lengths[:, None].astype(np.float32)
        return np.concatenate([self.gists, _unit(weighted[:-1] + weighted[1:])])


class Matching:
    """Each token of one paragraph with the nearest of another's, at every layer."""

    def __init__(self, own: Reading, other: Reading) -> None:
        self.own = own
        found = [_nearest(own.tokens[layer], other.tokens[layer]) for layer in range(len(LAYERS))]
        self.partners = [partners for partners, _ in found]
        self.likeness = [likeness for _, likeness in found]
        self.gist = float(np.average(_nearest(own.gists, other.spans())[1], weights=own.lengths))


def signs_of_sameness(forth: Matching, back: Matching) -> list[float]:
    """Nonsense may be as like the source in form as a translation is, but grows no more like it in sense."""
    growth = sum(float(way.likeness[_SENSE].mean() - way.likeness[_FORM].mean()) for way in (forth, back))
    return [(forth.gist + back.gist) / 2, growth / 2, forth.own.clarity, back.own.clarity, 1.0]


def signs_of_absence(forth: Matching, back: Matching) -> NDArray[np.float64]:
    """A row for each sentence of the first paragraph, to tell whether the other lacks it."""
    own, other = forth.own, back.own
    drawn = np.bincount(own.owners[back.partners[_GIST]], minlength=len(own.lengths))
    due = own.lengths * len(other.owners) / len(own.owners)
    signs = [
        # It draws fewer of the other's tokens than its length would lead one to expect.
        np.log((drawn + 1) / (due + 1)),
        # Its tokens' partners choose other tokens, and are nearer to those.
        own.by_sentence(back.partners[_SENSE][forth.partners[_SENSE]] == np.arange(len(own.owners))),
        own.by_sentence(back.likeness[_FORM][forth.partners[_FORM]] - forth.likeness[_FORM]),
        own.by_sentence(forth.likeness[_SENSE]),
        # No sentence of the other is left over, as one would be if this had been rendered freely.
        np.full(len(due), other.by_sentence(back.likeness[_SENSE]).min()),
        # A short sentence tells little.
        np.log(own.lengths),
        np.ones(len(due)),
    ]
    return np.stack(signs, axis=1)


def _nearest(own: Vectors, other: Vectors) -> tuple[NDArray[np.intp], Vectors]:
    blocks = (own[start : start + _BLOCK] @ other.T for start in range(0, len(own), _BLOCK))
    partners, likeness = zip(*((block.argmax(axis=1), block.max(axis=1)) for block in blocks), strict=True)
    return np.concatenate(partners), np.concatenate(likeness)


def _unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled
