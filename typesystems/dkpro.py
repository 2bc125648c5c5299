"""The names of the types that every INCEpTION project has."""

_API = "de.tudarmstadt.ukp.dkpro.core.api"

TOKEN = f"{_API}.segmentation.type.Token"
SENTENCE = f"{_API}.segmentation.type.Sentence"
HEADING = f"{_API}.segmentation.type.Heading"
PARAGRAPH = f"{_API}.segmentation.type.Paragraph"
NAMED_ENTITY = f"{_API}.ner.type.NamedEntity"
DOCUMENT_METADATA = f"{_API}.metadata.type.DocumentMetaData"
CAS_METADATA = "de.tudarmstadt.ukp.clarin.webanno.api.type.CASMetadata"

# The features that hold a relation's ends.
ARC_SOURCE = "Governor"
ARC_TARGET = "Dependent"
