from dataclasses import replace

from escarmouche.exchange.import_plan import plan
from escarmouche.exchange.recognition import sources_in_text


def pasted(text, library=None, **choices):
    (source,) = sources_in_text(text)
    return plan([replace(source, **choices)], library or {})[0]


def made(text, library=None, **choices):
    """The first document that a text gives. Its faults are raised."""
    outcome = pasted(text, library, **choices)
    for fault in outcome.faults:
        raise fault
    return next(iter(outcome.documents.values()))
