"""What all recommenders of a process share."""

import threading
from typing import TYPE_CHECKING

from recommenders.analysis.analyzer import Analyzer
from recommenders.lexicons.store import Lexicons, LexiconStore
from recommenders.options import Options

if TYPE_CHECKING:
    from recommenders.neural.modules import Output
    from recommenders.neural.network import Network


class Toolkit:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.analyzer = Analyzer(options)
        self._store = LexiconStore(options.user_lexicons)
        self.lexicons: Lexicons = self._store.current()
        self._networks: dict[tuple[str, Output], Network] = {}
        self._loading = threading.Lock()

    def refresh_lexicons(self) -> None:
        """Take up lexicon files that were added, edited or removed; cheap enough for every request."""
        self.lexicons = self._store.current()

    def network(self, model: str, output: "Output") -> "Network":
        """A pretrained model, loaded once."""
        from recommenders.neural.network import Network

        if (model, output) not in self._networks:
            with self._loading:
                if (model, output) not in self._networks:
                    self._networks[model, output] = Network(model, output, self.options)
        return self._networks[model, output]
