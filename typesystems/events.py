"""The commodity events scheme of Lee, Soon, Siew and Sugianto, for news about energy, metals and crops."""

from typesystems.scheme import CUSTOM, Feature, Layer, Lesson, Mark, Scheme, Tag, Wiring

# Entities are pale and cool, so that the warm triggers stand out; green and red are kept for direction.
_THING, _NAME, _TIME, _AMOUNT = "#a9d1ee", "#d9c8ec", "#cfe0dc", "#c5e8f7"
_UP, _DOWN, _LEVEL, _TROUBLE, _CUE = "#97d897", "#fb9a8f", "#ffe98a", "#fdb870", "#f7b6d8"
_WHAT, _WHO, _WHEN, _HOW_MUCH = "#1f6fa8", "#6b44a0", "#4d6b64", "#1b7f74"

_ENTITIES = (
    Tag("COMMODITY", "A traded raw material or its grade: Brent crude, natural gas, copper, wheat.", _THING),
    Tag("FINANCIAL_ATTRIBUTE", "What is measured of an item: price, futures, supply, demand, stocks.", _THING),
    Tag("ECONOMIC_ITEM", "Any other thing that moves: economy, growth, market, dollar, shares.", _THING),
    Tag("FORECAST_TARGET", "The word for a prediction or aim: forecast, outlook, target.", _THING),
    Tag("PHENOMENON", "A natural occurrence: drought, hurricane, pandemic.", _THING),
    Tag("OTHER_ACTIVITIES", "An activity that is prohibited: drilling in the Arctic.", _THING),
    Tag("COUNTRY", "A country: Chile, U.S.", _NAME),
    Tag("STATE_OR_PROVINCE", "A state, province or city, also where it stands for a government: Texas, Moscow.", _NAME),
    Tag("LOCATION", "A region or a reach: Middle East, global, domestic.", _NAME),
    Tag("NATIONALITY", "The adjective or people of a country or region: Brazilian, European.", _NAME),
    Tag("ORGANIZATION", "A company, agency, cartel or exchange: OPEC, London Metal Exchange.", _NAME),
    Tag("GROUP", "Actors without a name of their own: oil producers, farmers.", _NAME),
    Tag("PERSON", "A person, without titles.", _NAME),
    Tag("DATE", "A point or period in the calendar: Monday, last week, the second quarter.", _TIME),
    Tag("DURATION", "A length of time: two years, five-month, third straight day.", _TIME),
    Tag("MONEY", "A sum without a unit of goods: $4 billion, 35 cents.", _AMOUNT),
    Tag("PRICE_UNIT", "A price for a unit of goods: $80 a barrel.", _AMOUNT),
    Tag("QUANTITY", "An amount of goods: 3 million tonnes.", _AMOUNT),
    Tag("PRODUCTION_UNIT", "An amount of goods in a unit of time: 400,000 barrels per day.", _AMOUNT),
    Tag("PERCENTAGE", "A percentage: 2.5%, about 3 percent.", _AMOUNT),
    Tag("NUMBER", "A number without a unit: 412, a third.", _AMOUNT),
)
_EVENTS = (
    Tag("MOVEMENT_UP_GAIN", "Something goes up: prices rose, a build in stocks.", _UP),
    Tag("MOVEMENT_DOWN_LOSS", "Something goes down: prices fell, lower exports.", _DOWN),
    Tag("MOVEMENT_FLAT", "Something stays as it is: unchanged, steady.", _LEVEL),
    Tag("CAUSE_MOVEMENT_UP_GAIN", "Someone or something pushes it up: miners boosted output.", _UP),
    Tag("CAUSE_MOVEMENT_DOWN_LOSS", "Someone or something pushes it down: OPEC cut output, supply disruptions.", _DOWN),
    Tag("POSITION_HIGH", "It stands at a high point: a two-year high, peak.", _LEVEL),
    Tag("POSITION_LOW", "It stands at a low point: the lowest since May.", _LEVEL),
    Tag("GROW_STRONG", "It is or becomes strong: recovery, boom, robust demand.", _UP),
    Tag("SLOW_WEAK", "It is or becomes weak: slowdown, sluggish demand.", _DOWN),
    Tag("OVERSUPPLY", "There is too much: glut, surplus.", _TROUBLE),
    Tag("SHORTAGE", "There is too little: shortage, shortfall.", _TROUBLE),
    Tag("EMBARGO", "Trade with a country is restricted: sanctions, embargo.", _TROUBLE),
    Tag("PROHIBITING", "An activity is forbidden: ban, barring.", _TROUBLE),
    Tag("TRADE_FINANCIAL_TENSION", "A quarrel over trade or prices: trade war, price war.", _TROUBLE),
    Tag("GEOPOLITICAL_TENSION", "A quarrel between states: tensions, standoff, war.", _TROUBLE),
    Tag("CIVIL_UNREST", "Violence or disorder within a country: fighting, insurgency, riots.", _TROUBLE),
    Tag("CRISIS", "A financial, economic or political crisis.", _TROUBLE),
    Tag("NEGATIVE_SENTIMENT", "Worry in the market: concerns, fears.", _TROUBLE),
)
_CUES = (
    Tag("POLARITY_CUE", "The word that says that an event did not happen: not, refused.", _CUE),
    Tag("MODALITY_CUE", "The word that makes an event a plan, forecast or possibility: will, could, expected.", _CUE),
    Tag("INTENSITY_CUE", "The word that strengthens or eases an event: further, deepen, easing.", _CUE),
)
_ROLES = (
    Tag("ITEM", "The commodity or economic item that the event is about.", _WHAT),
    Tag("ATTRIBUTE", "What of the item is affected: its price, supply or demand.", _WHAT),
    Tag("FORECAST", "The forecast that changes, or that holds the event.", _WHAT),
    Tag("ACTIVITY", "What is prohibited.", _WHAT),
    Tag("TYPE", "The reach or origin of the item: global, Chinese.", _WHO),
    Tag("SUPPLIER_CONSUMER", "Who produces, holds or uses the item.", _WHO),
    Tag("FORECASTER", "Who makes the forecast.", _WHO),
    Tag("PLACE", "Where the event happens, or the exchange on which a price moves.", _WHO),
    Tag("IMPOSER", "Who imposes an embargo or a ban.", _WHO),
    Tag("IMPOSEE", "On whom an embargo or a ban is imposed.", _WHO),
    Tag("IMPACTED_COUNTRIES", "A party to geopolitical tension, or its scene.", _WHO),
    Tag("PARTICIPATING_COUNTRIES", "A party to a quarrel over trade.", _WHO),
    Tag("REFERENCE_POINT_TIME", "When the event happens.", _WHEN),
    Tag("INITIAL_REFERENCE_POINT", "The earlier time that it is compared with: since May, from a year ago.", _WHEN),
    Tag("CONTRACT_DATE", "The delivery month of a contract.", _WHEN),
    Tag("DURATION", "How long the event lasts, or how far back a high or low reaches.", _WHEN),
    Tag("DIFFERENCE", "By how much the value changes.", _HOW_MUCH),
    Tag("INITIAL_VALUE", "The value before the event.", _HOW_MUCH),
    Tag("FINAL_VALUE", "The value after the event.", _HOW_MUCH),
)

