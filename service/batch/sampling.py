"""Draw sentences evenly from a stream, holding no more than are wanted."""

import hashlib
import heapq

from service.batch.texts import Text


class Sample:
    """Each sentence draws a number from the seed and its place; so a larger sample holds the smaller one."""

    def __init__(self, size: int, seed: int) -> None:
        self._size, self._seed = size, seed
        self._drawn: list[tuple[bytes, int, Text]] = []
        self.offered = 0

    def offer(self, sentence: Text, file_name: str) -> None:
        place = self._seed, file_name, sentence.origin.line, sentence.origin.begin, sentence.document.text
        self.offered += 1
        entry = hashlib.blake2b(ascii(place).encode(), digest_size=8).digest(), self.offered, sentence
        (heapq.heappush if len(self._drawn) < self._size else heapq.heappushpop)(self._drawn, entry)

    def sentences(self) -> list[Text]:
        """In the order of the inputs."""
        return [sentence for _, _, sentence in sorted(self._drawn, key=lambda entry: entry[1])]
