import pytest

from recommenders.lexicons import shipped
from recommenders.lexicons.store import LexiconStore

SMALL = {
    "terms": "phrase,label,more_is\ninflation,macro,bad\ninterest rate,macro,neutral\nEPS,valuation,good\n"
    "cap,market,\ntariff,other-term,bad\n",
    "appraisal": "phrase,label,pos,valence\ndecline,variation.down,,\nadvance,variation.up,VERB,positive\n"
    "drop,variation.down,,\ngross profit,none,,\nsound,attitude.appreciate,ADJ,positive\n",
    "negation": "phrase,label,pos\nnot,negation,\nnot only,none,\n",
    "term_context": "phrase,label\nrate,ambiguous\nrate,verb\nton,unit\n",
    "event_entities": "phrase,label,needs\nlead,COMMODITY,neighbour\n",
    "event_triggers": "phrase,label,caused,of_price,of_economy,needs\ncrash,CRISIS,,,,\n",
    "event_cues": "phrase,label,reaches\nsoften,EASED,subject\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A user's lexicon folder, over shipped lexicons that are small enough to compare in full."""
    for name, content in SMALL.items():
        (tmp_path / f"{name}.tsv").write_text(content.replace(",", "\t"))
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path)
    (tmp_path / "user").mkdir()
    return tmp_path / "user"


@pytest.fixture
def changes(folder):
    """Save files, and tell how a lexicon then differs: "+phrase|label|columns" and "-phrase|label|columns"."""

    def rows(name):
        entries = LexiconStore(folder).current()[name].entries
        return {"|".join([entry.phrase, entry.label, *entry.columns.values()]) for entry in entries}

    def save(name, files):
        before = rows(name)
        for file, content in files.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        after = rows(name)
        return {f"+{row}" for row in after - before} | {f"-{row}" for row in before - after}

    return save
