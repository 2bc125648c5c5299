import pytest

CASES = {
    "new label inherits columns": ("terms", "inflation,market", {"-inflation|macro|bad", "+inflation|market|bad"}),
    "new column inherits label": ("terms", "inflation,,good", {"-inflation|macro|bad", "+inflation|macro|good"}),
    "dash clears a column": ("terms", "inflation,,-", {"-inflation|macro|bad", "+inflation|macro"}),
    "bare known phrase changes nothing": ("terms", "Interest-Rate\neps", set()),
    "plural inherits": ("terms", "Interest rates", {"+Interest rates|macro|neutral"}),
    "none removes a term": ("terms", "tariff,none", {"-tariff|other-term|bad"}),
    "none on its plural": ("terms", "tariffs,none", {"-tariff|other-term|bad"}),
    "none on an unknown term": ("terms", "slack,none", set()),
    "abbreviation beside the word": ("terms", "CAP,macro\nslack,macro", {"+CAP|macro", "+slack|macro"}),
    "none blocks an appraisal": ("appraisal", "drop box,none", {"+drop box|none"}),
    "another part of speech": ("appraisal", "advance,none,noun", {"+advance|none|NOUN|positive"}),
    "loosely typed cells": ("appraisal", "ebb;Variation Down;verb, noun", {"+ebb|variation.down|VERB NOUN"}),
    "the only label is the default": ("negation", "sans", {"+sans|negation"}),
    "a bare phrase lifts a block": ("negation", "not only", {"-not only|none", "+not only|negation"}),
    "labels that stack": ("term_context", "ton,ambiguous\nton,verb", {"+ton|ambiguous", "+ton|verb"}),
    "none takes all that stack": ("term_context", "rate,none", {"-rate|ambiguous", "-rate|verb"}),
}


@pytest.mark.parametrize(("name", "rows", "expected"), CASES.values(), ids=list(CASES))
def test_rows_over_shipped(changes, name, rows, expected):
    assert changes(name, {f"{name}.txt": rows}) == expected


def test_replace(changes):
    found = changes("negation", {"negation.replace.txt": "not\nsans\n", "negation-more.txt": "nix\n"})
    assert found == {"-not only|none", "+sans|negation", "+nix|negation"}


def test_later_file_wins(changes):
    assert changes("terms", {"terms-a.csv": "slack,macro", "terms-b.csv": "slack,market"}) == {"+slack|market"}


def test_a_thesaurus_undoes_no_label_or_removal(changes):
    files = {"terms-a.csv": "slack,macro\ntariff,none", "terms-z.txt": "slack\ntariff\nTariffs\n"}
    assert changes("terms", files) == {"+slack|macro", "-tariff|other-term|bad"}
