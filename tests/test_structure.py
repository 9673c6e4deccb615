import grimp

GRAPH = grimp.build_graph("escarmouche", "escarmouche_gui", cache_dir=None)


def test_no_module_imports_itself_through_others():
    """Imports within functions and for typing count too."""
    circles = [
        (module, imported)
        for module in GRAPH.modules
        for imported in GRAPH.find_modules_directly_imported_by(module)
        if GRAPH.chain_exists(imported, module)
    ]
    assert circles == []
