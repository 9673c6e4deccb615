"""Bloodlust's kinds of document."""

from collections.abc import Iterable
from typing import Any

from escarmouche.bloodlust.catalogue import UserTables
from escarmouche.bloodlust.character import Bearer, Campaign
from escarmouche.bloodlust.record import Fight, account_of, chronicle_of, routine, vetted
from escarmouche.bloodlust.sheet_edits import news_of
from escarmouche.bloodlust.terms import OTHER_SKILLS
from escarmouche.common.chronicle import log_text
from escarmouche.common.portraits import with_checked_portrait, with_portrait
from escarmouche.documents.registration import Registration
from escarmouche.reports.bloodlust.bearer import facts, fight_facts
from escarmouche.reports.bloodlust.bearer_outline import outline
from escarmouche.reports.campaign import campaign_facts, campaign_lines, tables_facts, tables_lines
from escarmouche.reports.plain import as_text


def _passages(bearer: Bearer) -> dict[str, Iterable[str]]:
    skills = (OTHER_SKILLS.term(each.name) for each in bearer.other_skills)
    return {"other_skills": [name for each in skills for name in (each.en, each.fr)]}


KINDS: tuple[Registration[Any], ...] = (
    Registration[Bearer](
        Bearer,
        facts,
        as_text(outline),
        vet=with_checked_portrait,
        with_pictures=with_portrait,
        passages=_passages,
        news=news_of,
    ),
    Registration[Campaign](Campaign, campaign_facts, campaign_lines),
    Registration[UserTables](UserTables, tables_facts, tables_lines),
    Registration[Fight](
        Fight,
        fight_facts,
        lambda fight: log_text(account_of(fight).log),
        vet=vetted,
        chronicle=chronicle_of,
        routine=routine,
        log=lambda fight: account_of(fight).log,
        long_field="turns",
    ),
)
