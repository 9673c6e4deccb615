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
