import pytest

from recommenders.opinion.sentences import SentenceRecommender
from tests.markup import suggested

SENTENCES = {
    "a term and an appraisal": "[Inflation rose.]",
    "an appraisal within a longer term": "[Wage growth was 3%.]",
    "a term alone": "Inflation is measured monthly.",
    "an appraisal alone": "The balloon rose.",
    "one word that is both": "We discussed the recession.",
    "a false friend": "Gross profit is shown below.",
}


@pytest.mark.parametrize("marked", SENTENCES.values(), ids=SENTENCES)
def test_sentences_of_interest(toolkit, marked):
    assert suggested(SentenceRecommender(toolkit), marked) == marked


def test_a_sentence_with_an_opinion_ranks_first(toolkit):
    texts = ["Inflation rose.", "Inflation is measured very carefully."]
    [opinion], [mention] = SentenceRecommender(toolkit).find([toolkit.analyzer.sentence(text) for text in texts])
    assert opinion.score > mention.score
