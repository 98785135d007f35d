"""Which translations do not seem to say what their sources say."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from glossary.extras import how_to_install
from translate.errors import InputError
from translate.languages import Language
from translate.meaning.doubt import Doubt
from translate.meaning.judging import doubts_among, weigh
from translate.meaning.sentences import sentences_of
from translate.meaning.vectors import Reading, Vectors

if TYPE_CHECKING:
    from translate.meaning.encoder import Encoder

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# What the model's card lists.
_LANGUAGES = (
    "ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my "
    "nb nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh"
)
# Pairs whose vectors are held at once: about 1 MB each.
_STRETCH = 64


class SecondReader:
    """One may serve many threads. It loads its model when first needed."""

    def __init__(self, source: Language, target: Language, *, model: str = MODEL) -> None:
        """`model` may name a folder that holds a copy of the model."""
        self._source, self._target, self._model = source, target, model
        self._encoder: Encoder | None = None
        self._loading = threading.Lock()

    @property
    def unknown(self) -> str:
        """A notice if the model does not know one of the languages, in which case nothing is doubted."""
        names = [each.name for each in (self._source, self._target) if each.code not in _LANGUAGES.split()]
        if not names:
            return ""
        return (
            f"The second reader does not know {' or '.join(dict.fromkeys(names))}, so meaning is not checked."
        )

    def load(self) -> None:
        """Load the model now, so that a run that cannot have it fails before it has paid for anything."""
        if not self.unknown:
            self._loaded()

    def doubts(self, pairs: Sequence[tuple[str, str]]) -> list[Doubt]:
        """At most one doubt for each of these consecutive sources and translations, in their order."""
        if self.unknown or not pairs:
            return []

        weighed = {}
        for start in range(0, len(pairs), _STRETCH):
            stretch = range(start, min(start + _STRETCH, len(pairs)))
            around = range(max(start - 1, 0), min(stretch.stop + 1, len(pairs)))
            sources = dict(zip(around, self.read([pairs[at][0] for at in around], self._source), strict=True))
            translations = self.read([pairs[at][1] for at in stretch], self._target)
            for at, translation in zip(stretch, translations, strict=True):
                neighbours = [each for each in (sources.get(at - 1), sources.get(at + 1)) if each]
                if source := sources[at]:
                    weighed[at] = weigh(source, translation, neighbours)
        return list(doubts_among(weighed))

    def read(self, texts: Sequence[str], language: Language) -> list[Reading | None]:
        """Each text as the model sees it; None for one with no words."""
        split = [sentences_of(text, language.code) for text in texts]
        vectors = iter(self.embed([sentence for each in split for sentence in each]))
        return [
            Reading(list(each.values()), [next(vectors) for _ in each]) if each else None for each in split
        ]

    def embed(self, sentences: Sequence[str]) -> list[Vectors]:
        return self._loaded().encode(sentences)

    def _loaded(self) -> "Encoder":
        with self._loading:
            if self._encoder is None:
                try:
                    from translate.meaning.encoder import Encoder
                except ImportError:
                    raise InputError(
                        f"Checking meaning needs an extra: {how_to_install('meaning')}"
                    ) from None
                self._encoder = Encoder(self._model)
            return self._encoder
