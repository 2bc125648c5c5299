"""What all recommenders of a process share."""

from recommenders.analysis.analyzer import Analyzer
from recommenders.lexicons.store import Lexicons, LexiconStore
from recommenders.options import Options


class Toolkit:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.analyzer = Analyzer(options)
        self._store = LexiconStore(options.user_lexicons)
        self.lexicons: Lexicons = self._store.current()

    def refresh_lexicons(self) -> None:
        """Take up lexicon files that were added, edited or removed; cheap enough for every request."""
        self.lexicons = self._store.current()
