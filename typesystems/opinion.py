"""The opinion scheme of Hu and Paroubek (2021), for central-bank statements, earnings calls, filings and news."""

from typesystems import dkpro
from typesystems.scheme import CUSTOM, Feature, Layer, Lesson, Mark, Scheme, Tag, Wiring

# One hue to a layer, so that a crowded sentence still reads; green and red are kept for polarity.
_NAME, _TERM, _NEGATION = "#d9c8ec", "#a9d1ee", "#f7b6d8"
_VARIATION, _ATTITUDE, _EMOTION, _GRADUATION = "#ffe98a", "#f3d36b", "#e6c49a", "#fff6c7"
_EXPRESSION, _RESULT, _GUESS = "#fdb870", "#8fd8cf", "#b3b8f2"

NAMED_ENTITY = Layer(
    name=dkpro.NAMED_ENTITY,
    title="Named entity",
    description="The name of a person, organisation or place.",
    features=(
        Feature(
            name="value",
            title="Value",
            tagset="Named entities",
            tags=(
                Tag("PER", "A person, without titles.", _NAME),
                Tag("ORG", "A company, bank, authority or other organisation.", _NAME),
                Tag("LOC", "A country, city, region or other place.", _NAME),
                Tag("MISC", "Any other name, such as a nationality, product, law or event.", _NAME),
            ),
        ),
    ),
)

TERM = Layer(
    name=f"{CUSTOM}Term",
    title="Term",
    description="A term of interest: the whole noun phrase of an economic or financial concept, without determiners, "
    "possessives, amounts or evaluating adjectives.",
    features=(
        Feature(
            tagset="Terms",
            tags=(
                Tag("market", "A market, instrument or price: FX, sovereign bond market.", _TERM),
                Tag("accounting", "An accounting driver: revenue, free cash flow, ROA.", _TERM),
                Tag("valuation", "A valuation driver: EBITDA, EPS, NAV.", _TERM),
                Tag("macro", "A macroeconomic aggregate: inflation, CPI, PMI.", _TERM),
                Tag("other-term", "Any other economic or financial term.", _TERM),
            ),
        ),
    ),
)

APPRAISAL = Layer(
    name=f"{CUSTOM}Appraisal",
    title="Appraisal",
    description="A word or phrase of change, attitude, emotion or degree.",
    features=(
        Feature(
            tagset="Appraisal groups",
            tags=(
                Tag("variation.up", "Something grows: rise, recovery.", _VARIATION),
                Tag("variation.down", "Something shrinks: plummet, downturn.", _VARIATION),
                Tag("variation.stable", "Something stays as it is: unchanged.", _VARIATION),
                Tag("variation.other", "Any other change: accumulation.", _VARIATION),
                Tag("attitude.appreciate", "Approval: sufficient.", _ATTITUDE),
                Tag("attitude.no-appreciate", "Disapproval: erosion.", _ATTITUDE),
                Tag("attitude.uncertainty", "Doubt about what comes: risk.", _ATTITUDE),
                Tag("attitude.alarm", "A warning: pressure.", _ATTITUDE),
                Tag("attitude.non-surprise", "As foreseen: in line with expectations.", _ATTITUDE),
                Tag("attitude.other", "Any other attitude: surprising.", _ATTITUDE),
                Tag("emotion.over-confidence", "Too much confidence: euphoria.", _EMOTION),
                Tag("emotion.fear", "Fear: panic.", _EMOTION),
                Tag("emotion.other", "Any other emotion.", _EMOTION),
                Tag("graduation.strong", "A high degree: extremely.", _GRADUATION),
                Tag("graduation.weak", "A low degree: gradually.", _GRADUATION),
                Tag("graduation.other", "Any other degree.", _GRADUATION),
            ),
        ),
    ),
)

NEGATION = Layer(
    name=f"{CUSTOM}Negation",
    title="Negation",
    description="A word or phrase that negates.",
    features=(
        Feature(
            tagset="Negation cues",
            tags=(Tag("negation", 'The cue: not, without, fail. Not in "not only" or "a few".', _NEGATION),),
        ),
    ),
)

NEGATION_SCOPE = Layer(
    name=f"{CUSTOM}NegationScope",
    title="Negation scope",
    description="What a cue negates.",
    features=(
        Feature(
            tagset="Negation scopes",
            tags=(Tag("negated", "With the subject and without the cue, so it may be several spans.", "#fde3f0"),),
        ),
    ),
)

SENTENCE_OF_INTEREST = Layer(
    name=f"{CUSTOM}SentenceOfInterest",
    title="Sentence of interest",
    description="A sentence that is likely to hold an opinion.",
    anchoring="SENTENCES",
    features=(
        Feature(
            tagset="Sentences of interest",
            tags=(Tag("of-interest", "Holds both a term of interest and an appraisal term.", "#e3ecd5"),),
        ),
    ),
)

