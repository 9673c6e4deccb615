"""Small invented BattleScribe files."""

from xml.sax.saxutils import escape, quoteattr

CARD = {"Mov": "10", "Ini": "3", "Atk-Str": "3-5", "Def-Res": "3-6", "Cou/Fea": "4 C", "Dis": "3"}


def entry(name="Guard", cost="15", category='targetId="t" name="Troops"', cells=None):
    values = "".join(
        f"<characteristic name={quoteattr(column)}>{escape(text)}</characteristic>"
        for column, text in (CARD | (cells or {})).items()
    )
    return f"""<selectionEntry id="e" name={quoteattr(name)} type="model">
      <profiles><profile id={quoteattr(name)} name="card">
        <characteristics>{values}</characteristics></profile></profiles>
      <categoryLinks><categoryLink primary="true" {category}/></categoryLinks>
      <costs><cost name="POW" typeId="x" value="-3"/>
        <cost name="pts" typeId="points" value="{cost}"/></costs>
    </selectionEntry>"""


def catalogue(folder, *entries):
    path = folder / "river.cat"
    path.write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
        <catalogue name="River" battleScribeVersion="2.03" gameSystemId="g"
          xmlns="http://www.battlescribe.net/schema/catalogueSchema">
        <selectionEntries>{"".join(entries)}</selectionEntries></catalogue>""",
        encoding="utf-8",
    )
    return path


def _cost(points):
    return f'<costs><cost name="pts" typeId="points" value="{points}"/></costs>'


_CELLS = "".join(
    f'<characteristic name="{key}">{text}</characteristic>' for key, text in CARD.items()
)
_CARD = f'<profile id="card" name="Guard"><characteristics>{_CELLS}</characteristics></profile>'

LINKED = f"""<catalogue id="c" name="River" battleScribeVersion="2.03" gameSystemId="g">
<entryLinks>
  <entryLink id="l1" targetId="guard">{_cost(17)}</entryLink>
  <entryLink id="l2" name="Lost knight" targetId="nowhere"/>
</entryLinks>
<sharedSelectionEntries>
  <selectionEntry id="guard" name="Guard" type="model">{_cost(15)}
    <infoLinks><infoLink id="l3" type="profile" targetId="card"/></infoLinks>
    <entryLinks><entryLink id="l4" targetId="kit"/></entryLinks>
    <modifiers><modifier type="increment" field="points" value="2"/></modifiers>
    <constraints><constraint id="most" type="max" field="selections" value="3"/></constraints>
  </selectionEntry>
  <selectionEntry id="unused" name="Unused" type="model"><profiles>{_CARD}</profiles>
  </selectionEntry>
</sharedSelectionEntries>
<sharedSelectionEntryGroups><selectionEntryGroup id="kit" name="Kit">
  <selectionEntries>
    <selectionEntry id="horn" name="Horn" type="upgrade">{_cost(5)}</selectionEntry>
    <selectionEntry id="hat" name="Hat" type="upgrade">{_cost(0)}</selectionEntry>
  </selectionEntries>
  <entryLinks><entryLink id="l5" targetId="kit"/></entryLinks>
</selectionEntryGroup></sharedSelectionEntryGroups>
<sharedProfiles>{_CARD}</sharedProfiles>
</catalogue>"""

ROSTER = f"""<roster name="Watch" battleScribeVersion="2.03">{_cost(185)}
<costLimits><costLimit name="pts" typeId="points" value="500.0"/></costLimits>
<forces><force catalogueName="River"><selections>
  <selection name="Guard" type="model" number="11" entryId="l1::guard">{_cost(165)}
    <profiles>{_CARD}</profiles>
    <selections><selection name="Horn" type="upgrade" number="1">{_cost(5)}</selection></selections>
  </selection>
  <selection name="Guard" type="model" number="1" entryId="l1::guard">{_cost(15)}
    <profiles>{_CARD}</profiles>
  </selection>
</selections></force></forces></roster>"""
