from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.list_editor import ListEditor


def test_a_form_whose_row_is_no_longer_selected_stores_nothing(qtbot):
    stored = []
    table = ListEditor("Names", [Field("Name", str)], lambda _, items: stored.append(items))
    qtbot.addWidget(table)
    table.show_items(("a", "b"))
    table.selection.select((1,))
    table.replace_selected(["c"], "Name")
    table.selection.select()
    table.replace_selected(["d"], "Name")
    assert stored == [("a", "c")]
