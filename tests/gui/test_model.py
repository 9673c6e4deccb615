from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtTest import QAbstractItemModelTester

from escarmouche_gui.editing.fields import Field
from escarmouche_gui.editing.model import RowsModel, SearchProxy
from escarmouche_gui.widgets.basics import literal, tip

WORDS = st.sampled_from(["Épée", "Fléau", "Arc", "Dague"])
TREES = st.lists(st.tuples(WORDS, st.lists(WORDS, max_size=3)), max_size=5)


@given(st.lists(TREES, max_size=5))
def test_any_run_of_updates_keeps_the_model_sound(qapp, trees):
    model = RowsModel(
        None,
        [Field("", lambda row: row[0])],
        child_columns=[Field("", str)],
        children=lambda row: row[1],
    )
    proxy = SearchProxy(model, lambda row: row if isinstance(row, str) else "")
    proxy.search("epee")
    for each in (model, proxy):
        QAbstractItemModelTester(each, QAbstractItemModelTester.FailureReportingMode.Warning, each)
    for tree in trees:
        model.set_rows(tree)
        tops = [model.index(row, 0) for row in range(model.rowCount())]
        assert [
            (top.data(), [model.index(n, 0, top).data() for n in range(model.rowCount(top))])
            for top in tops
        ] == tree
        assert proxy.rowCount() == sum("Épée" in children for _, children in tree)


def test_users_text_is_never_markup():
    assert "&lt;b&gt;x" in tip("<b>x")
    assert literal("Fire & Ice") == "Fire && Ice"