ENTITY_TYPES = tuple(tag.name for tag in _ENTITIES)
EVENT_TYPES = tuple(tag.name for tag in _EVENTS)
CUE_TYPES = tuple(tag.name for tag in _CUES)
ROLES = tuple(tag.name for tag in _ROLES)

POLARITY = Feature(
    name="polarity",
    title="Polarity",
    description="Of a trigger only: whether the event happens. It says nothing of good or bad.",
    tagset="Event polarity",
    tags=(
        Tag("POSITIVE", "The event happens, or may happen."),
        Tag("NEGATIVE", "The event does not happen: did not rise, refused to cut."),
    ),
)
MODALITY = Feature(
    name="modality",
    title="Modality",
    description="Of a trigger only: whether the text states the event as a fact.",
    tagset="Event modality",
    tags=(
        Tag("ASSERTED", "Stated as a fact of the past or present."),
        Tag("OTHER", "Expected, planned, feared, possible or conditional: expected to fall."),
    ),
)
INTENSITY = Feature(
    name="intensity",
    title="Intensity",
    description="Of a trigger only: whether an event that is under way grows or fades.",
    tagset="Event intensity",
    tags=(
        Tag("NEUTRAL", "Neither of the others."),
        Tag("INTENSIFIED", "It grows or is prolonged: deeper cuts, fell further."),
        Tag("EASED", "It fades or is undone: an easing of cuts, pared gains."),
    ),
)

MENTION = Layer(
    name=f"{CUSTOM}Mention",
    title="Mention",
    description="An entity, the trigger word of an event, or a cue to an event's polarity, modality or intensity.",
    overlap="ANY_OVERLAP",
    features=(Feature(tagset="Mentions", tags=(*_EVENTS, *_ENTITIES, *_CUES)), POLARITY, MODALITY, INTENSITY),
)

