"""The `sentences` recommender: those that hold a term of interest and an appraisal term."""

from recommenders.analysis.sentence import Sentence, quote
from recommenders.base import RuleRecommender
from recommenders.document import Suggestion
from recommenders.opinion.reading import read_opinions
from recommenders.rules.appraisal import find_appraisals
from recommenders.rules.terms import find_terms


class SentenceRecommender(RuleRecommender):
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        lexicons = self.toolkit.lexicons
        terms, appraisals = find_terms(sentence, lexicons), find_appraisals(sentence, lexicons)
        # "Growth" is both a term and an appraisal, but one word makes no opinion.
        pairs = [(term, each) for term in terms for each in appraisals if set(term.tokens) != set(each.tokens)]
        if not pairs:
            return []
        term, appraisal = max(pairs, key=lambda pair: pair[0].score * pair[1].score)
        # Those in which the two make an opinion rank first.
        score = term.score * appraisal.score / 2 + (0.5 if read_opinions(sentence, lexicons).opinions else 0.15)
        return [
            Suggestion(
                begin=sentence.tokens[0].begin,
                end=sentence.tokens[-1].end,
                label="of-interest",
                score=round(score, 2),
                explanation=f"Holds the term “{quote(term.tokens)}” and the appraisal “{quote(appraisal.tokens)}”.",
            )
        ]