OPINION = Layer(
    name=f"{CUSTOM}Opinion",
    title="Opinion",
    description="An opinion's expression, its target, and the rhetoric around them. Only the central message has "
    "targets: none lies in a premise, a condition or a cause.",
    overlap="ANY_OVERLAP",
    features=(
        Feature(
            tagset="Opinions",
            tags=(
                Tag("OEE", "The smallest expression of opinion or emotion.", _EXPRESSION),
                Tag("positive", "A whole target, in good health: rising revenue, falling unemployment.", "#97d897"),
                Tag("negative", "A whole target, in poor health: rising costs, falling revenue.", "#fb9a8f"),
                Tag("non-committal", "A whole target, towards which the holder shows no clear attitude.", "#cfe0dc"),
                Tag("unknown", "A whole target whose polarity you cannot tell.", "#e8dccb"),
                Tag("RESULT", "The words that declare that one thing produces another: led to.", _RESULT),
                Tag("GUESS", "The words of explicit speculation: are expected to.", _GUESS),
                Tag("PREMISE", "The argument given for an opinion.", "#d5e58f"),
                Tag("CONDITIONAL", "A clause that states a condition.", "#c5e8f7"),
            ),
        ),
    ),
)

OPINION_ARC = Layer(
    name=f"{CUSTOM}OpinionArc",
    title="Opinion arc",
    description="Joins an expression to its target.",
    overlap="OVERLAP_ONLY",
    joins=OPINION,
    features=(
        Feature(
            tagset="Opinion arcs",
            tags=(
                Tag("opinion", "From an OEE to its target.", "#c4620a"),
                Tag("result", "From a RESULT to the target that it produces.", "#1b7f74"),
                Tag("guess", "From a GUESS to the target of the speculation.", "#4b53b8"),
            ),
        ),
    ),
)

_LESSONS = (
    Lesson("Mark names, whole terms and appraisal words. A term plus an appraisal makes a sentence of interest:"),
    Lesson(
        "Acme said that its free cash flow rose sharply.",
        (
            Mark(NAMED_ENTITY, "Acme", ("ORG",)),
            Mark(TERM, "free cash flow", ("accounting",)),
            Mark(APPRAISAL, "rose", ("variation.up",)),
            Mark(APPRAISAL, "sharply", ("graduation.strong",)),
            Mark(SENTENCE_OF_INTEREST, "Acme said that its free cash flow rose sharply.", ("of-interest",)),
        ),
    ),
    Lesson(
        "A negation has a cue, and a scope that includes the subject: exports have not recovered.",
        (
            Mark(NEGATION_SCOPE, "exports have", ("negated",)),
            Mark(NEGATION, "not", ("negation",)),
            Mark(NEGATION_SCOPE, "recovered", ("negated",)),
        ),
    ),
    Lesson(
        "Accept an expression (OEE), its target, then the arc. Polarity is health, not direction: labour costs soared.",
        (
            Mark(OPINION, "labour costs", ("negative",)),
            Mark(OPINION, "soared", ("OEE",)),
            Mark(OPINION_ARC, "soared", ("opinion",), target="labour costs"),
        ),
    ),
    Lesson(
        "A condition holds no target: if demand holds up, operating margins are likely to improve.",
        (
            Mark(OPINION, "if demand holds up", ("CONDITIONAL",)),
            Mark(OPINION, "operating margins", ("positive",)),
            Mark(OPINION, "are likely to", ("GUESS",)),
            Mark(OPINION, "improve", ("OEE",)),
            Mark(OPINION_ARC, "are likely to", ("guess",), target="operating margins"),
            Mark(OPINION_ARC, "improve", ("opinion",), target="operating margins"),
        ),
    ),
    Lesson(
        "Nor does a premise or a cause: given thin stocks, the strike led to weaker export volumes.",
        (
            Mark(OPINION, "given thin stocks", ("PREMISE",)),
            Mark(OPINION, "led to", ("RESULT",)),
            Mark(OPINION, "weaker", ("OEE",)),
            Mark(OPINION, "export volumes", ("negative",)),
            Mark(OPINION_ARC, "led to", ("result",), target="export volumes"),
            Mark(OPINION_ARC, "weaker", ("opinion",), target="export volumes"),
        ),
    ),
)

_SAMPLE = """\
The Federal Reserve left its policy rate unchanged, but warned that core inflation remains elevated.
U.S. Treasury yields rose sharply, and the dollar strengthened against the euro.
In Germany, industrial production has not recovered from the downturn.
Northwind Steel said that free cash flow improved, although labour costs increased.
Its chief executive, Maria Keller, doesn't expect a decline in operating margins.
If credit conditions tighten further, house prices are likely to fall.
"""

SCHEME = Scheme(
    name="opinion",
    title="Financial opinions",
    description="Names, terms, appraisal, negation and opinions in economic and financial text.",
    layers=(NAMED_ENTITY, TERM, APPRAISAL, NEGATION, NEGATION_SCOPE, SENTENCE_OF_INTEREST, OPINION, OPINION_ARC),
    wiring=(
        Wiring("ner", NAMED_ENTITY, NAMED_ENTITY.feature),
        Wiring("toi", TERM, TERM.feature),
        Wiring("appraisal", APPRAISAL, APPRAISAL.feature),
        Wiring("negation", NEGATION, NEGATION.feature),
        # The long spans of these two would bury the other suggestions.
        Wiring("negation-scope", NEGATION_SCOPE, NEGATION_SCOPE.feature, enabled=False),
        Wiring("sentences", SENTENCE_OF_INTEREST, SENTENCE_OF_INTEREST.feature, enabled=False),
        Wiring("opinion", OPINION, OPINION.feature),
        Wiring("opinion-arcs", OPINION_ARC, OPINION_ARC.feature),
    ),
    lessons=_LESSONS,
    sample=_SAMPLE,
)
