"""What the host asks of a store. The server's and the app's are both held to it."""

from shutthebox.host.rows import Write

ODD = 'a "quote", a \\ and Zo\u00eb \U0001f3b2'


def check_store(store):
    def found(*keys, tags=()):
        rows, tagged = store.load(keys, tags)
        return {key: row and tuple(row) for key, row in rows.items()}, {
            tag: sorted(each) for tag, each in tagged.items()
        }

    assert found("a", tags=["x"]) == ({"a": None}, {"x": []})
    assert store.commit([Write("a", ODD, ["x", "y"], 1, True), Write("b", "", ["x"], 1, True)])
    assert found(tags=["x", "y"]) == ({"a": (1, ODD), "b": (1, "")}, {"x": ["a", "b"], "y": ["a"]})

    for stale in (
        Write("a", "", None, 1, True),
        Write("a", None, None, 3, True),
        Write("c", "", None, 2, True),
    ):
        assert not store.commit([Write("b", "lost", [], 2, True), Write("d", "lost"), stale])
    assert found("a", "b", "d", tags=["x"]) == (
        {"a": (1, ODD), "b": (1, ""), "d": None},
        {"x": ["a", "b"]},
    )

    assert store.commit([Write("a", "same tags", None, 2, True), Write("b", "new tags", ["y"], 7)])
    assert found(tags=["x", "y"]) == (
        {"a": (2, "same tags"), "b": (7, "new tags")},
        {"x": ["a"], "y": ["a", "b"]},
    )

    assert store.commit([Write("a", None, None, 3, True), Write("never there", None)])
    assert store.commit([Write("a", "anew", None, 1, True)])
    assert found("a", tags=["x"]) == ({"a": (1, "anew")}, {"x": []})
