"""The page at `/docs`. It needs nothing from other sites, whose scripts could read the token."""

import json

from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from jinja2 import Template

_PAGE = Template(
    """<!doctype html><html lang="en"><meta charset="utf-8"><title>finnotate API</title>
<meta name="color-scheme" content="light dark"><meta name="viewport" content="width=device-width">
<style>body{font:1rem/1.5 system-ui;max-width:50rem;margin:2rem auto;padding:0 1rem}pre{overflow:auto}</style>
<h1>finnotate API</h1><p>The same as OpenAPI: <a href="openapi.json">openapi.json</a></p>
{% for path, calls in paths.items() %}{% for method, call in calls.items() %}
<h2><code>{{ method | upper }} {{ path }}</code></h2><p>{{ call.description or call.summary }}</p>
{% for parameter in call.parameters if parameter.in == "query" %}
<p><code>?{{ parameter.name }}=</code> {{ parameter.description }}</p>{% endfor %}
{% if call.requestBody %}<details><summary>Request</summary><pre>{{ show(call.requestBody.content) }}</pre></details>
{% endif %}{% endfor %}{% endfor %}
<details><summary>Shared schemas</summary><pre>{{ show(components) }}</pre></details></html>""",
    autoescape=True,
)


def add_docs(app: FastAPI) -> None:
    @app.get("/docs", include_in_schema=False)
    def docs() -> HTMLResponse:
        return HTMLResponse(_PAGE.render(app.openapi(), show=lambda value: json.dumps(value or {}, indent=2)))
