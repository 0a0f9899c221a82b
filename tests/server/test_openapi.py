from jsonschema import Draft202012Validator


def test_every_public_route_answers_as_it_is_described(ada, bo):
    description = ada.get("/openapi.json")
    for schema in description["components"]["schemas"].values():
        if schema["title"] != "RecordFile":  # which may hold optional keys
            schema.setdefault("additionalProperties", False)
    untried = {(verb, path) for path, verbs in description["paths"].items() for verb in verbs}

    def call(verb, route, status, body=None, device=ada):
        path = f"/api/tables{route}".partition("?")[0]
        operation = description["paths"][path][verb]
        url = f"/api/tables{route}".format(id=view.get("id"), seat=0)
        response = device.http.request(verb, url, json=body)
        assert response.status_code == status
        checks = [(operation["responses"][str(status)], response.json())]
        checks += [(operation["requestBody"], body)] if body else []
        for part, value in checks:
            schema = part["content"]["application/json"]["schema"]
            Draft202012Validator(description | schema).validate(value)
        untried.discard((verb, path))
        return response.json()

    view = {}
    call("post", "", 422, {"players": []})
    view = call(
        "post", "", 201, {"players": [{"name": "Ada"}], "open": True, "hints": True, "dice": "real"}
    )
    call("post", "/{id}/seats", 200, {"bot": "random", "name": "Rex"})
    call("post", "/{id}/leave", 200, {"name": "Rex"})
    call("post", "/{id}/start", 403, device=bo)
    call("post", "/{id}/start", 200)
    call("post", "/{id}/actions", 200, {"seat": 0, "step": 0, "roll": [6, 6]})
    call("get", "/{id}/hint?seat=0", 200)
    call("post", "/{id}/undo", 200, {"revision": call("get", "/{id}", 200)["revision"]})
    view = call("post", "/{id}/seats/{seat}", 200, {"to": "me"})
    for action in [{"roll": [1, 1]}, {"flip": [2]}, {"roll": [1, 1]}]:
        view = ada.act(view, **action)
    call("get", "/{id}/record", 200)
    call("post", "/{id}/rematch", 200, {"lobby": True})
    view = ada.act(ada.make("Ada", "Bo", dice="score-only"), left=[1])
    call(
        "post",
        "/{id}/correct",
        200,
        {"revision": view["revision"], "round": 1, "seat": 0, "left": [2]},
    )
    call("post", "/{id}/end", 200)
    assert not untried
    assert [ada.http.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