MENTION_ARC = Layer(
    name=f"{CUSTOM}MentionArc",
    title="Mention arc",
    description="Joins a trigger to an argument, to a cue, or to the event that it causes.",
    overlap="OVERLAP_ONLY",
    joins=MENTION,
    features=(
        Feature(
            tagset="Mention arcs",
            tags=(
                *_ROLES,
                Tag("CUE", "From a trigger to the cue of its polarity, modality or intensity.", "#b03a7a"),
                Tag("CAUSE", "From the trigger of a cause to the trigger of its effect.", "#c4620a"),
            ),
        ),
    ),
)


def _entity(quote: str, label: str) -> Mark:
    return Mark(MENTION, quote, (label,))


def _trigger(
    quote: str, label: str, polarity: str = "POSITIVE", modality: str = "ASSERTED", intensity: str = "NEUTRAL"
) -> Mark:
    return Mark(MENTION, quote, (label, polarity, modality, intensity))


def _arc(trigger: str, label: str, target: str) -> Mark:
    return Mark(MENTION_ARC, trigger, (label,), target=target)


_LESSONS = (
    Lesson(
        "An event is marked on its trigger word, with arcs to its arguments: copper prices fell 2% on Monday.",
        (
            _entity("copper", "COMMODITY"),
            _entity("prices", "FINANCIAL_ATTRIBUTE"),
            _trigger("fell", "MOVEMENT_DOWN_LOSS"),
            _entity("2%", "PERCENTAGE"),
            _entity("Monday", "DATE"),
            _arc("fell", "ITEM", "copper"),
            _arc("fell", "ATTRIBUTE", "prices"),
            _arc("fell", "DIFFERENCE", "2%"),
            _arc("fell", "REFERENCE_POINT_TIME", "Monday"),
        ),
    ),
    Lesson("Accept a trigger first. Its polarity, modality and intensity are then suggested, and so are its arcs."),
    Lesson(
        "A movement that someone brings about has its own type, and is NEGATIVE if it does not happen: "
        "OPEC refused to cut output.",
        (
            _entity("OPEC", "ORGANIZATION"),
            _entity("refused", "POLARITY_CUE"),
            _trigger("cut", "CAUSE_MOVEMENT_DOWN_LOSS", polarity="NEGATIVE"),
            _entity("output", "FINANCIAL_ATTRIBUTE"),
            _arc("cut", "SUPPLIER_CONSUMER", "OPEC"),
            _arc("cut", "CUE", "refused"),
            _arc("cut", "ATTRIBUTE", "output"),
        ),
    ),
    Lesson(
        "Modality is OTHER for what is no fact yet, and intensity tells if an event grows or fades: "
        "a planned easing of sanctions.",
        (
            _entity("planned", "MODALITY_CUE"),
            _entity("easing", "INTENSITY_CUE"),
            _trigger("sanctions", "EMBARGO", modality="OTHER", intensity="EASED"),
            _arc("sanctions", "CUE", "planned"),
            _arc("sanctions", "CUE", "easing"),
        ),
    ),
    Lesson(
        "A CAUSE arc runs from cause to effect, also where the link is only implied: wheat climbed amid a shortage.",
        (
            _entity("wheat", "COMMODITY"),
            _trigger("climbed", "MOVEMENT_UP_GAIN"),
            _trigger("shortage", "SHORTAGE"),
            _arc("climbed", "ITEM", "wheat"),
            _arc("shortage", "CAUSE", "climbed"),
        ),
    ),
)

_SAMPLE = """\
Brent crude futures fell 1.8% to $74.20 a barrel on Tuesday amid concerns about weak demand.
OPEC refused to cut output, although U.S. crude inventories rose by 3.1 million barrels last week.
European natural gas prices are expected to climb because of a shortage in Norway.
Copper touched a two-year high after Chile lowered its production forecast.
A planned easing of sanctions on Russia could boost wheat exports next year.
"""

SCHEME = Scheme(
    name="events",
    title="Commodity events",
    description="Events in commodity news, with their arguments, causes, polarity, modality and intensity.",
    layers=(MENTION, MENTION_ARC),
    wiring=(
        *(Wiring("events", MENTION, feature) for feature in MENTION.features),
        Wiring("event-arcs", MENTION_ARC, MENTION_ARC.feature),
    ),
    lessons=_LESSONS,
    sample=_SAMPLE,
)
